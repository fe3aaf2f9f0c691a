"""Which lines of a corpus show a sense, and so are worth parsing."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.arrays import spread
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import Hit, Support, hits_at
from lexapp.corpus.quoting import quoted
from lexapp.corpus.text import Text
from lexapp.files.store import array, numbers
from lexapp.induction.frames.disambiguation import Context, Disambiguator
from lexapp.induction.frames.english import frames_of_words
from lexapp.induction.frames.meanings import values_at
from lexapp.induction.frames.words import Word
from lexapp.induction.meaning.space import FrameSpace
from lexapp.induction.meaning.windows import Window
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.parts_of_speech import split_unit_name
from lexapp.lexicons.patterns import MOST_LINES

_LINES_WEIGHED = 400
# A parser goes wrong in most sentences that are longer.
_MOST_TOKENS = 60
# Beside the best frame for a use, by the encoder.
_NEARLY_BEST = 0.25
_CENTRE_WORDS = 2_000


class LinkedLines:
    """Those in which the word translates an English unit that has the frame there."""

    def __init__(self, framenet: FrameNet, corpus: Corpus, hits: pa.Table) -> None:
        self._corpus, self._hits, self._frames = corpus, hits, frames_of_words(framenet)
        self._disambiguator = Disambiguator.for_release(framenet)
        self._keywords, marks = numbers(hits, "keyword"), array(hits, "marks")
        self._is_single = pc.list_value_length(marks).to_numpy() == 0
        self._in_expression = np.zeros(len(corpus.text.heads), bool)
        self._in_expression[self._keywords[~self._is_single]] = True
        self._in_expression[marks.flatten().to_numpy()] = True

    def __call__(self, sense: Entry, supports: Sequence[Support]) -> list[Hit]:
        total, chosen = sum(each.size for each in supports), [np.empty(0, np.int64)]
        for name, start, size in supports:
            rows = start + _evenly(size, -(-_LINES_WEIGHED * size // total))
            tokens = self._keywords[rows]
            # The *ordre* of *ordre du jour* is no use of that word.
            is_own = ~(self._is_single[rows] & self._in_expression[tokens]) | (" " in sense.lemma)
            rows = rows[is_own & _is_short(self._corpus.text, tokens)]
            chosen.append(rows[self._has_frame(Word(*split_unit_name(name)), rows, sense.frame)])
        rows = np.concatenate(chosen)
        return hits_at(self._hits, rows[_evenly(len(rows), MOST_LINES)])

    def _has_frame(self, unit: Word, rows: np.ndarray, frame: str) -> np.ndarray:
        frames = self._frames.get(unit, [])
        if frame not in frames or len(frames) == 1 or not (self._disambiguator and len(rows)):
            return np.full(len(rows), frame in frames)
        english = array(self._hits, "source_marks")
        tokens = english.values.to_numpy()[english.offsets.to_numpy()[rows]]
        best = self._disambiguator.posteriors(self._context, tokens, unit.lemma, frames).argmax(axis=1)
        return best == frames.index(frame)

    @cached_property
    def _context(self) -> Context:
        assert self._disambiguator
        assert self._corpus.source
        return self._disambiguator.context(self._corpus.source)


def lines_by_meaning(
    space: FrameSpace,
    frames: Sequence[str],
    text: Text,
    senses: Sequence[tuple[Entry, pa.Table]],
    report: Callable[[float], None],
) -> list[list[Hit]]:
    """For senses that no link supports, each with its word's uses: those that the encoder finds to fit."""
    drawn = []
    for _, uses in senses:
        rows = np.flatnonzero(_is_short(text, numbers(uses, "keyword")))
        drawn.append(hits_at(uses, rows[_evenly(len(rows), MOST_LINES)]))
    # A use of each of many words tells what all of this language's have in common.
    firsts = np.unique(text.codes("lemma", slice(1_000_000)), return_index=True)[1]
    common = [Hit(token) for token in firsts[_evenly(len(firsts), _CENTRE_WORDS)].tolist()]
    every = [*common, *(hit for own in drawn for hit in own)]
    windows = [Window.around(*quoted(text, text.sentence_at(hit.keyword), hit.word)) for hit in every]
    others, vectors = np.split(space.encode(windows, report), [len(common)])
    owners = np.repeat(np.arange(len(senses)), list(map(len, drawn)))
    posteriors = space.posteriors(
        vectors - space.centre(others), np.array([sense.pos for sense, _ in senses])[owners]
    )
    own = np.array([frames.index(sense.frame) for sense, _ in senses])[owners]
    fit = values_at(posteriors, np.arange(len(owners)), own)
    fits = iter((fit > 0) & (fit >= _NEARLY_BEST * posteriors.max(axis=1).toarray()))
    return [[hit for hit in hits if next(fits)] for hits in drawn]


def _evenly(size: int, most: int) -> np.ndarray:
    return spread(np.array([0]), np.array([size]), most)[1]


def _is_short(text: Text, tokens: np.ndarray) -> np.ndarray:
    sentences = text.sentence_of(tokens)
    return text.lengths_of(sentences) <= _MOST_TOKENS
