from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from lexapp.corpus.hits import Support
from lexapp.files.store import new_path, read_arrow, write_arrow
from lexapp.lexicons.lexicon import Entry, table_entries


@dataclass(frozen=True, eq=False)
class Induction:
    """What a run found, for either kind of lexicon.

    `candidates` has the columns frame, lemma, pos (plain strings), count, score (higher is better), kept
    (in the default lexicon) and supports (`hits.SUPPORTS`, largest first), and then the method's own.
    Candidates with a support in common share its rows of `hits` (`hits.HITS`).
    """

    candidates: pa.Table
    hits: pa.Table
    summary: dict[str, Any]
    """JSON. `counts` maps plural nouns to numbers, as in a preview; the rest is the method's own."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        candidates, summary = read_arrow(folder / "candidates.arrow")
        return cls(candidates, read_arrow(folder / "hits.arrow")[0], summary)

    def save(self, folder: Path) -> None:
        with new_path(folder) as scratch:
            write_arrow(scratch / "candidates.arrow", self.candidates, **self.summary)
            write_arrow(scratch / "hits.arrow", self.hits)

    def entries(self) -> list[Entry]:
        return table_entries(self.candidates)

    def supports(self, row: int) -> list[Support]:
        return [Support(**support) for support in self.candidates["supports"][row].as_py()]
