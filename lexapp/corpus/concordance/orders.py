"""The orders in which hits are shown."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexapp.corpus.arrays import offsets
from lexapp.corpus.concordance.words import alphabetical_ranks
from lexapp.corpus.hits import Support
from lexapp.corpus.text import Text

GOLDEN_SECTION = (math.sqrt(5) - 1) / 2
SORTED_WORDS = 3


def shuffled(supports: Sequence[Support], seed: int, count: int) -> np.ndarray:
    """The first rows of a sample that is stratified by support. Their cost does not grow with the hits.

    A support's share goes by the square root of its size, so rare supports are seen early but do not crowd
    out the main one. Within a support the sample is systematic: a random start, then strides that spread over
    the corpus and meet every hit once.
    """
    starts, sizes = np.array([support[1:] for support in supports], np.int64).reshape(-1, 2).T
    taken = np.minimum(sizes, count)
    owners = np.repeat(np.arange(len(sizes)), taken)
    steps = np.arange(len(owners)) - offsets(taken)[owners]
    # Staggered, or all supports of one size would come in a block.
    turns = (steps + (np.arange(len(sizes)) * GOLDEN_SECTION % 1)[owners]) / np.sqrt(sizes)[owners]
    chosen = np.argsort(turns, kind="stable")[:count]
    owners, steps = owners[chosen], steps[chosen]
    walks = np.zeros((len(sizes), 2), np.int64)
    for owner in np.flatnonzero(np.bincount(owners)):
        walks[owner] = _walk(int(sizes[owner]), seed)
    return starts[owners] + (walks[owners, 0] + steps * walks[owners, 1]) % sizes[owners]


@lru_cache(maxsize=4096)
def _walk(size: int, seed: int) -> tuple[int, int]:
    stride = round(size * GOLDEN_SECTION)
    while math.gcd(stride, size) > 1:
        stride += 1
    return random.Random(seed * 2**32 + size).randrange(size), stride


def by_context(text: Text, keywords: np.ndarray, sentences: np.ndarray, step: int) -> np.ndarray:
    """Sorts by the words to the left (`step` -1) or right (1), nearest first. A sentence's edge comes last."""
    ranks = alphabetical_ranks(text)
    edge = int(ranks.max(initial=0)) + 1
    room = keywords - text.starts[sentences] if step < 0 else text.starts[sentences + 1] - keywords - 1
    # One number for a hit sorts several times as fast as a column for each word.
    keys = np.zeros(len(keywords), np.int64)
    for distance in range(1, min(SORTED_WORDS, 63 // edge.bit_length()) + 1):
        types = text.token_types.take(keywords + step * distance, mode="clip")
        keys = keys << edge.bit_length() | np.where(distance <= room, ranks.take(types), edge)
    return np.argsort(keys, kind="stable")


def by_clarity(penalties: np.ndarray, supports: np.ndarray) -> np.ndarray:
    """The clearest first, though each line that a support has already given counts against its next."""
    grouped = np.lexsort((penalties, supports))
    earlier = np.arange(len(grouped)) - np.searchsorted(supports[grouped], supports[grouped])
    return grouped[np.argsort(penalties[grouped] + earlier, kind="stable")]
