"""Sentences into words, by spaCy's rules, applied once to each distinct run of characters."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.analysis.cleaning import cleaned
from lexapp.corpus.analysis.clitics import ENCLITIC, split_enclitics
from lexapp.corpus.arrays import offsets
from lexapp.files.text import PLAIN_LETTERS

_CACHED_CHUNKS = 300_000
# spaCy's rules take quadratic time, and nothing this long is a word.
_LONGEST_CHUNK = 500
_WRITTEN_WITHOUT_SPACES = {"ja", "th", "zh"}
_ELISION = re.compile(r"(?i)\b([cdjlmnst]|\w*qu)(['’]) (?=\w)")
_CLITIC = re.compile(r"(?<=\w)(['’]) (?=(?:s|t|d|m|ll|re|ve)\b)")
# Europarl and other once-tokenised text has a space after apostrophes: `l' Union`, `Europe' s`.
_LOOSE_APOSTROPHES = {"fr": (_ELISION, r"\1\2"), "en": (_CLITIC, r"\1")}
_PLAIN_MARKS = str.maketrans("’ʼ´\u2010\u2011", "'''--")
_PLAIN = _PLAIN_MARKS | PLAIN_LETTERS
TYPOGRAPHY = "".join(map(chr, _PLAIN))
_CLOSING = re.compile(r"[,.;:!?)\]]+$|'(s|d|m|ll|re|ve)$|n't$")
_OPENING = re.compile(r"[(\[]$|\w+'$")


class Words(NamedTuple):
    spellings: list[str]
    codes: np.ndarray
    """For each token, its place in `spellings`."""
    spaced: np.ndarray
    """Whether a space follows it in print."""
    starts: np.ndarray


def plain_form(spelling: str) -> str:
    """Without the typography that would make two words of one."""
    return spelling.translate(_PLAIN) or spelling


class Tokenizer:
    def __init__(self, language: str, rules: Callable) -> None:
        self._language, self._rules = language, rules
        self._split = lru_cache(_CACHED_CHUNKS)(self._split_chunk)

    def __call__(self, sentences: Sequence[str]) -> Words:
        surfaces: list[str] = []
        starts = [0]
        for sentence in sentences:
            for chunk in self._closed_up(sentence).split():
                surfaces += self._split(chunk)
            starts.append(len(surfaces))
        distinct, codes = _encode(surfaces)
        spaced = np.array([surface.endswith(" ") for surface in distinct], bool)
        return Words([surface.rstrip(" ") for surface in distinct], codes, spaced[codes], np.array(starts))

    def _closed_up(self, sentence: str) -> str:
        if self._language in _LOOSE_APOSTROPHES and ("' " in sentence or "’ " in sentence):
            pattern, replacement = _LOOSE_APOSTROPHES[self._language]
            return pattern.sub(replacement, sentence)
        return sentence

    def _split_chunk(self, chunk: str) -> tuple[str, ...]:
        whole = len(chunk) > _LONGEST_CHUNK and self._language not in _WRITTEN_WITHOUT_SPACES
        *pieces, last = [chunk] if whole else self._pieces(chunk)
        return (*pieces, f"{last} ")

    def _pieces(self, chunk: str) -> Iterator[str]:
        """The rules see plain hyphens and apostrophes, and the words keep their own."""
        plain = chunk.translate(_PLAIN_MARKS)
        start = 0
        for part in split_enclitics(plain) if self._language == "fr" else [plain]:
            is_pronoun = start > 0 and ENCLITIC.fullmatch(part)
            for length in [len(part)] if is_pronoun else map(len, self._rules(part)):
                yield chunk[start : start + length]
                start += length


def given_words(sentences: Sequence[Sequence[str]], language: str) -> Words:
    """Tokens as they are. Their spacing in print is guessed, because the taggers were trained with it."""
    distinct, codes = _encode([token for sentence in sentences for token in sentence])
    tidy = cleaned(pa.array(distinct, pa.string()), language).to_pylist()
    spellings = [spelling or token for spelling, token in zip(tidy, distinct, strict=True)]
    closes = np.array([bool(_CLOSING.match(token)) for token in spellings], bool)[codes]
    opens = np.array([bool(_OPENING.match(token)) for token in spellings], bool)[codes]
    starts = offsets([len(sentence) for sentence in sentences])
    closes[starts[starts < len(codes)]] = False
    return Words(spellings, codes, ~(opens | np.roll(closes, -1)), starts)


def _encode(strings: list[str]) -> tuple[list[str], np.ndarray]:
    encoded = pa.array(strings, pa.string()).dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
