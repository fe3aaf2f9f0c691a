from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lexapp.corpus.text import Field, Text
from lexapp.lexicons.parts_of_speech import framenet_pos


class Word(NamedTuple):
    """The paper's word type. `pos` is empty in text without tags."""

    lemma: str
    pos: str


class Vocabulary(dict[Word, int]):
    """Numbers words in the order of their arrival."""

    def numbers(self, words: Iterable[Word]) -> np.ndarray:
        return np.array([self.setdefault(word, len(self)) for word in words], np.int32)


@dataclass(eq=False)
class WordTokens:
    """Which word each token of a text is. A word of several tokens stands at its head."""

    vocabulary: Vocabulary
    of_token: np.ndarray
    parts: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    """The other tokens of such words: *up*, *vor*, *se*."""
    heads: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    """For each part, its head."""

    def attach(self, parts: np.ndarray, heads: np.ndarray) -> None:
        self.parts, self.heads = np.concatenate([self.parts, parts]), np.concatenate([self.heads, heads])


def type_values(text: Text, name: Field) -> list[str]:
    return text.types[name].to_pylist()


def type_words(text: Text) -> list[Word]:
    """For each type of token its lemma, or its form where it has none, and FrameNet's part of speech."""
    letters = {tag: framenet_pos(tag) for tag in text.vocabulary("pos")}
    columns = (type_values(text, name) for name in ("lemma", "form", "pos"))
    return [Word(lemma or form, letters[tag]) for lemma, form, tag in zip(*columns, strict=True)]


def types_with(text: Text, name: Field, *values: str) -> np.ndarray:
    """For each type of token, whether its field has one of the values."""
    return np.array([value in values for value in text.vocabulary(name)], bool)[text.type_codes(name)]
