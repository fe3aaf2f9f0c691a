"""Which frame each English token has (eq. 6). A word's tokens are classified once, when it is first asked for."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lexapp.corpus.arrays import offsets, ranges, run_starts, stable_order
from lexapp.corpus.shards import in_threads
from lexapp.induction.frames.disambiguation import Disambiguator
from lexapp.induction.frames.english import frames_of_words
from lexapp.induction.frames.evidence import Evidence
from lexapp.induction.frames.pairs import TranslationPairs, WordLinks
from lexapp.lexicons.framenet import FrameNet
from lexapp.progress import Progress


class EnglishSenses:
    def __init__(self, framenet: FrameNet, disambiguator: Disambiguator, pairs: TranslationPairs) -> None:
        assert pairs.corpus.source is not None
        self._disambiguator, self._context = disambiguator, disambiguator.context(pairs.corpus.source)
        self._words, self._of_token = list(pairs.english.vocabulary), pairs.english.of_token
        frames_of = frames_of_words(framenet)
        self._frames = [frames_of.get(word, []) for word in self._words]
        self._numbers = {name: number for number, name in enumerate(framenet.frames)}
        is_ambiguous = np.array([len(frames) > 1 for frames in self._frames], bool)
        tokens = np.flatnonzero(is_ambiguous[self._of_token]).astype(np.int32)
        self._tokens = tokens[stable_order(self._of_token[tokens])]
        self._bounds = offsets(np.bincount(self._of_token[tokens], minlength=len(self._words)))
        self._known: dict[int, np.ndarray] = {}

    def fill_in(self, evidence: Evidence, links: WordLinks, progress: Progress) -> None:
        """The evidence of each English word that has several frames."""
        starts = links.starts

        def fill(ambiguous: tuple[int, slice]) -> int:
            word, rows = ambiguous
            pairs = np.unique(evidence.pair[rows])
            members = ranges(starts[pairs], links.sizes[pairs])
            posteriors = self._posteriors(word, links.source_tokens[members])
            chosen = posteriors.argmax(axis=1)[:, None] == np.arange(posteriors.shape[1])
            bounds = offsets(links.sizes[pairs])[:-1]
            evidence.expected[rows] = np.add.reduceat(posteriors, bounds, dtype=float).ravel()
            evidence.chosen[rows] = np.add.reduceat(chosen, bounds, dtype=int).ravel()
            chosen &= links.bidirectional[members, None]
            evidence.chosen_bidirectional[rows] = np.add.reduceat(chosen, bounds, dtype=int).ravel()
            return rows.start

        for done in in_threads(fill, self._ambiguous(evidence.source)):
            progress("Disambiguating English frames", done / len(evidence.pair))

    def probability(self, tokens: np.ndarray, frames: np.ndarray) -> np.ndarray:
        """That each token has this frame, which is one of its word's."""
        found, order = np.ones(len(tokens)), stable_order(self._of_token[tokens])
        for word, rows in self._ambiguous(self._of_token[tokens[order]]):
            own = frames[order[rows], None] == [self._numbers[name] for name in self._frames[word]]
            found[order[rows]] = (self._posteriors(word, tokens[order[rows]]) * own).sum(axis=1)
        return found

    def _ambiguous(self, words: np.ndarray) -> Iterator[tuple[int, slice]]:
        for first, end in pairwise([*run_starts(words).tolist(), len(words)]):
            if len(self._frames[word := int(words[first])]) > 1:
                yield word, slice(first, end)

    def _posteriors(self, word: int, tokens: np.ndarray) -> np.ndarray:
        own = self._tokens[self._bounds[word] : self._bounds[word + 1]]
        if word not in self._known:
            lemma = self._words[word].lemma
            self._known[word] = self._disambiguator.posteriors(self._context, own, lemma, self._frames[word])
        return self._known[word][np.searchsorted(own, tokens)]
