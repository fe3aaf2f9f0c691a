"""Searching, filtering and sorting a run's candidates."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from django.http import Http404, HttpResponseBase

from lexapp.corpus.concordance.words import dictionary_keys
from lexapp.errors import InputError
from lexapp.files.export import rows_of
from lexapp.files.removal import mapping_cache
from lexapp.files.store import array, numbers
from lexapp.induction.frames.filters import keep
from lexapp.induction.result import Induction
from lexapp.lexicons.articles import Article
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.pages.rendering import framenet_download, table_download
from lexapp.projects.models import Run

SORTS = [f"{sign}{column}" for column in ("score", "count", "frame", "lemma") for sign in ("-", "")]


@dataclass(frozen=True)
class Selection:
    search: str = ""
    frame: str = ""
    lemma: str = ""
    kept_only: bool = False
    minimum_score: float | None = None
    filters: Collection[str] = ()
    thresholds: Mapping[str, float] = field(default_factory=dict)
    sort: str = "-score"

    @classmethod
    def of(cls, run: Run, given: Mapping[str, Any]) -> Self:
        """From the parameters of a page or of the API, where a threshold goes by its filter's name."""
        asked = {name: value for name, value in given.items() if value not in (None, "")}
        rules = run.project.kind.filters
        thresholds = {rule.id: asked.pop(rule.id) for rule in rules if rule.id in asked}
        known = {each.name for each in fields(cls)}
        if foreign := sorted(
            (asked.keys() - known) | (set(asked.get("filters", ())) - {rule.id for rule in rules})
        ):
            raise InputError(f"This run has no use for `{foreign[0]}`.")
        return cls(**asked, thresholds=thresholds)


def select(run: Run, selection: Selection) -> np.ndarray:
    """The rows of the chosen candidates, in order."""
    table = run.induction.candidates
    chosen = np.ones(len(table), bool)
    for word in unicodedata.normalize("NFC", selection.search).split():
        chosen &= _contains(run.induction, "frame", word) | _contains(run.induction, "lemma", word)
    for column, value in (("frame", selection.frame), ("lemma", selection.lemma)):
        if value:
            chosen &= pc.equal(table[column], value).to_numpy()
    if selection.kept_only:
        chosen &= numbers(table, "kept")
    if selection.minimum_score is not None:
        chosen &= numbers(table, "score") >= selection.minimum_score
    if selection.filters:
        chosen &= keep(run.induction, selection.filters, selection.thresholds)
    order = _order(run.induction, selection.sort)
    return order[chosen[order]]


def records(run: Run, rows: np.ndarray) -> list[dict[str, Any]]:
    """Every column of these candidates, with their `row`."""
    taken = run.induction.candidates.take(rows).to_pylist()
    return [{**record, "row": row} for record, row in zip(taken, rows.tolist(), strict=True)]


def with_verdicts(run: Run, rows: np.ndarray) -> list[dict[str, Any]]:
    """The records, each with what every available filter says of it alone."""
    verdicts = {
        rule: _verdicts(run.induction, rule.id)
        for rule in run.project.kind.filters
        if rule.id not in run.unavailable_filters
    }
    return [
        {**record, "verdicts": [(rule, kept[record["row"]]) for rule, kept in verdicts.items()]}
        for record in records(run, rows)
    ]


def one_candidate(run: Run, row: int) -> tuple[Entry, dict[str, Any]]:
    if row >= len(run.induction.candidates):
        raise Http404
    [record] = with_verdicts(run, np.array([row]))
    return Entry(*map(record.__getitem__, Entry._fields)), record


def candidate_file(run: Run, selection: Selection, ending: str) -> HttpResponseBase:
    """A table has the columns that the `induce` commands write."""
    rows = select(run, selection)
    if ending == "zip" and run.framenet:
        entries = table_entries(run.induction.candidates.take(rows))
        units = [Article(row + 1, *entry) for row, entry in zip(rows.tolist(), entries, strict=True)]
        return framenet_download(run.name, units, run.framenet.release_path)
    table = run.project.kind.export_table(run.induction)
    return table_download(run.name, ending, table.column_names, rows_of(table.take(rows)))


def _contains(induction: Induction, column: str, word: str) -> np.ndarray:
    words = _encoded(induction, column)
    matches = pc.match_substring(words.dictionary, word, ignore_case=True)
    return matches.to_numpy(zero_copy_only=False).take(words.indices)


@mapping_cache(16)
def _encoded(induction: Induction, column: str) -> pa.DictionaryArray:
    return array(induction.candidates, column).dictionary_encode()


@mapping_cache(64)
def _verdicts(induction: Induction, filter_id: str) -> np.ndarray:
    return keep(induction, [filter_id])


@mapping_cache(16)
def _order(induction: Induction, sort: str) -> np.ndarray:
    """Ties go by score."""
    table, column = induction.candidates, sort.removeprefix("-")
    by_score = np.arange(len(table)) if column == "score" else _order(induction, "-score")
    if column in ("frame", "lemma"):
        words = _encoded(induction, column)
        key = pc.rank(dictionary_keys(words.dictionary), tiebreaker="dense").take(words.indices).to_numpy()
        # Small numbers are sorted by counting.
        key = key.astype(np.min_scalar_type(-len(words.dictionary) - 1))
    else:
        key = numbers(table, column)
    return by_score[np.argsort((-key if sort.startswith("-") else key)[by_score], kind="stable")]
