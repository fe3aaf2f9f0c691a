"""Finding and ordering a text's words, whatever their case."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.analysis.tokenizer import plain_form
from lexapp.corpus.shards import cores
from lexapp.corpus.text import Field, Text
from lexapp.files.removal import mapping_cache
from lexapp.files.store import array

SCAN_PIECE = 1 << 17
_PIECES_FOR_THREADS, _MOST_THREADS = 40, 4
WILDCARD = "*"
SPELLINGS: tuple[Field, ...] = ("lemma", "form", "surface")

Fold = Callable[[pa.Array], pa.Array]


def as_typed(query: str) -> str:
    """Without the typography that a corpus's forms have lost too."""
    return " ".join(plain_form(unicodedata.normalize("NFC", query)).split())


def types_matching(text: Text, word: str, *fields: Field, pattern: bool = False) -> np.ndarray:
    """For each type, whether one of these fields holds the word. A `pattern` may have wildcards."""
    found = np.zeros(len(text.types), bool)
    for fold, field in product(_folds_for(word), fields):
        vocabulary, wanted = _folded_vocabulary(text, field, fold), fold(pa.array([word]))[0].as_py()
        if pattern:
            matches = pc.match_like(vocabulary, re.sub(r"[%_\\]", r"\\\g<0>", wanted).replace(WILDCARD, "%"))
        else:
            matches = pc.equal(vocabulary, wanted)
        found |= matches.to_numpy(zero_copy_only=False).take(text.type_codes(field))
    return found


def words_among(text: Text, candidates: Collection[str]) -> set[str]:
    """Those that the text has as a form or a lemma, in one pass however many they are."""
    typed, found = pa.array(list(candidates), pa.string()), set()
    for fold, field in product({fold for word in candidates for fold in _folds_for(word)}, SPELLINGS):
        vocabulary, wanted = _folded_vocabulary(text, field, fold), fold(typed)
        present = vocabulary.filter(pc.is_in(vocabulary, wanted))
        found.update(typed.filter(pc.is_in(wanted, present)).to_pylist())
    return found


def types_spelt(text: Text, word: str) -> np.ndarray:
    return types_matching(text, word, *SPELLINGS)


def tokens_of(text: Text, types: np.ndarray) -> np.ndarray:
    def among(start: int) -> np.ndarray:
        found = np.flatnonzero(types.take(text.token_types[start : start + SCAN_PIECE], mode="clip"))
        return found.astype(np.int32) + start

    starts = range(0, len(text.token_types) * bool(types.any()), SCAN_PIECE)
    return np.concatenate([np.zeros(0, np.int32), *scanned(among, starts)])


def scanned(scan: Callable[[int], np.ndarray], pieces: Sequence[int]) -> list[np.ndarray]:
    """Each piece should fit the processor's cache. Those of a large corpus are shared among the cores."""
    if len(pieces) < _PIECES_FOR_THREADS:
        return list(map(scan, pieces))
    shares = np.array_split(pieces, min(cores(), _MOST_THREADS))
    with ThreadPoolExecutor(len(shares)) as threads:
        return list(chain.from_iterable(threads.map(lambda share: list(map(scan, share.tolist())), shares)))


def dictionary_keys(words: pa.Array) -> pa.Array:
    """What to sort by, so that neither case nor accents decide."""
    return pc.replace_substring_regex(pc.utf8_normalize(pc.utf8_lower(words), "NFD"), r"\p{Mn}", "")


@mapping_cache(8)
def alphabetical_ranks(text: Text) -> np.ndarray:
    """For each type, the place of its form in a dictionary: accents aside, and words before signs."""
    keys = dictionary_keys(_folded_vocabulary(text, "form", _lowered))
    is_sign = pc.invert(pc.utf8_is_alpha(pc.utf8_slice_codeunits(keys, 0, 1)))
    ranks = pc.rank(keys, tiebreaker="dense").to_numpy()
    ranks = ranks.astype(np.int64) + len(ranks) * is_sign.to_numpy(zero_copy_only=False)
    return ranks[text.type_codes("form")]


def _lowered(words: pa.Array) -> pa.Array:
    return pc.replace_substring(pc.utf8_lower(words), "ς", "σ")


def _capitalised(words: pa.Array) -> pa.Array:
    return pc.replace_substring(pc.utf8_upper(words), "ẞ", "SS")


def _folds_for(word: str) -> list[Fold]:
    """*MASSE* may be *Maße*, but *Masse* is not."""
    return [_lowered, _capitalised] if word.isupper() else [_lowered]


@mapping_cache(32)
def _folded_vocabulary(text: Text, field: Field, fold: Fold) -> pa.Array:
    values = pc.utf8_trim_whitespace(array(text.types, field).dictionary)
    return pc.replace_substring(fold(values), "’", "'")
