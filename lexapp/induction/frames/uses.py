"""A word's own uses: the evidence for a candidate that no link supports."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.corpus.arrays import offsets, spread
from lexapp.corpus.text import Text
from lexapp.induction.frames.words import WordTokens, types_with

MOST_LINES = 100
# Rarer names are many, and hardly ever evoke a frame. Taggers take the commoner months and titles for names too.
_LEAST_FOR_NAME = 3


@dataclass(frozen=True, eq=False)
class WordUses:
    text: Text
    words: WordTokens
    counts: np.ndarray
    """For each word, in the whole text."""
    tokens: np.ndarray
    """A run for each word, spread over the text; an empty one for signs, numbers and rare names."""
    sizes: np.ndarray

    @classmethod
    def of(cls, text: Text, words: WordTokens) -> Self:
        size = len(words.vocabulary)
        # A part is no use of the word that it spells.
        owners = words.of_token.copy()
        owners[words.parts] = size
        counts = np.bincount(owners, minlength=size + 1)[:size]
        is_name = types_with(text, "pos", "PROPN")[text.token_types]
        named = np.bincount(owners[is_name], minlength=size + 1)[:size]
        wanted = words.is_word & ((named < counts) | (counts >= _LEAST_FOR_NAME))
        runs, rows = spread(offsets(counts)[:-1], counts * wanted, MOST_LINES)
        tokens = np.argsort(owners, kind="stable")[rows].astype(np.int32)
        return cls(text, words, counts, tokens, np.bincount(runs, minlength=size))

    @property
    def starts(self) -> np.ndarray:
        return offsets(self.sizes)[:-1]
