"""The one line that shows a candidate, where nobody has chosen any."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.text import Text
from lexapp.files.store import array, numbers
from lexapp.induction.result import Induction

NO_HIT = -1
_HITS_COMPARED = 20
_EASY_LENGTH = 12


def best_hits(induction: Induction, text: Text, rows: np.ndarray | Sequence[int]) -> np.ndarray:
    """For each of these candidates its row of `induction.hits`, or NO_HIT."""
    taken = induction.candidates.select(["frame", "supports"]).take(pa.array(rows, pa.int64()))
    supports = array(taken, "supports")
    owners = pc.list_parent_indices(supports).to_numpy()
    names, starts, sizes = supports.flatten().flatten()
    # A valency frame is best shown by a sentence that has just that frame, and not a longer one.
    differs = pc.not_equal(names, taken["frame"].take(owners)).to_numpy(zero_copy_only=False)
    order = np.lexsort((differs, owners))
    order = order[sizes.to_numpy()[order] > 0]
    shown, first = np.unique(owners[order], return_index=True)
    start, size = (column.to_numpy()[order[first], None] for column in (starts, sizes))
    hits = start + np.minimum(np.arange(_HITS_COMPARED), size - 1)
    best = np.full(len(rows), NO_HIT)
    keywords = numbers(induction.hits, "keyword")[hits]
    best[shown] = hits[np.arange(len(hits)), awkwardness(text, keywords).argmin(axis=1)]
    if "closest" in induction.candidates.column_names:
        closest = pc.list_slice(
            induction.candidates["closest"].take(pa.array(rows, pa.int64())), 0, 1
        ).combine_chunks()
        best[pc.list_parent_indices(closest).to_numpy()] = closest.flatten().to_numpy()
    return best


def awkwardness(text: Text, keywords: np.ndarray) -> np.ndarray:
    """How far their sentences are from a length that is easy to read."""
    sentences = text.sentence_of(keywords)
    return np.abs(text.lengths_of(sentences) - _EASY_LENGTH)
