from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import distinct_rows, offsets, ranges
from lexapp.corpus.hits import HITS
from lexapp.corpus.text import Field, Text
from lexapp.files.store import array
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
    speakers: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    """Parts whose link counts before their head's: the *œuvre* of *mettre en œuvre*."""

    @property
    def is_word(self) -> np.ndarray:
        """For each of the vocabulary: signs and numbers are none."""
        return np.array([any(map(str.isalpha, word.lemma)) for word in self.vocabulary], bool)

    def parts_of(self, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The tokens' parts end to end, after the offsets that divide them."""
        order = np.lexsort((self.parts, self.heads))
        counts = np.zeros(len(self.of_token), np.uint8)
        np.add.at(counts, self.heads, 1)
        sizes = counts[tokens]
        some = sizes > 0
        rows = ranges(np.searchsorted(self.heads[order], tokens[some]), sizes[some].astype(int))
        return offsets(sizes, np.int32), self.parts[order][rows].astype(np.int32)

    def hits(self, tokens: np.ndarray, source_marks: pa.Array | None = None) -> pa.Table:
        bounds, marks = self.parts_of(tokens)
        roles = pa.DictionaryArray.from_arrays(np.zeros(len(marks), np.int8), [""])
        if source_marks is None:
            source_marks = pa.ListArray.from_arrays(np.zeros_like(bounds), marks[:0])
        lists = (pa.ListArray.from_arrays(bounds, each) for each in (marks, roles))
        return pa.table([tokens, *lists, source_marks], schema=HITS)

    def attach(self, parts: np.ndarray, heads: np.ndarray) -> None:
        self.parts, self.heads = np.concatenate([self.parts, parts]), np.concatenate([self.heads, heads])


def type_values(text: Text, name: Field) -> list[str]:
    return np.array(text.vocabulary(name), object)[text.type_codes(name)].tolist()


def tagged_lemmas(text: Text) -> tuple[list[Word], np.ndarray, np.ndarray]:
    """Each lemma and tag in the order of the types, the first type that has them, and each type's number."""
    letters = {tag: framenet_pos(tag) for tag in text.vocabulary("pos")}
    forms = np.where(types_with(text, "lemma", ""), text.type_codes("form"), 0)
    numbers = distinct_rows([text.type_codes("lemma"), forms, text.type_codes("pos")])[1]
    first = np.unique(numbers, return_index=True)[1]
    examples, numbers = np.sort(first), np.argsort(np.argsort(first))[numbers]
    columns = (
        array(text.types, name).take(examples).cast(pa.string()).to_pylist()
        for name in ("lemma", "form", "pos")
    )
    return (
        [Word(lemma or form, letters[tag]) for lemma, form, tag in zip(*columns, strict=True)],
        examples,
        numbers,
    )


def types_with(text: Text, name: Field, *values: str) -> np.ndarray:
    """For each type of token, whether its field has one of the values."""
    return np.array([value in values for value in text.vocabulary(name)], bool)[text.type_codes(name)]
