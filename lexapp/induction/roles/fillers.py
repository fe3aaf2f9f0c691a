"""How much a phrase resembles those that fill each frame element in English, by the encoder."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
from threadpoolctl import threadpool_limits

from lexapp.files.store import numbers, read_arrow, write_arrow
from lexapp.induction.meaning.geometry import means, normal, whitened
from lexapp.induction.meaning.loading import Encode, Loaded, as_column, vectors_of
from lexapp.induction.meaning.windows import Window
from lexapp.induction.roles.valences import Valences
from lexapp.progress import Progress

# The number goes up when phrases or vectors change, so that no stale file is read.
_CACHE = "fillers-1"
_PHRASES_A_ROLE = 40
# In phrases: how much an element leans on its namesakes in other frames.
_NAME_WEIGHT = 5
_FULL_VOICE = 10


class Fillers:
    def __init__(self, encode: Encode, sample: pd.DataFrame, vectors: np.ndarray) -> None:
        """`vectors` are those of the sample's phrases."""
        self._encode = encode
        groups, keys = pd.MultiIndex.from_frame(sample[["frame", "role"]]).factorize()
        self._centre, self._whitening, phrases = whitened(vectors, groups)
        sizes = np.bincount(groups)[:, None]
        centroids, voices = means(phrases, groups, len(keys)), np.minimum(sizes, _FULL_VOICE)
        by_name, names = pd.factorize(np.array([role for _, role in keys], object))
        named = means(centroids * voices, by_name, len(names)) / means(voices, by_name, len(names))
        self._own = dict(zip(keys, normal(sizes * centroids + _NAME_WEIGHT * named[by_name]), strict=True))
        self._named = dict(zip(names, normal(named), strict=True))

    @classmethod
    def of(cls, valences: Valences, encoder: Loaded, progress: Progress) -> Self:
        """FrameNet's phrases are encoded once for each release and model."""
        path = encoder.cache(_CACHE, [valences.path])
        if not path.exists():
            report = partial(progress, "Encoding FrameNet’s phrases, once")
            report(0)
            shuffled = valences.realisations.sample(frac=1, random_state=0)
            sample = shuffled[shuffled.groupby(["frame", "role"]).cumcount() < _PHRASES_A_ROLE]
            vectors = _encoded(encoder.encode, list(sample["phrase"]), report)
            write_arrow(path, pa.table({"row": sample.index.to_numpy(), "vector": as_column(vectors)}))
        table, _ = read_arrow(path)
        return cls(encoder.encode, valences.realisations.loc[numbers(table, "row")], vectors_of(table))

    def vectors(self, phrases: Sequence[str], report: Callable[[float], None]) -> np.ndarray:
        centred = _encoded(self._encode, phrases, report) - self._centre
        with threadpool_limits(1):
            return normal(centred @ self._whitening)

    def centroids(self, frame: str, roles: Sequence[str]) -> np.ndarray:
        unknown = np.zeros(len(self._centre))
        return np.array([self._own.get((frame, role), self._named.get(role, unknown)) for role in roles])


def _encoded(encode: Encode, phrases: Sequence[str], report: Callable[[float], None]) -> np.ndarray:
    """A phrase is read by itself, and stands for its first word and its head."""
    which, distinct = pd.factorize(np.array(phrases, object))
    windows = [
        Window(phrase, ((0, len(phrase.partition(" ")[0])), (phrase.rfind(" ") + 1, len(phrase))))
        for phrase in distinct
    ]
    return encode(windows, report)[which]
