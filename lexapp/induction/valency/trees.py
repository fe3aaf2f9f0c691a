"""The dependency trees of a whole text as arrays, with an element a token."""

from collections.abc import Collection, Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.text import NO_HEAD, Field, Text
from lexapp.files.store import array

NONE = -1


class Column:
    """A string for each token, held as codes."""

    def __init__(self, values: pa.Array, codes: np.ndarray) -> None:
        self.values, self.codes = values, codes

    def among(self, wanted: Iterable[str]) -> np.ndarray:
        return self._spread(pc.is_in(self.values, pa.array(list(wanted), pa.string())))

    def __call__(self, *wanted: str) -> np.ndarray:
        return self.among(wanted)

    def matches(self, pattern: str) -> np.ndarray:
        return self._spread(pc.match_substring_regex(self.values, pattern))

    def at(self, tokens: np.ndarray) -> list[str]:
        return self.values.take(self.codes[tokens]).to_pylist()

    def only(self, kept: Collection[str]) -> "Column":
        """With every other value empty."""
        values = pa.array(["", *sorted(kept)])
        return Column(values, pc.index_in(self.values, values).fill_null(0).to_numpy()[self.codes])

    def set(self, tokens: np.ndarray, value: str) -> None:
        if self.values.index(value).as_py() < 0:
            self.values = pa.concat_arrays([self.values, pa.array([value])])
        self.codes[tokens] = self.values.index(value).as_py()

    def _spread(self, by_value: pa.Array) -> np.ndarray:
        return by_value.to_numpy(zero_copy_only=False).take(self.codes)


class Trees:
    """Each array ends in one more element that stands for no token, so NONE is safe as an index."""

    def __init__(self, text: Text) -> None:
        self.tokens = np.arange(len(text.heads) + 1, dtype=np.int32)
        firsts = np.repeat(text.starts[:-1], text.lengths)
        self.head = np.append(np.where(text.heads == NO_HEAD, NONE, firsts + text.heads), NONE)
        self.next = self.tokens + 1
        self.next[text.starts - 1] = NONE
        # Inverted clitics keep their hyphen: *dit-il*, *a-t-il*.
        self.word = _column(text, "form", "^-(t-)?")
        hyphened = pc.starts_with(array(text.types, "form").dictionary, "-")
        self.is_inverted = np.append(hyphened.to_numpy(zero_copy_only=False).take(text.codes("form")), False)
        self.lemma = _column(text, "lemma")
        self.relation = _column(text, "relation")
        self.pos = _column(text, "pos")
        self.features = _column(text, "features")

    def child(self, chosen: np.ndarray) -> np.ndarray:
        """For each token, the first of its dependents that is chosen, or NONE."""
        first = np.full(len(self.head), NONE, np.int32)
        dependents = np.flatnonzero(chosen)[::-1]
        first[self.head[dependents]] = dependents
        first[NONE] = NONE
        return first

    def has(self, chosen: np.ndarray) -> np.ndarray:
        found = np.zeros(len(self.head), bool)
        found[self.head[chosen]] = True
        found[NONE] = False
        return found

    def under(self, chosen: np.ndarray) -> np.ndarray:
        return chosen[self.head] & (self.head != NONE)

    def promote(self, chosen: np.ndarray, relation: str, following: np.ndarray) -> None:
        """Each chosen token takes its head's place, and the head hangs from it by `relation`.

        Of the head's other dependents, those marked in `following` move to the new head.
        """
        heir = self.child(chosen & ~self.under(chosen))
        old = np.flatnonzero(heir != NONE)
        new = heir[old]
        moved = np.flatnonzero(following & (heir[self.head] != NONE))
        self.head[moved] = heir[self.head[moved]]
        self.head[new], self.relation.codes[new] = self.head[old], self.relation.codes[old]
        self.head[old] = new
        self.relation.set(old, relation)


def _column(text: Text, field: Field, cut: str = "") -> Column:
    values = pc.replace_substring(pc.utf8_lower(array(text.types, field).dictionary), "’", "'")
    if cut:
        values = pc.replace_substring_regex(values, cut, "")
    merged = pa.concat_arrays([values, pa.array([""])]).dictionary_encode()
    codes = merged.indices.to_numpy()
    return Column(merged.dictionary, np.append(codes[text.type_codes(field)][text.token_types], codes[-1]))
