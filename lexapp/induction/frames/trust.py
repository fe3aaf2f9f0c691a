"""How far a word of the corpus can be taken for a lexical unit at all."""

from collections.abc import Sequence

import numpy as np

from lexapp.corpus.analysis.languages import is_cited
from lexapp.corpus.arrays import group_max
from lexapp.induction.frames.words import Word
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.parts_of_speech import CONTENT

# The uses at which a word is trusted by half.
_USUAL = 1
_UNLISTED = 30  # Mostly a slip of the analysis (*justifient* as a noun), or foreign.
_STRAY_TAG = 100  # The lemma is four times as common with another part of speech (*permettre* as a noun).
_FUNCTION_WORD = 0.3


def trust(words: Sequence[Word], uses: np.ndarray, wanted: np.ndarray, language: str) -> np.ndarray:
    """For each word; only the `wanted` ones are looked up. One without uses comes from a dictionary."""
    used, doubt = wanted[uses[wanted] > 0], np.full(len(words), _USUAL)
    doubt[used] = [_USUAL if is_cited(words[each].lemma, language) else _UNLISTED for each in used]
    numbers: dict[str, int] = {}
    lemmas = np.array([numbers.setdefault(word.lemma, len(numbers)) for word in words])
    doubt[4 * uses < group_max(lemmas, uses)] = _STRAY_TAG
    is_content = np.array([word.pos in (*CONTENT, "adv", "num", "") for word in words])
    return np.where(uses > 0, uses / (uses + doubt), 1) * np.where(is_content, 1, _FUNCTION_WORD)


def has_like_unit(
    framenet: FrameNet, words: Sequence[Word], word: np.ndarray, frame: np.ndarray
) -> np.ndarray:
    """For each pair of a word and a frame, whether an English unit there has its part of speech, or it has none."""
    tags, of_word = np.unique([each.pos for each in words], return_inverse=True)
    own = ({"", *(unit.pos for unit in each.units)} for each in framenet.frames.values())
    return np.array([[tag in known for tag in tags.tolist()] for known in own])[frame, of_word[word]]
