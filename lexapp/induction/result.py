from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.hits import USES, Support
from lexapp.files.store import array, new_path, numbers, read_arrow, write_arrow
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

    def closest(self, row: int) -> list[int]:
        """The rows of `hits` that fit the candidate best, if the method tells."""
        return self.candidates["closest"][row].as_py() if "closest" in self.candidates.column_names else []

    @cached_property
    def sampled(self) -> np.ndarray:
        """The candidates that an evaluation is about: the unfiltered list, and the default lexicon."""
        return in_nof(self.candidates) | numbers(self.candidates, "kept")

    @cached_property
    def linked(self) -> np.ndarray:
        """The candidates that lines support, other than just the word's own uses."""
        supports = array(self.candidates, "supports")
        names, _, sizes = supports.flatten().flatten()
        shown = pc.and_(pc.not_equal(names, USES), pc.greater(sizes, 0))
        return np.bincount(pc.list_parent_indices(supports).filter(shown), minlength=len(supports)) > 0

    def supports(self, row: int) -> list[Support]:
        return [Support(**support) for support in self.candidates["supports"][row].as_py()]


def in_nof(candidates: pa.Table) -> np.ndarray:
    """Which are in the method's own unfiltered list. Other sources may have added the rest."""
    return numbers(candidates, "nof") if "nof" in candidates.column_names else np.ones(len(candidates), bool)
