"""Gives each pair of words that share a sentence pair a slot in one flat array.

A source word has a row of slots. One that meets many target words has a slot for each of them;
the others have a small hash table. Memory follows the vocabulary, not the length of the corpus.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from lexapp.corpus.arrays import offsets

_FREE = -1
_FULL_ROW_SHARE = 8


class Bitext(NamedTuple):
    """Words are numbered from the most frequent, which keeps the busy slots of a row together."""

    source: np.ndarray
    source_starts: np.ndarray
    target: np.ndarray
    target_starts: np.ndarray
    source_words: int
    target_words: int


class Table(NamedTuple):
    row_starts: np.ndarray
    targets: np.ndarray
    """The target word of each slot."""


def build_table(bitext: Bitext, pairs: np.ndarray) -> Table:
    occurrences, bounds = _occurrences(bitext, pairs)
    partners = _count_partners(bitext, occurrences, bounds)
    is_full = partners * _FULL_ROW_SHARE >= bitext.target_words
    row_starts = offsets(np.where(is_full, bitext.target_words, 2 * partners))
    table = Table(row_starts, np.full(row_starts[-1], _FREE, np.int32))
    _fill(table, bitext, occurrences, bounds)
    return table


@njit(cache=True, nogil=True, inline="always")
def _probe(targets: np.ndarray, start: int, size: int, word: int) -> int:
    """The word's slot in a hashed row, or the free one that it would take."""
    place = ((word * 2654435761 & 0xFFFFFFFF) * size) >> 32
    while targets[start + place] != word and targets[start + place] != _FREE:
        place = place + 1 if place + 1 < size else 0
    return start + place


@njit(cache=True, nogil=True)
def find_slots(
    table: Table, target_words: int, source: np.ndarray, target: np.ndarray, slots: np.ndarray
) -> None:
    for i in range(len(source)):
        start = table.row_starts[source[i]]
        size = table.row_starts[source[i] + 1] - start
        if size == target_words:
            for j in range(len(target)):
                slots[i, j] = start + target[j]
        else:
            for j in range(len(target)):
                slots[i, j] = _probe(table.targets, start, size, target[j])


@njit(cache=True, nogil=True)
def margins(table: Table, counts: np.ndarray, target_words: int) -> tuple[np.ndarray, np.ndarray]:
    """The counts summed for each source word, and for each target word."""
    by_source, by_target = np.zeros(len(table.row_starts) - 1), np.zeros(target_words)
    for word in range(len(by_source)):
        for slot in range(table.row_starts[word], table.row_starts[word + 1]):
            if counts[slot] > 0 and table.targets[slot] != _FREE:
                by_source[word] += counts[slot]
                by_target[table.targets[slot]] += counts[slot]
    return by_source, by_target


@njit(cache=True, nogil=True)
def _occurrences(bitext: Bitext, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sentence pairs of each source word, laid end to end, and where each word's start."""
    bounds = np.zeros(bitext.source_words + 1, np.int64)
    for pair in pairs:
        for word in bitext.source[bitext.source_starts[pair] : bitext.source_starts[pair + 1]]:
            bounds[word + 1] += 1
    bounds = np.cumsum(bounds)
    occurrences, ends = np.empty(bounds[-1], np.int32), bounds.copy()
    for pair in pairs:
        for word in bitext.source[bitext.source_starts[pair] : bitext.source_starts[pair + 1]]:
            occurrences[ends[word]] = pair
            ends[word] += 1
    return occurrences, bounds


@njit(cache=True, nogil=True)
def _count_partners(bitext: Bitext, occurrences: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """How many target words each source word meets, counting only until its row is sure to be full."""
    partners = np.zeros(bitext.source_words, np.int64)
    last_met = np.full(bitext.target_words, -1, np.int32)
    for word in range(bitext.source_words):
        for pair in occurrences[bounds[word] : bounds[word + 1]]:
            for partner in bitext.target[bitext.target_starts[pair] : bitext.target_starts[pair + 1]]:
                partners[word] += last_met[partner] != word
                last_met[partner] = word
            if partners[word] * _FULL_ROW_SHARE >= bitext.target_words:
                break
    return partners


@njit(cache=True, nogil=True)
def _fill(table: Table, bitext: Bitext, occurrences: np.ndarray, bounds: np.ndarray) -> None:
    for word in range(bitext.source_words):
        start = table.row_starts[word]
        size = table.row_starts[word + 1] - start
        if size == bitext.target_words:
            for partner in range(size):
                table.targets[start + partner] = partner
            continue
        for pair in occurrences[bounds[word] : bounds[word + 1]]:
            for partner in bitext.target[bitext.target_starts[pair] : bitext.target_starts[pair + 1]]:
                table.targets[_probe(table.targets, start, size, partner)] = partner
