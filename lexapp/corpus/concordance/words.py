"""Finding and ordering a text's words, whatever their case."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import chain, product
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.analysis.tokenizer import plain_form
from lexapp.corpus.shards import in_threads
from lexapp.corpus.text import Field, Text
from lexapp.files.removal import mapping_cache
from lexapp.files.store import array

SCAN_PIECE = 1 << 17
_PIECES_FOR_THREADS, _SHARES = 40, 8
WILDCARD = "*"
SPELLINGS: tuple[Field, ...] = ("lemma", "form", "surface")

Fold = Callable[[pa.Array], pa.Array]
Found = TypeVar("Found")


def as_typed(query: str) -> str:
    """Without the typography that a corpus's forms have lost too."""
    return " ".join(plain_form(unicodedata.normalize("NFC", query)).split())


class Spellings:
    """Which types hold each of some words, from one pass over each vocabulary, however many they are."""

    def __init__(self, text: Text, words: Collection[str], fields: Sequence[Field] = SPELLINGS) -> None:
        self._text = text
        self._codes: dict[tuple[str, Field], list[int]] = defaultdict(list)
        for fold in (_lowered, _capitalised):
            typed = [word for word in words if fold in _folds_for(word)]
            folded = fold(pa.array(typed, pa.string()))
            for field in fields if typed else ():
                vocabulary = _folded_vocabulary(text, field, fold)
                codes, by_word = pc.indices_nonzero(pc.is_in(vocabulary, folded)), defaultdict(list)
                for word, code in zip(vocabulary.take(codes).to_pylist(), codes.to_pylist(), strict=True):
                    by_word[word].append(code)
                for word, key in zip(typed, folded.to_pylist(), strict=True):
                    if key in by_word:
                        self._codes[word, field] += by_word[key]
        self.known = {word for word, _ in self._codes}

    def types(self, word: str, *fields: Field) -> np.ndarray:
        """For each type, whether one of these fields holds the word."""
        found = np.zeros(len(self._text.types), bool)
        for field in fields:
            for code in self._codes.get((word, field), ()):
                found |= self._text.type_codes(field) == code
        return found


def types_matching(text: Text, word: str, *fields: Field) -> np.ndarray:
    return Spellings(text, [word], fields).types(word, *fields)


def types_like(text: Text, pattern: str, *fields: Field) -> np.ndarray:
    """With wildcards."""
    found = np.zeros(len(text.types), bool)
    for fold, field in product(_folds_for(pattern), fields):
        wanted = re.sub(r"[%_\\]", r"\\\g<0>", fold(pa.array([pattern]))[0].as_py()).replace(WILDCARD, "%")
        matches = pc.match_like(_folded_vocabulary(text, field, fold), wanted)
        found |= matches.to_numpy(zero_copy_only=False).take(text.type_codes(field))
    return found


def types_spelt(text: Text, word: str) -> np.ndarray:
    return types_matching(text, word, *SPELLINGS)


def tokens_of(text: Text, types: np.ndarray) -> np.ndarray:
    return tokens_of_each(text, [types])[0]


def tokens_of_each(text: Text, choices: Sequence[np.ndarray]) -> list[np.ndarray]:
    """The tokens of each choice of types, in one pass over the text."""
    of_any = np.logical_or.reduce(choices)
    table = pa.array(of_any.view(np.uint8))

    def among(start: int) -> list[np.ndarray]:
        piece = text.token_types[start : start + SCAN_PIECE]
        # NumPy would first widen every index, which doubles the time.
        found = np.flatnonzero(table.take(piece).to_numpy().view(bool))
        tokens, own = found.astype(np.int32) + start, piece.take(found).astype(np.intp)
        return [tokens[types.take(own)] for types in choices]

    pieces = scanned(among, range(0, len(text.token_types) * bool(of_any.any()), SCAN_PIECE))
    return [
        np.concatenate(parts) for parts in zip([np.zeros(0, np.int32)] * len(choices), *pieces, strict=True)
    ]


def scanned(scan: Callable[[int], Found], pieces: Sequence[int]) -> list[Found]:
    """Each piece should fit the processor's cache. Those of a large corpus are shared among the cores."""
    if len(pieces) < _PIECES_FOR_THREADS:
        return list(map(scan, pieces))
    shares = np.array_split(pieces, _SHARES)
    return list(chain.from_iterable(in_threads(lambda share: list(map(scan, share.tolist())), shares)))


def dictionary_keys(words: pa.Array) -> pa.Array:
    """What to sort by, so that neither case nor accents decide."""
    lowered = pc.utf8_lower(words)
    accented = pc.invert(pc.string_is_ascii(lowered))
    bare = pc.replace_substring_regex(pc.utf8_normalize(lowered.filter(accented), "NFD"), r"\p{Mn}", "")
    return pc.replace_with_mask(lowered, accented, bare)


@mapping_cache(8)
def alphabetical_ranks(text: Text) -> np.ndarray:
    """For each type, the place of its form in a dictionary: accents aside, and words before signs."""
    keys = dictionary_keys(_folded_vocabulary(text, "form", _lowered))
    is_sign = pc.invert(pc.utf8_is_alpha(pc.utf8_slice_codeunits(keys, 0, 1)))
    ranks = pc.rank(keys, tiebreaker="dense").to_numpy()
    ranks = ranks.astype(np.int64) + len(ranks) * is_sign.to_numpy(zero_copy_only=False)
    return ranks[text.type_codes("form")]


def _lowered(words: pa.Array) -> pa.Array:
    return _replaced(pc.utf8_lower(words), "ς", "σ")


def _capitalised(words: pa.Array) -> pa.Array:
    return _replaced(pc.utf8_upper(words), "ẞ", "SS")


def _replaced(words: pa.Array, old: str, new: str) -> pa.Array:
    """One look through all their bytes is a hundred times as fast as a look at each word."""
    occurs = old.encode() in words.buffers()[-1].to_pybytes()
    return pc.replace_substring(words, old, new) if occurs else words


def _folds_for(word: str) -> list[Fold]:
    """*MASSE* may be *Maße*, but *Masse* is not."""
    return [_lowered, _capitalised] if word.isupper() else [_lowered]


@mapping_cache(32)
def _folded_vocabulary(text: Text, field: Field, fold: Fold) -> pa.Array:
    values = pc.utf8_trim_whitespace(array(text.types, field).dictionary)
    return _replaced(fold(values), "’", "'")
