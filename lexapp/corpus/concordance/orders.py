"""The orders in which hits are shown."""

import math
import random
from collections.abc import Sequence

import numpy as np

from lexapp.corpus.concordance.words import alphabetical_ranks
from lexapp.corpus.hits import Support
from lexapp.corpus.text import Text

GOLDEN_SECTION = (math.sqrt(5) - 1) / 2
SORTED_WORDS = 3


class Shuffle:
    """The supports take turns, and each gives its hits in a seeded order.

    That order is a systematic sample: a random start, then strides that spread over the corpus and meet every
    hit once. So any stretch of it can be computed without the rest.
    """

    def __init__(self, supports: Sequence[Support], seed: int) -> None:
        supports = sorted(
            (support for support in supports if support.size), key=lambda support: -support.size
        )
        self._starts = np.array([support.start for support in supports], np.int64)
        self._sizes = np.array([support.size for support in supports], np.int64)
        self._seed = seed
        # The smallest support runs out first. In each stage, one support fewer takes turns.
        ends = self._sizes[::-1]
        rounds = np.diff(ends, prepend=0)
        self._players = np.arange(len(supports), 0, -1)
        self._first_round = ends - rounds
        self._first_place = np.cumsum(rounds * self._players) - rounds * self._players

    def __len__(self) -> int:
        return int(self._sizes.sum())

    def rows(self, start: int, stop: int) -> np.ndarray:
        places = np.arange(min(start, len(self)), min(stop, len(self)))
        stage = np.searchsorted(self._first_place, places, side="right") - 1
        rounds, support = np.divmod(places - self._first_place[stage], self._players[stage])
        walks = np.zeros((len(self._sizes), 2), np.int64)
        for index in np.flatnonzero(np.bincount(support)):
            walks[index] = self._walk(int(self._sizes[index]))
        steps = rounds + self._first_round[stage]
        return self._starts[support] + (walks[support, 0] + steps * walks[support, 1]) % self._sizes[support]

    def _walk(self, size: int) -> tuple[int, int]:
        stride = round(size * GOLDEN_SECTION)
        while math.gcd(stride, size) > 1:
            stride += 1
        return random.Random(self._seed * 2**32 + size).randrange(size), stride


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
