"""A gold standard as tables. Each reads back as a reference lexicon."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyarrow as pa
from django.http import Http404, HttpResponseBase

from annotation.adjudication.consensus import lineage
from annotation.planning.picks import picks_of_groups
from annotation.pseudonyms import Pseudonyms
from evaluation.agreement.export import Table
from evaluation.gold.feeding import entry_ids, pinned_lines
from evaluation.gold.reading import Attested, attested, listed_entries
from evaluation.gold.sample import GoldSample, drawing_of
from evaluation.gold.settled import ADDED, REMOVED, Sentence, SettledItem, gold_entries, settled_items
from evaluation.models import GoldStandard
from lexapp.entries.articles import illustrate
from lexapp.entries.attesting import attest
from lexapp.files.tables import fold
from lexapp.lexicons.articles import Article
from lexapp.lexicons.lexicon import table_entries
from lexapp.pages.rendering import framenet_download, table_download
from lexapp.scoring.exported import SAMPLE_COLUMNS, SEPARATOR

_BATCH_ROWS = 2_000
_EVIDENCE = ("evidence", "evidence_english", "evidence_pinned")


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
    rows = (
        (
            *(*item.entry, item.label, item.origin, item.item_origin, item.lemma, item.pos),
            *(item.group, item.stratum, _yes_or_no(item.group_settled), item.cause),
            *(_joined(item.votes), unnamed(_joined(item.comments)), *_evidence_cells(item.evidence)),
            *sampling.of(item),
        )
        for batch in _batches(gold.table)
        for item in settled_items(batch)
    )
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


class _SampleCells:
    """The `SAMPLE_COLUMNS`. They speak of the run that the gold standard's report opens on."""

    def __init__(self, gold: GoldStandard) -> None:
        run, group_of = gold.campaign.run, gold.project.kind.group
        self._sample = sample = GoldSample.of(gold, run)
        picks = picks_of_groups(run, sample.stratum_of)
        self._candidates = {
            sample.counterpart(pick.entry) for pick in picks if run.induction.sampled[pick.row]
        }
        self._unjudged = Counter(map(group_of, self._candidates - sample.labels.keys()))
        self._all_in_recall = run.method.baseline
        self._amended: defaultdict[str, list[str]] = defaultdict(list)
        for entry in sample.amended.entries if sample.amended else ():
            self._amended[group_of(entry)].append(entry.frame)

    def of(self, item: SettledItem) -> Sequence[Any]:
        sample, amended = self._sample, self._sample.amended
        drawn = sample.drawing.value, sample.strata.get(item.stratum, "")
        if not item.group_settled:
            return *drawn, *[""] * (len(SAMPLE_COLUMNS) - len(drawn))
        return (
            *drawn,
            _yes_or_no(self._all_in_recall or item.judged in self._candidates),
            self._unjudged[item.group],
            _joined(self._amended[item.group]),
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
    return (
        _joined([each["text"] for each in sentences]),
        _joined([each["english"] for each in sentences if each["english"]]),
        _joined([_yes_or_no(each["pinned"]) for each in sentences]),
    )


def _joined(texts: list[str]) -> str:
    return SEPARATOR.join(texts)


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
