"""Sentence pairs that stand in a corpus more than once."""

from collections.abc import Callable
from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Sentences = Callable[[np.ndarray], pa.Array]
"""Gives the sentences with these numbers, as strings or as lists of tokens."""

_BLOCK = 50_000


def repeated_pairs(filled: np.ndarray, source: Sentences, target: Sentences) -> np.ndarray:
    """For each pair, whether it is filled and repeats an earlier one, letter case and spacing aside."""
    pairs = np.flatnonzero(filled)
    english = _fingerprints(source, pairs)
    _, kinds, counts = np.unique(english, return_inverse=True, return_counts=True)
    # Most English sentences occur once, and their translations need no look.
    doubtful = counts[kinds] > 1
    pairs, keys = (
        pairs[doubtful],
        np.column_stack([english[doubtful], _fingerprints(target, pairs[doubtful])]),
    )
    repeated = np.zeros(len(filled), bool)
    repeated[np.delete(pairs, np.unique(keys, axis=0, return_index=True)[1])] = True
    return repeated


def _fingerprints(sentences: Sentences, numbers: np.ndarray) -> np.ndarray:
    digests = bytearray()
    for start in range(0, len(numbers), _BLOCK):
        block = sentences(numbers[start : start + _BLOCK])
        if pa.types.is_nested(block.type):
            block = pc.binary_join(block.cast(pa.large_list(pa.string())), "")
        letters = pc.replace_substring(pc.utf8_lower(block), " ", "").cast(pa.large_binary())
        digests += b"".join([blake2b(each, digest_size=8).digest() for each in letters.to_pylist()])
    return np.frombuffer(digests, np.int64)
