"""Counts of translation pairs, from which candidates, filters and scores are all worked out."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.corpus.arrays import offsets, ranges
from lexapp.induction.frames.english import frames_of_words
from lexapp.induction.frames.words import Word
from lexapp.lexicons.framenet import FrameNet


@dataclass(frozen=True, eq=False)
class WordPairs:
    """Each English and target word that are linked, units or not, ordered by English word."""

    english: list[Word]
    targets: list[Word]
    source: np.ndarray
    target: np.ndarray
    links: np.ndarray
    bidirectional: np.ndarray
    """How many of the links are in both directions' alignments."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """A row for each pair of words and each frame of its English word (eq. 1), in the order of the pairs."""

    pairs: WordPairs
    frames: list[str]
    pair: np.ndarray
    frame: np.ndarray
    expected: np.ndarray
    """The pair's links, shared out among its frames: evenly, until the disambiguator has spoken."""
    chosen: np.ndarray
    """The links that are disambiguated to this frame (eq. 6)."""
    chosen_bidirectional: np.ndarray

    @classmethod
    def of(cls, pairs: WordPairs, framenet: FrameNet, minimum_links: int) -> Self:
        numbers = {name: number for number, name in enumerate(framenet.frames)}
        frames_of = frames_of_words(framenet)
        senses = [[numbers[name] for name in frames_of.get(word, ())] for word in pairs.english]
        polysemy = np.array([len(frames) for frames in senses], np.int64)
        sizes = polysemy[pairs.source]
        unit_links = np.bincount(pairs.target, pairs.links * (sizes > 0))
        sizes *= unit_links[pairs.target] >= minimum_links
        pair = np.repeat(np.arange(len(sizes)), sizes)
        listed = np.array([frame for frames in senses for frame in frames], np.int64)
        frame = listed[ranges(offsets(polysemy)[pairs.source], sizes)]
        links = pairs.links[pair]
        return cls(
            pairs, list(numbers), pair, frame, links / sizes[pair], links.copy(), pairs.bidirectional[pair]
        )

    @property
    def source(self) -> np.ndarray:
        return self.pairs.source[self.pair]

    @property
    def target(self) -> np.ndarray:
        return self.pairs.target[self.pair]

    @property
    def links(self) -> np.ndarray:
        return self.pairs.links[self.pair]
