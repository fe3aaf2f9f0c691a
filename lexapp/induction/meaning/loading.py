"""The encoder at work, and the vectors that are kept from one run to the next."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.files.store import array, checksum, joint_checksum
from lexapp.induction.meaning.choice import Model, require_libraries
from lexapp.induction.meaning.windows import Window
from lexapp.paths import data_folder
from lexapp.progress import Progress

Encode = Callable[[Sequence[Window], Callable[[float], None]], np.ndarray]


class Loaded(NamedTuple):
    encode: Encode
    name: str
    weights: str
    """Their checksum."""

    @property
    def description(self) -> str:
        return f"{self.name} (SHA-256 {self.weights})"

    def cache(self, name: str, sources: Sequence[Path]) -> Path:
        """The place for what this model makes of these files."""
        return data_folder() / "cache" / f"{name}-{self.weights[:16]}-{_checksum(sources)[:16]}.arrow"


def load(model: Model, progress: Progress) -> Loaded:
    require_libraries()
    from lexapp.induction.meaning.encoder import Encoder

    progress("Loading the encoder", 0)
    weights = sorted(path for path in model.folder.iterdir() if path.suffix in (".safetensors", ".bin"))
    return Loaded(Encoder(model.folder), model.name, _checksum(weights))


def as_column(vectors: np.ndarray) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(vectors.astype(np.float16).ravel(), vectors.shape[1])


def vectors_of(table: pa.Table) -> np.ndarray:
    return array(table, "vector").flatten().to_numpy().reshape(len(table), -1).astype(np.float32)


def _checksum(paths: Sequence[Path]) -> str:
    return joint_checksum(list(map(checksum, paths)))
