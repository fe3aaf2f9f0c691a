"""FrameNet's frames as places among word vectors, and how well a use fits each.

The constants were chosen on the tuning parts of benchmarks/frame_ranking.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
from joblib import Parallel, delayed
from scipy import sparse, special
from threadpoolctl import threadpool_limits

from lexapp.corpus.arrays import run_starts
from lexapp.corpus.shards import cores
from lexapp.files.store import numbers, read_arrow, write_arrow
from lexapp.induction.meaning.choice import Model
from lexapp.induction.meaning.english import english_uses
from lexapp.induction.meaning.geometry import means, normal, whitened
from lexapp.induction.meaning.loading import Encode, Loaded, as_column, load, vectors_of
from lexapp.lexicons.framenet import FrameNet
from lexapp.progress import Progress

# The number goes up when windows or vectors change, so that no stale file is read.
_CACHE = "meanings-1"
_SHARPNESS = 20
_OTHER_POS = 0.05
_PRIOR_WEIGHT, _PRIOR_COUNT = 0.25, 3
# A use that is no closer than this to any frame has none. FrameNet lacks many a meaning.
_NO_FRAME = 0.4
_NEGLIGIBLE = 0.001
# With fewer words than this, a language's centre is taken to be near English's.
_CENTRE_WORDS = 20
_USES_AT_A_TIME = 500


@dataclass(frozen=True, eq=False)
class FrameSpace:
    encode: Encode
    description: str
    """The model and the checksum of its weights."""
    english_centre: np.ndarray
    whitening: np.ndarray
    """It shrinks the directions in which a frame's own uses differ."""
    units: np.ndarray
    unit_frames: np.ndarray
    unit_tags: np.ndarray
    centroids: np.ndarray
    prior: np.ndarray

    @classmethod
    def of(cls, framenet: FrameNet, release: Path, model: Model, progress: Progress) -> Self:
        return cls.by(load(model, progress), framenet, release, progress)

    @classmethod
    def by(cls, encoder: Loaded, framenet: FrameNet, release: Path, progress: Progress) -> Self:
        """FrameNet's side is encoded once for each release and model, and kept in the data folder."""
        path = encoder.cache(_CACHE, [framenet.folder / "frames.arrow", framenet.folder / "examples.arrow"])
        if not path.exists():
            report = partial(progress, "Encoding FrameNet’s examples, once")
            report(0)
            uses = english_uses(framenet, release)
            table = pa.table({"unit": uses.units, "vector": as_column(encoder.encode(uses.windows, report))})
            write_arrow(path, table, in_running_text=list(uses.in_running_text.values()))
        table, about = read_arrow(path)
        english = vectors_of(table), numbers(table, "unit"), about["in_running_text"]
        return cls.fitted(encoder.encode, encoder.description, framenet, *english)

    @classmethod
    def fitted(
        cls,
        encode: Encode,
        description: str,
        framenet: FrameNet,
        vectors: np.ndarray,
        units: np.ndarray,
        counts: Sequence[int],
    ) -> Self:
        """`vectors` are English uses, and `units` their units. `counts` are each unit's in running text."""
        frames = list(framenet.frames.values())
        unit_frames = np.repeat(np.arange(len(frames)), [len(frame.units) for frame in frames])
        of_use = unit_frames[units]
        centre, whitening, uses = whitened(vectors, of_use)
        in_frames = np.bincount(unit_frames, counts, len(frames)) + _PRIOR_COUNT
        return cls(
            *(encode, description, centre, whitening),
            units=normal(means(uses, units, len(unit_frames))),
            unit_frames=unit_frames,
            unit_tags=np.array([unit.pos for frame in frames for unit in frame.units]),
            centroids=normal(means(uses, of_use, len(frames))),
            prior=(_PRIOR_WEIGHT * np.log(in_frames / np.median(in_frames))).astype(np.float32),
        )

    def centre(self, word_vectors: np.ndarray) -> np.ndarray:
        """What a language's words have in common, given one vector for each."""
        return (word_vectors.sum(axis=0) + _CENTRE_WORDS * self.english_centre) / (
            len(word_vectors) + _CENTRE_WORDS
        )

    def posteriors(self, centred: np.ndarray, tags: np.ndarray) -> sparse.csr_array:
        """Uses by frames. `tags` are the uses' parts of speech."""
        pieces = (slice(start, start + _USES_AT_A_TIME) for start in range(0, len(centred), _USES_AT_A_TIME))
        # A thread to a piece, so that the sums do not depend on the number of cores.
        with threadpool_limits(1):
            parts = Parallel(cores(), prefer="threads")(
                delayed(self._posteriors)(centred[each], tags[each]) for each in pieces
            )
        return sparse.vstack([sparse.csr_array((0, len(self.prior)), dtype=np.float32), *parts], "csr")

    def _posteriors(self, centred: np.ndarray, tags: np.ndarray) -> sparse.csr_array:
        """A use's likeness to a frame is the mean of two cosines: to its nearest unit, and to its centroid."""
        uses = normal(centred @ self.whitening)
        to_units = uses @ self.units.T
        for tag in set(tags.tolist()) - {""}:
            to_units[tags == tag] -= np.float32(_OTHER_POS) * (self.unit_tags != tag)
        starts = run_starts(self.unit_frames)
        frames = self.unit_frames[starts]
        likeness = (np.maximum.reduceat(to_units, starts, axis=1) + uses @ self.centroids[frames].T) / 2
        logits = np.full((len(uses), len(self.prior) + 1), -np.inf, np.float32)
        logits[:, frames], logits[:, -1] = _SHARPNESS * likeness + self.prior[frames], _SHARPNESS * _NO_FRAME
        found = special.softmax(logits, axis=1)[:, :-1]
        return sparse.csr_array(found * (found >= _NEGLIGIBLE))
