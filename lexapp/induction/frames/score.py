"""What translations say of a candidate, whether links or a dictionary give them.

    score = (translation × frame_fit + relatives) × √dominance × √(0.1 + corroboration) × (1 + dictionary)

The formula and its constants were chosen on half of ASFALDA's frames: see benchmarks/frame_ranking.py.
"""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from lexapp.corpus.arrays import group_max, group_sum
from lexapp.induction.frames.english import frames_of_words
from lexapp.induction.frames.evidence import Evidence
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.parts_of_speech import CONTENT

CUT_OFF = 0.009
"""For the joint score of all sources."""
# Taken off every pair's count, since a single link is so often an accident.
_DISCOUNT = 0.5
# The rest is split evenly: the disambiguator learned from other genres, and from few examples of many senses.
_TRUST_IN_CONTEXT = 0.75
# What a sense is worth that nothing corroborates; some frames have only one unit in the corpus.
_UNCORROBORATED = 0.1
# Stems mislead (*content*, *contention*), so relatives only multiply what the units themselves show.
_MOST_FROM_RELATIVES = 5
_SUFFIX = re.compile(
    r"(?<=\w{3})(ization|ation|ition|ment|ion|ance|ence|ness|ing|ize|ive|ity|al|ed|er|ly|y|e)$"
)


class ScorePart(NamedTuple):
    column: str
    title: str
    description: str


SOURCE_PARTS = (
    ScorePart("link_score", "Links", "What the word links say; the parts that follow make it up."),
    ScorePart("dictionary_score", "Dictionary", "What the dictionary’s translations say."),
    ScorePart("encoder", "Encoder", "How likely the encoder finds this frame for the word’s uses."),
    ScorePart(
        "trust",
        "Trust",
        "Low for function words, and for rare words that may be slips of the analysis.",
    ),
)
LINK_PARTS = (
    ScorePart(
        "translation",
        "Translation",
        "How regularly the word and the frame's English units translate each other.",
    ),
    ScorePart(
        "frame_fit",
        "Frame fit",
        "How surely those English words have this frame, and not another of theirs, where the word translates them.",
    ),
    ScorePart(
        "relatives",
        "Relatives",
        "Support from English words that FrameNet lacks but that derive from the frame's units, as "
        "appointment does from appoint.",
    ),
    ScorePart(
        "dominance", "Dominance", "The support for this frame as a share of that for the word's best frame."
    ),
    ScorePart(
        "corroboration",
        "Corroboration",
        "How far the English words share their translations with the frame's other units.",
    ),
    ScorePart(
        "dictionary",
        "Confirmed",
        "The share of the support that the run's dictionary confirms; 0 without one.",
    ),
)
SCORE_PARTS = (*SOURCE_PARTS, *LINK_PARTS)


def score_columns(
    evidence: Evidence,
    candidate: np.ndarray,
    frame: np.ndarray,
    word: np.ndarray,
    framenet: FrameNet,
    in_dictionary: np.ndarray | None,
) -> dict[str, np.ndarray]:
    """`candidate` numbers the rows of the evidence; `frame` and `word` describe each candidate."""
    pairs = evidence.pairs
    english_links = group_sum(pairs.source, pairs.links)
    pair_strength = (pairs.links - _DISCOUNT) / np.sqrt(english_links * group_sum(pairs.target, pairs.links))
    if pairs.bidirectional.any():
        # A link that only one direction finds counts half.
        pair_strength *= (1 + pairs.bidirectional / pairs.links) / 2
    strength = pair_strength[evidence.pair]
    translation = np.bincount(candidate, strength)
    relatives = _relatives(evidence, pair_strength, framenet)[word, frame]
    relatives = np.minimum(relatives, _MOST_FROM_RELATIVES * translation)

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(candidate, strength * values) / translation

    even = 1 / np.bincount(evidence.pair)[evidence.pair]
    in_context = _TRUST_IN_CONTEXT * evidence.expected / evidence.links + (1 - _TRUST_IN_CONTEXT) * even
    # An English word is likelier to be used in a frame if its translations also translate the frame's other units.
    from_others = group_sum(candidate, strength * in_context) + relatives[candidate] - strength * in_context
    sense = np.unique(evidence.source * len(evidence.frames) + evidence.frame, return_inverse=True)[1]
    of_english_word = evidence.links / english_links[evidence.pair]
    corroborated = group_sum(sense, of_english_word * np.sqrt(np.maximum(from_others, 0)))
    weight = in_context * (_UNCORROBORATED + corroborated)

    frame_fit = mean(np.sqrt(weight / group_sum(evidence.pair, weight)))
    support = translation * frame_fit + relatives
    dominance = support / group_max(word, support)
    corroboration = mean(corroborated)
    dictionary = np.zeros(len(word)) if in_dictionary is None else mean(in_dictionary[evidence.pair])
    return {
        "score": support * np.sqrt(dominance * (_UNCORROBORATED + corroboration)) * (1 + dictionary),
        "translation": translation,
        "frame_fit": frame_fit,
        "relatives": relatives,
        "dominance": dominance,
        "corroboration": corroboration,
        "dictionary": dictionary,
    }


@lru_cache(maxsize=1 << 17)
def _stem(lemma: str) -> str:
    return _SUFFIX.sub("", lemma)


def _relatives(evidence: Evidence, strength: np.ndarray, framenet: FrameNet) -> Any:
    """Target words by frames. FrameNet lacks many a word like *appointment*, which takes after *appoint*."""
    from scipy import sparse  # Every process reads this module's titles, and only a run needs SciPy.

    units, pairs = frames_of_words(framenet), evidence.pairs
    numbers = {name: number for number, name in enumerate(evidence.frames)}
    frames_of_stem: dict[str, set[int]] = defaultdict(set)
    for unit, frames in units.items():
        frames_of_stem[_stem(unit.lemma)].update(map(numbers.__getitem__, frames))
    borrowed = [
        (english, frame)
        for english, word in enumerate(pairs.english)
        if word.pos in (*CONTENT, "") and word not in units
        for frame in sorted(frames_of_stem.get(_stem(word.lemma), ()))
    ]
    english, frame = np.array(borrowed, np.int64).reshape(-1, 2).T
    shape = len(pairs.english), len(evidence.frames)
    membership = sparse.csr_array((np.bincount(english)[english] ** -0.5, (english, frame)), shape)
    translations = sparse.csr_array((strength, (pairs.target, pairs.source)), (len(pairs.targets), shape[0]))
    return (translations @ membership).sorted_indices()
