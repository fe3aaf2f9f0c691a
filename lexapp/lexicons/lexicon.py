from dataclasses import dataclass, field
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, Self

import pyarrow as pa

from lexapp.files.preview import PREVIEW_ROWS, Preview
from lexapp.files.store import read_arrow, write_arrow
from lexapp.languages import check_language, word_samples


class Entry(NamedTuple):
    """A lemma with a frame: a FrameNet frame's name, or a valency frame in Paris 7 notation."""

    frame: str
    lemma: str
    pos: str = ""
    """FrameNet's letters (v, n, a, adv, prep, …), or empty where the source gives none."""


@dataclass(frozen=True)
class Lexicon:
    """A reference lexicon, whatever file it came from."""

    entries: list[Entry]
    format: str
    records: int = 0
    """How many records the file held; one can unfold into many entries."""
    skipped: list[str] = field(default_factory=list)
    """One line for each record that gave no entry: where it stands, and why."""
    other_words: list[str] = field(default_factory=list)
    """Words (`citer.v`) that the source knows in a sense for which it has no frame."""

    @classmethod
    def open(cls, path: Path) -> Self:
        table, metadata = read_arrow(path)
        return cls(table_entries(table), **metadata)

    def save(self, path: Path) -> None:
        columns = {name: [entry[index] for entry in self.entries] for index, name in enumerate(Entry._fields)}
        metadata = {name: value for name, value in vars(self).items() if name != "entries"}
        write_arrow(path, pa.table(columns, pa.schema(dict.fromkeys(columns, pa.string()))), **metadata)

    def check_language(self, language: str, path: Path) -> None:
        check_language(word_samples([entry.lemma for entry in self.entries]), language, path)

    def preview(self) -> Preview:
        counts = {
            "records": self.records,
            "entries": len(self.entries),
            "lemmas": len({entry.lemma for entry in self.entries}),
            "frames": len({entry.frame for entry in self.entries}),
            "skipped records": len(self.skipped),
        }
        rows = [list(entry) for entry in self.entries[:PREVIEW_ROWS]]
        return Preview(self.format, counts, list(Entry._fields), rows, self.skipped)


def table_entries(table: pa.Table) -> list[Entry]:
    columns = (table[name].cast(pa.string()).to_pylist() for name in Entry._fields)
    # As `Entry._make`, without a call in Python for each row.
    return list(map(tuple.__new__, repeat(Entry), zip(*columns, strict=True)))
