"""The stored form of a gold standard: every settled item, and the entries that follow from them."""

from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import pyarrow as pa

from lexapp.files.store import read_arrow, write_arrow
from lexapp.lexicons.lexicon import Entry

ADDED, REMOVED = "added", "removed"
UNJUDGED = "reference"
"""The origin of an entry that stands because the amended lexicon has it."""


class Sentence(TypedDict):
    text: str
    english: str
    """The other side of a parallel corpus, or empty."""
    pinned: bool


class SettledItem(NamedTuple):
    frame: str
    lemma: str
    pos: str
    corrected_lemma: str
    corrected_pos: str
    label: str
    origin: str
    """How it was settled: unanimous, majority, adjudicated or single."""
    item_origin: str
    """Where it came from: run, reference or proposed."""
    group: str
    stratum: str
    group_settled: bool
    """Unanimous items settle first and are the easy ones, so only whole groups may be scored."""
    cause: str
    votes: list[str]
    comments: list[str]
    evidence: list[Sentence]

    @property
    def judged(self) -> Entry:
        """As the run and the annotators had it. Runs are scored on this, except against DV+."""
        return Entry(self.frame, self.lemma, self.pos)

    @property
    def entry(self) -> Entry:
        """As the lexicon has it."""
        return Entry(self.frame, self.corrected_lemma or self.lemma, self.corrected_pos or self.pos)

    @property
    def is_corrected(self) -> bool:
        return bool(self.corrected_lemma or self.corrected_pos) and self.entry != self.judged


class GoldEntry(NamedTuple):
    frame: str
    lemma: str
    pos: str
    accepted: bool
    origin: str
    """That of its first item, or UNJUDGED."""
    change: str
    """ADDED or REMOVED, where the gold standard amends a reference lexicon."""
    rows: list[int]
    """Its settled items. Several give one entry after a correction, or where the reference is vaguer."""

    @property
    def entry(self) -> Entry:
        return Entry(self.frame, self.lemma, self.pos)


_ITEMS = pa.schema(
    dict.fromkeys(SettledItem._fields, pa.string())
    | {
        "group_settled": pa.bool_(),
        "votes": pa.list_(pa.string()),
        "comments": pa.list_(pa.string()),
        "evidence": pa.list_(pa.struct({"text": pa.string(), "english": pa.string(), "pinned": pa.bool_()})),
    }
)
_ENTRIES = pa.schema(
    dict.fromkeys(GoldEntry._fields, pa.string()) | {"accepted": pa.bool_(), "rows": pa.list_(pa.int32())}
)


def write_settled(path: Path, items: list[SettledItem]) -> None:
    _write(path, items, _ITEMS)


def write_entries(path: Path, entries: list[GoldEntry]) -> None:
    _write(path, entries, _ENTRIES)


def read_table(path: Path) -> pa.Table:
    return read_arrow(path)[0]


def settled_items(table: pa.Table) -> list[SettledItem]:
    return list(map(SettledItem._make, zip(*table.to_pydict().values(), strict=True)))


def gold_entries(table: pa.Table) -> list[GoldEntry]:
    return list(map(GoldEntry, *table.to_pydict().values()))


def _write(path: Path, rows: Sequence[tuple[Any, ...]], schema: pa.Schema) -> None:
    columns = [list(map(itemgetter(index), rows)) for index in range(len(schema))]
    write_arrow(path, pa.table(columns, schema=schema))
