"""Finding and ordering a text's words, whatever their case."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.text import Field, Text
from lexapp.files.store import array

SCAN_PIECE = 1 << 16


def typed_words(query: str, texts: Sequence[Text]) -> list[str]:
    """*L’eau* is `l'` and `eau`, unless a text has it as one word, as it may have *d’abord*."""
    words: list[str] = []
    for word in unicodedata.normalize("NFC", query).replace("’", "'").split():
        elision = re.fullmatch(r"(\w+')(.+)", word)
        is_split = elision and not any(types_spelt(text, word).any() for text in texts)
        words += elision.groups() if elision and is_split else [word]
    return words


def types_matching(text: Text, word: str, *fields: Field) -> np.ndarray:
    """For each type, whether one of these fields holds the word."""
    lowered = pc.utf8_lower(pa.scalar(word))
    found = np.zeros(len(text.types), bool)
    for field in fields:
        matches = pc.equal(_lowered_vocabulary(text, field), lowered)
        found |= matches.to_numpy(zero_copy_only=False)[text.type_codes(field)]
    return found


def types_spelt(text: Text, word: str) -> np.ndarray:
    return types_matching(text, word, "lemma", "form", "surface")


def tokens_of(text: Text, types: np.ndarray) -> np.ndarray:
    return places_where(types, text.token_types)


def dictionary_keys(words: pa.Array) -> pa.Array:
    """What to sort by, so that neither case nor accents decide."""
    return pc.replace_substring_regex(pc.utf8_normalize(pc.utf8_lower(words), "NFD"), r"\p{Mn}", "")


def places_where(wanted: np.ndarray, values: np.ndarray) -> np.ndarray:
    """`np.flatnonzero(wanted[values])`, in pieces that stay in the processor's cache."""
    starts = range(0, len(values), SCAN_PIECE) if wanted.any() else []
    pieces = ((start, wanted.take(values[start : start + SCAN_PIECE])) for start in starts)
    found = [start + np.flatnonzero(piece).astype(np.int32) for start, piece in pieces]
    return np.concatenate([np.zeros(0, np.int32), *found])


@lru_cache(maxsize=16)
def sentences_with(text: Text, word: str) -> np.ndarray:
    """For each sentence, whether it holds the word as a form or a lemma."""
    found = np.zeros(len(text), bool)
    found[text.sentence_of(tokens_of(text, types_spelt(text, word)))] = True
    return found


@lru_cache(maxsize=8)
def alphabetical_ranks(text: Text) -> np.ndarray:
    """For each type, the place of its form in a dictionary: accents aside, and words before signs."""
    keys = dictionary_keys(_lowered_vocabulary(text, "form"))
    is_sign = pc.invert(pc.utf8_is_alpha(pc.utf8_slice_codeunits(keys, 0, 1)))
    ranks = pc.rank(keys, tiebreaker="dense").to_numpy()
    ranks = ranks.astype(np.int64) + len(ranks) * is_sign.to_numpy(zero_copy_only=False)
    return ranks[text.type_codes("form")]


@lru_cache(maxsize=24)
def _lowered_vocabulary(text: Text, field: Field) -> pa.Array:
    values = pc.utf8_trim_whitespace(array(text.types, field).dictionary)
    return pc.replace_substring(pc.utf8_lower(values), "’", "'")
