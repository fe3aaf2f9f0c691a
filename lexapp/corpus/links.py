from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from lexapp.files.store import numbers, read_arrow, write_arrow

FORWARD = 1
BACKWARD = 2
SYMMETRIC = 4
LONGEST_ALIGNED = 500
"""The aligner gives no links to a pair with more tokens than this on a side."""


@dataclass(frozen=True, eq=False)
class Links:
    """Word links between two texts, sorted by source token. Tokens are positions in the whole text."""

    source: np.ndarray
    target: np.ndarray
    flags: np.ndarray
    """FORWARD: in the source-to-target alignment. BACKWARD: in the other. SYMMETRIC: in their merger."""
    posterior: np.ndarray
    """1 where the links came without probabilities."""
    directional: bool
    """False for a single link file: its links are FORWARD and SYMMETRIC, and BACKWARD is unknown."""

    @classmethod
    def open(cls, path: Path) -> Self:
        table, metadata = read_arrow(path)
        source, target, flags, posterior = (numbers(table, name) for name in _COLUMNS)
        return cls(source, target, flags, posterior, metadata["directional"])

    def save(self, path: Path) -> None:
        write_arrow(
            path, pa.table({name: getattr(self, name) for name in _COLUMNS}), directional=self.directional
        )

    def within(self, source_span: slice) -> slice:
        """The links of one source sentence."""
        return slice(*self.first_from(np.array([source_span.start, source_span.stop])).tolist())

    def first_from(self, source_tokens: np.ndarray) -> np.ndarray:
        """For each, the first link of that token or a later one."""
        # Tokens of another type would make NumPy convert the whole array first.
        return np.searchsorted(self.source, source_tokens.astype(self.source.dtype))


_COLUMNS = ("source", "target", "flags", "posterior")
