"""The stored form of a gold standard: every settled item, accepted or not."""

from pathlib import Path
from typing import NamedTuple, TypedDict

import pyarrow as pa

from lexapp.files.store import read_arrow, write_arrow
from lexapp.lexicons.lexicon import Entry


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
        """As the run and the annotators had it. Runs are scored on this."""
        return Entry(self.frame, self.lemma, self.pos)

    @property
    def entry(self) -> Entry:
        """As the lexicon has it."""
        return Entry(self.frame, self.corrected_lemma or self.lemma, self.corrected_pos or self.pos)


SCHEMA = pa.schema(
    dict.fromkeys(SettledItem._fields, pa.string())
    | {
        "group_settled": pa.bool_(),
        "votes": pa.list_(pa.string()),
        "comments": pa.list_(pa.string()),
        "evidence": pa.list_(pa.struct({"text": pa.string(), "english": pa.string(), "pinned": pa.bool_()})),
    }
)


def write_settled(path: Path, items: list[SettledItem]) -> None:
    columns = {name: [item[index] for item in items] for index, name in enumerate(SettledItem._fields)}
    write_arrow(path, pa.table(columns, SCHEMA))


def read_settled(path: Path) -> pa.Table:
    return read_arrow(path)[0]


def settled_items(table: pa.Table) -> list[SettledItem]:
    return list(map(SettledItem, *(table[name].to_pylist() for name in SettledItem._fields)))
