"""Translation pairs (eq. 1): one-to-one links between words, and where they stand in the corpus."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import counts_of, offsets, run_starts, stable_order
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.links import BACKWARD, FORWARD
from lexapp.errors import InputError
from lexapp.induction.frames.english import english_words
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.frames.target import target_words, verbs_of_participles
from lexapp.induction.frames.words import WordTokens
from lexapp.lexicons.framenet import FrameNet
from lexapp.progress import Progress, no_progress

_STAGE = "Finding translation pairs"


@dataclass(frozen=True, eq=False)
class WordLinks:
    """One-to-one links, in runs of the same two words, ordered by English word and then by target word."""

    source_tokens: np.ndarray
    target_tokens: np.ndarray
    bidirectional: np.ndarray
    """Whether the other direction's alignment has the link too (eq. 5)."""
    source: np.ndarray
    """For each run, its English word."""
    target: np.ndarray
    sizes: np.ndarray

    @property
    def starts(self) -> np.ndarray:
        return offsets(self.sizes)[:-1]


@dataclass(frozen=True, eq=False)
class TranslationPairs:
    corpus: Corpus
    counting: np.ndarray
    """Which of its links count."""
    english: WordTokens
    target: WordTokens
    links: WordLinks
    repeats: int
    """The sentence pairs that were passed over."""

    def hits(self, runs: np.ndarray) -> pa.Table:
        """A row for each link of the runs that are marked True, in their order."""
        rows = np.repeat(runs, self.links.sizes)
        sources, keywords = self.links.source_tokens[rows], self.links.target_tokens[rows]
        bounds, marks = self.english.parts_of(sources)
        bounds += np.arange(len(bounds), dtype=np.int32)
        is_head, with_heads = np.zeros(bounds[-1], bool), np.empty(bounds[-1], np.int32)
        is_head[bounds[:-1]] = True
        with_heads[is_head], with_heads[~is_head] = sources, marks
        return self.target.hits(keywords, pa.ListArray.from_arrays(bounds, with_heads))

    def among(self, words: WordTokens) -> "TranslationPairs":
        """The same links, between the English words and these."""
        links = _word_links(self.corpus, self.counting, self.english, words)
        return replace(self, target=words, links=links)


def translation_pairs(
    framenet: FrameNet, corpus: Corpus, settings: FrameSettings, progress: Progress = no_progress
) -> TranslationPairs:
    if corpus.source is None or corpus.links is None:
        raise InputError("Frames are induced from a parallel corpus, and this corpus has one language only.")
    progress(_STAGE, 0)
    english = english_words(corpus.source, framenet, settings.multiword_units)
    progress(_STAGE, 0.3)
    target = target_words(corpus.text, settings)
    progress(_STAGE, 0.5)
    # A sentence pair is evidence once, however often it is repeated.
    repeats = corpus.repeats()
    counting = (corpus.links.flags & FORWARD > 0) & ~np.repeat(repeats, corpus.source.lengths)[
        corpus.links.source
    ]
    links = _word_links(corpus, counting, english, target)
    progress(_STAGE, 1)
    return TranslationPairs(corpus, counting, english, target, links, int(repeats.sum()))


def _word_links(corpus: Corpus, counting: np.ndarray, english: WordTokens, target: WordTokens) -> WordLinks:
    assert corpus.links is not None
    sources = _move_to_heads(corpus.links.source[counting], english)
    kept = sources >= 0
    sources, flags = sources[kept], corpus.links.flags[counting][kept]
    targets = _move_to_heads(corpus.links.target[counting][kept], target)
    kept = targets >= 0
    sources, targets, flags = sources[kept], targets[kept], flags[kept]

    kept = _occurs_once(sources) & _occurs_once(targets) & target.is_word[target.of_token[targets]]
    sources, targets, flags = sources[kept], targets[kept], flags[kept]

    translations = target.of_token[targets]
    # *Der vorgeschlagene Text* is tagged as an adjective, but opposite *proposed* it is *vorschlagen*.
    of_verbs = np.array([word.pos == "v" for word in english.vocabulary], bool)[english.of_token[sources]]
    translations[of_verbs] = verbs_of_participles(corpus.text, target)[translations[of_verbs]]
    order = stable_order(english.of_token[sources], translations)
    # One after the other, so that only one is ever there twice.
    translations = translations[order]
    sources = sources[order]
    targets = targets[order]
    bidirectional = flags[order] & BACKWARD > 0
    del order
    source_words = english.of_token[sources]
    starts = np.union1d(run_starts(source_words), run_starts(translations))
    sizes = np.diff(starts, append=len(sources))
    return WordLinks(sources, targets, bidirectional, source_words[starts], translations[starts], sizes)


def _move_to_heads(ends: np.ndarray, words: WordTokens) -> np.ndarray:
    """A word of several tokens has the links of one: its speaker, its head, or else its first linked part.

    The others' become -1.
    """
    is_linked = np.zeros(len(words.of_token), bool)
    is_linked[ends] = True
    speaks = np.isin(words.parts, words.speakers) & is_linked[words.parts]
    standing_in = np.flatnonzero(is_linked[words.parts] & ~is_linked[words.heads])
    standing_in = np.concatenate([np.flatnonzero(speaks), standing_in])
    heads, first = np.unique(words.heads[standing_in], return_index=True)
    places = np.arange(len(words.of_token), dtype=np.int32)
    places[words.parts] = places[words.heads[speaks]] = -1
    places[words.parts[standing_in[first]]] = heads
    return places[ends]


def _occurs_once(tokens: np.ndarray) -> np.ndarray:
    return (counts_of(tokens, tokens.max(initial=0) + 1, np.uint16) == 1)[tokens]
