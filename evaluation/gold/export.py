"""A gold standard as tables. Each reads back as a reference lexicon."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from django.http import Http404, HttpResponseBase

from annotation.adjudication.consensus import lineage
from annotation.planning.picks import entries_at, rows_of_groups
from annotation.pseudonyms import Pseudonyms
from evaluation.agreement.export import Table
from evaluation.gold.feeding import entry_ids, pinned_lines
from evaluation.gold.reading import Attested, attested, listed_entries
from evaluation.gold.sample import GoldSample, drawing_of
from evaluation.gold.settled import ADDED, REMOVED, Sentence, gold_entries
from evaluation.models import GoldStandard
from lexapp.entries.articles import illustrate
from lexapp.entries.attesting import attest
from lexapp.files.tables import fold
from lexapp.lexicons.articles import Article
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.pages.rendering import framenet_download, table_download
from lexapp.scoring.exported import SAMPLE_COLUMNS, SEPARATOR

_BATCH_ROWS = 2_000
_EVIDENCE = ("evidence", "evidence_english", "evidence_pinned")
_joined = SEPARATOR.join


def lexicon_table(gold: GoldStandard) -> Table:
    drawing = drawing_of(gold).value
    rows = (
        (*each.entry.entry, each.entry.origin, _item_origin(each), *_evidence_cells(each.evidence), drawing)
        for each in _attested(gold, listed_entries(gold))
    )
    return ("frame", "lemma", "pos", "origin", "item_origin", *_EVIDENCE, "sample"), rows


def changes_table(gold: GoldStandard) -> Table:
    """What it adds to the lexicon that it amends, and what it removes."""
    unnamed = Pseudonyms(gold.project).in_text
    rows = (
        (
            *(*each.entry.entry, change, each.items[0].label, each.entry.origin),
            _joined([label for item in each.items for label in item.votes]),
            unnamed(_joined(each.comments)),
            *_evidence_cells(each.evidence),
        )
        for change in (ADDED, REMOVED)
        for each in _attested(gold, listed_entries(gold, change))
    )
    return ("frame", "lemma", "pos", "change", "label", "origin", "votes", "comments", *_EVIDENCE), rows


def items_table(gold: GoldStandard) -> Table:
    """Every settled item, accepted or not, and all that it takes to score a lexicon as the report does."""
    sampling = _SampleCells(gold)
    unnamed = Pseudonyms(gold.project).in_text
    header = ("frame", "lemma", "pos", "label", "origin", "item_origin", "judged_lemma", "judged_pos")

    def rows_in(batch: pa.Table) -> Iterator[Sequence[Any]]:
        def columns(*names: str) -> list[list[Any]]:
            return [batch[name].to_pylist() for name in names]

        judged, grouping = columns(*Entry._fields), columns("group", "stratum", "group_settled")
        votes, comments = (
            pc.binary_join(batch[name], SEPARATOR).to_pylist() for name in ("votes", "comments")
        )
        return zip(
            *(judged[0], _as_corrected(batch, "lemma"), _as_corrected(batch, "pos")),
            *(
                *columns("label", "origin", "item_origin"),
                *judged[1:],
                *grouping[:2],
                map(_yes_or_no, grouping[2]),
            ),
            *(*columns("cause"), votes, map(unnamed, comments)),
            *zip(*map(_evidence_cells, *columns("evidence")), strict=True),
            *zip(*map(sampling.of, zip(*judged, strict=True), *grouping), strict=True),
            strict=True,
        )

    rows = chain.from_iterable(map(rows_in, _batches(gold.table)))
    return (
        *header,
        "group",
        "band",
        "group_settled",
        "cause",
        "votes",
        "comments",
        *_EVIDENCE,
        *SAMPLE_COLUMNS,
    ), rows


def _as_corrected(items: pa.Table, name: str) -> list[str]:
    corrected = items[f"corrected_{name}"]
    return pc.if_else(pc.equal(corrected, ""), items[name], corrected).to_pylist()


class _SampleCells:
    """The `SAMPLE_COLUMNS`. They speak of the run that the gold standard's report opens on."""

    def __init__(self, gold: GoldStandard) -> None:
        run, group_of = gold.campaign.run, gold.project.kind.group
        self._sample = sample = GoldSample.of(gold, run)
        rows = rows_of_groups(run, sample.stratum_of)
        self._candidates = set(map(sample.counterpart, entries_at(run, rows[run.induction.sampled[rows]])))
        self._cells: dict[tuple[str, str, bool, bool], Sequence[Any]] = {}
        self._unjudged = Counter(map(group_of, self._candidates - sample.labels.keys()))
        self._all_in_recall = run.method.baseline
        self._amended: defaultdict[str, list[str]] = defaultdict(list)
        for entry in sample.amended.entries if sample.amended else ():
            self._amended[group_of(entry)].append(entry.frame)

    def of(self, judged: tuple[str, str, str], group: str, stratum: str, is_settled: bool) -> Sequence[Any]:
        key = stratum, group, is_settled, self._all_in_recall or judged in self._candidates
        if key not in self._cells:
            self._cells[key] = self._of_group(*key)
        return self._cells[key]

    def _of_group(self, stratum: str, group: str, is_settled: bool, is_candidate: bool) -> Sequence[Any]:
        sample, amended = self._sample, self._sample.amended
        drawn = sample.drawing.value, sample.strata.get(stratum, "")
        if not is_settled:
            return *drawn, *[""] * (len(SAMPLE_COLUMNS) - len(drawn))
        return (
            *drawn,
            _yes_or_no(is_candidate),
            self._unjudged[group],
            _joined(self._amended[group]),
            fold(amended.detail.name) if amended else "",
            _joined(amended.baseline_frames) if amended else "",
        )


GOLD_TABLES: dict[str, Callable[[GoldStandard], Table]] = {
    "lexicon": lexicon_table,
    "changes": changes_table,
    "items": items_table,
}


def table_file(gold: GoldStandard, table: str, ending: str) -> HttpResponseBase:
    if table not in GOLD_TABLES:
        raise Http404
    return table_download(f"{gold.project} {gold} {table}", ending, *GOLD_TABLES[table](gold))


def framenet_file(gold: GoldStandard) -> HttpResponseBase:
    framenet = gold.campaign.run.framenet
    if framenet is None:
        raise Http404
    return framenet_download(f"{gold.project} {gold} framenet", _articles(gold), framenet.release_path)


def _articles(gold: GoldStandard) -> Iterator[Article]:
    """Under the ids that they have in the lexicon, with their pinned lines or else an automatic one."""
    judged, ids, pins = table_entries(gold.table), entry_ids(gold), pinned_lines(gold)
    entries = gold_entries(listed_entries(gold))
    forms = [list(dict.fromkeys([each.entry, *(judged[row] for row in each.rows)])) for each in entries]
    runs = [campaign.run for campaign in reversed(lineage(gold.campaign)) if campaign.run.corpus]
    for own, found in zip(forms, attest(runs, forms), strict=True):
        chosen = [line for form in own for line in pins.get(form, ())]
        yield illustrate(gold.project, Article(ids[own[0]], *own[0]), found, chosen).article


def _batches(table: pa.Table) -> Iterator[pa.Table]:
    return (table.slice(start, _BATCH_ROWS) for start in range(0, len(table), _BATCH_ROWS))


def _attested(gold: GoldStandard, entries: pa.Table) -> Iterator[Attested]:
    for batch in _batches(entries):
        yield from attested(gold, batch)


def _item_origin(entry: Attested) -> str:
    return entry.items[0].item_origin if entry.items else entry.entry.origin


def _evidence_cells(sentences: list[Sentence]) -> Sequence[Any]:
    texts, english, pinned = [], [], []
    for each in sentences:
        texts.append(each["text"])
        english.append(each["english"])
        pinned.append(_yes_or_no(each["pinned"]))
    return _joined(texts), _joined(filter(None, english)), _joined(pinned)


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
