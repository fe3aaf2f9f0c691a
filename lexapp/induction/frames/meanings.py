"""What the encoder makes of a corpus's words. Its work grows with their number, not with the corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from lexapp.corpus.arrays import spread
from lexapp.corpus.quoting import quoted
from lexapp.corpus.text import Text
from lexapp.induction.frames.uses import WordUses
from lexapp.induction.frames.words import WordTokens
from lexapp.induction.meaning.geometry import means
from lexapp.induction.meaning.space import FrameSpace
from lexapp.induction.meaning.windows import Window
from lexapp.progress import Progress

_MOST_USES = 10


@dataclass(frozen=True, eq=False)
class Meanings:
    space: FrameSpace
    uses: WordUses
    centre: np.ndarray
    rows: np.ndarray
    """Those of `uses` that were read, by word."""
    of_uses: sparse.csr_array
    of_words: sparse.csr_array
    """Words by frames: the mean posterior of a word's uses."""

    @classmethod
    def of(cls, space: FrameSpace, uses: WordUses, absent: Sequence[int], progress: Progress) -> Self:
        """`absent` are words that only a dictionary has. They are read without a context."""
        known = list(uses.words.vocabulary)
        tags = np.array([word.pos for word in known])
        # One more for each doubling, since a common word has more senses.
        wanted = np.clip(np.log2(uses.counts + 1).astype(int), 1, _MOST_USES)
        words, rows = spread(uses.starts, uses.sizes, wanted)
        bare = [Window(known[word].lemma, ((0, len(known[word].lemma)),)) for word in absent]
        windows = [*_windows(uses.text, uses.words, uses.tokens[rows]), *bare]
        vectors = space.encode(windows, partial(progress, "Reading each word’s uses"))
        in_context, alone = np.split(vectors, [len(rows)])
        centre = space.centre(means(in_context, words, len(known))[np.unique(words)])
        in_context -= centre
        alone -= space.centre(alone)
        owners = np.concatenate([words, np.array(absent, np.int64)])
        progress("Comparing words with frames", 0)
        posteriors = space.posteriors(vectors, tags[owners])
        return cls(space, uses, centre, rows, posteriors[: len(rows)], means(posteriors, owners, len(known)))

    def read_uses(self, words: np.ndarray, frames: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For pairs of a word and a frame, each use that was read: the pair's number, its row of `uses`, its fit."""
        first, end = (
            np.searchsorted(self.rows, bound[words])
            for bound in (self.uses.starts, self.uses.starts + self.uses.sizes)
        )
        pairs, places = spread(first, end - first, _MOST_USES)
        return pairs, self.rows[places], values_at(self.of_uses, places, frames[pairs])

    def fit(self, tokens: np.ndarray, frames: np.ndarray, report: Callable[[float], None]) -> np.ndarray:
        """Reads further uses, and gives each one's posterior for its frame."""
        distinct, which = np.unique(tokens, return_inverse=True)
        words = self.uses.words
        tags = np.array([word.pos for word in words.vocabulary])[words.of_token[distinct]]
        vectors = self.space.encode(_windows(self.uses.text, words, distinct), report)
        return values_at(self.space.posteriors(vectors - self.centre, tags), which, frames)


def values_at(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return matrix[rows, columns].astype(float) if len(rows) else np.zeros(0)


def _windows(text: Text, words: WordTokens, tokens: np.ndarray) -> list[Window]:
    bounds, parts = words.parts_of(tokens)
    own = (parts[start:stop].tolist() for start, stop in pairwise(bounds.tolist()))
    places = zip(text.sentence_of(tokens).tolist(), tokens.tolist(), own, strict=True)
    return [Window.around(*quoted(text, sentence, [token, *others])) for sentence, token, others in places]
