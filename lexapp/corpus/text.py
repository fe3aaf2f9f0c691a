"""Analysed text in one language, at six bytes a token."""

from array import array as typed_array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import distinct_rows, offsets, ranges
from lexapp.files.store import array, new_path, numbers, read_arrow, write_arrow

Field = Literal["form", "lemma", "pos", "features", "relation", "surface"]
FIELDS: tuple[Field, ...] = get_args(Field)
NO_HEAD = -1
PARTICLE = "compound:prt"
"""The relation of a verb's particle. Text that is tagged but not parsed has it too, without a head."""


class Token(NamedTuple):
    form: str
    lemma: str
    pos: str
    """A Universal Dependencies tag, or empty where the text is not tagged."""
    features: str
    relation: str
    surface: str
    """As printed, with the space after it. *du* is `de` with surface "du " and `le` with none."""
    head: int = NO_HEAD
    """The head's position in the sentence, from 0."""


@dataclass(frozen=True, eq=False)
class Text:
    """A token is its position in the whole text. Tokens that agree in every field share a row of `types`."""

    language: str
    types: pa.Table
    token_types: np.ndarray
    heads: np.ndarray
    starts: np.ndarray
    """The first token of each sentence, and then the number of tokens."""
    analyser: str = ""
    """The model and its version, unless the text came with its analysis."""

    @classmethod
    def from_sentences(cls, language: str, sentences: Iterable[Sequence[Token]]) -> Self:
        rows: dict[tuple[str, ...], int] = {}
        token_types, heads, starts = typed_array("i"), typed_array("h"), [0]
        for sentence in sentences:
            token_types.extend([rows.setdefault(token[:-1], len(rows)) for token in sentence])
            heads.extend([token.head for token in sentence])
            starts.append(len(heads))
        types = pa.table(
            {
                field: pa.array([row[index] for row in rows], pa.string()).dictionary_encode()
                for index, field in enumerate(FIELDS)
            }
        )
        return cls(language, types, np.asarray(token_types), np.asarray(heads), np.array(starts, np.int64))

    @classmethod
    def from_columns(
        cls, language: str, columns: Mapping[Field, pa.Array], heads: np.ndarray, starts: np.ndarray
    ) -> Self:
        """From a string a token in each field."""
        types, token_types = _distinct(_encoded(columns))
        return cls(language, types, token_types, heads.astype(np.int16), starts.astype(np.int64))

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        types, merged = _distinct(
            pa.concat_tables(part.types for part in parts).unify_dictionaries().combine_chunks()
        )
        merged_by_part = np.split(merged, np.cumsum([len(part.types) for part in parts]))
        return cls(
            parts[0].language,
            types,
            np.concatenate(
                [rows[part.token_types] for rows, part in zip(merged_by_part, parts, strict=False)]
            ),
            np.concatenate([part.heads for part in parts]),
            offsets(np.concatenate([part.lengths for part in parts])),
            max(part.analyser for part in parts),
        )

    @classmethod
    def open(cls, folder: Path) -> Self:
        types, metadata = read_arrow(folder / "types.arrow")
        tokens, _ = read_arrow(folder / "tokens.arrow")
        sentences, _ = read_arrow(folder / "sentences.arrow")
        return cls(
            metadata["language"],
            types,
            numbers(tokens, "type"),
            numbers(tokens, "head"),
            numbers(sentences, "start"),
            metadata["analyser"],
        )

    def save(self, folder: Path) -> None:
        with new_path(folder) as scratch:
            write_arrow(scratch / "types.arrow", self.types, language=self.language, analyser=self.analyser)
            write_arrow(scratch / "tokens.arrow", pa.table({"type": self.token_types, "head": self.heads}))
            write_arrow(scratch / "sentences.arrow", pa.table({"start": self.starts}))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @cached_property
    def openings(self) -> np.ndarray:
        """For each token and the text's end, whether a sentence starts there."""
        opens = np.zeros(len(self.token_types) + 1, bool)
        opens[self.starts] = True
        return opens

    def lengths_of(self, sentences: np.ndarray) -> np.ndarray:
        return self.starts[1:][sentences] - self.starts[:-1][sentences]

    def vocabulary(self, field: Field) -> list[str]:
        return array(self.types, field).dictionary.to_pylist()

    def has(self, field: Field) -> bool:
        """Whether any word has a value there."""
        return any(value not in ("", "_") for value in self.vocabulary(field))

    def type_codes(self, field: Field) -> np.ndarray:
        """For each type, the place of its value in the field's vocabulary."""
        return array(self.types, field).indices.to_numpy()

    def codes(self, field: Field, tokens: np.ndarray | slice = slice(None)) -> np.ndarray:
        return self.type_codes(field)[self.token_types[tokens]]

    def values(self, field: Field, tokens: np.ndarray | slice) -> list[str]:
        return array(self.types, field).dictionary.take(self.codes(field, tokens)).to_pylist()

    def where(
        self, field: Field, test: Callable[[str], object], tokens: np.ndarray | slice = slice(None)
    ) -> np.ndarray:
        """For each token, whether its value passes the test."""
        passes = np.array([bool(test(value)) for value in self.vocabulary(field)], bool)
        return passes[self.type_codes(field)][self.token_types[tokens]]

    def revised(self, tokens: np.ndarray, **values: list[str]) -> Self:
        """With new values in some fields of these tokens."""
        if not len(tokens):
            return self
        columns = {field: values.get(field) or self.values(field, tokens) for field in FIELDS}
        added = pa.table({field: pa.array(column).dictionary_encode() for field, column in columns.items()})
        rows = self.token_types.copy()
        rows[tokens] = len(self.types) + np.arange(len(tokens))
        # Made anew from the types in use, so that no vocabulary keeps a value that has gone.
        used = np.bincount(rows) > 0
        table = pa.concat_tables([self.types, added]).filter(used).combine_chunks()
        types, merged = _distinct(_encoded({field: array(table, field) for field in FIELDS}))
        return replace(self, types=types, token_types=merged[np.cumsum(used) - 1][rows])

    def take(self, sentences: np.ndarray) -> Self:
        tokens = ranges(self.starts[sentences], lengths := self.lengths_of(sentences))
        return replace(
            self, token_types=self.token_types[tokens], heads=self.heads[tokens], starts=offsets(lengths)
        )

    def span(self, sentence: int) -> slice:
        return slice(int(self.starts[sentence]), int(self.starts[sentence + 1]))

    def sentence(self, index: int) -> list[Token]:
        span = self.span(index)
        columns = [self.values(field, span) for field in FIELDS]
        return list(map(Token._make, zip(*columns, self.heads[span].tolist(), strict=True)))

    def forms(self, sentences: np.ndarray) -> pa.Array:
        """A list of tokens for each of these sentences."""
        lengths = self.lengths_of(sentences)
        codes = self.codes("form", ranges(self.starts[sentences], lengths))
        return pa.LargeListArray.from_arrays(
            offsets(lengths), array(self.types, "form").dictionary.take(codes)
        )

    def printed(self, sentence: int) -> str:
        return "".join(self.values("surface", self.span(sentence))).strip()

    def sentence_at(self, token: int) -> int:
        return int(self.starts.searchsorted(token, side="right")) - 1

    def sentence_of(self, tokens: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.starts, tokens, side="right") - 1


def _encoded(columns: Mapping[Field, pa.Array]) -> pa.Table:
    return pa.table({field: columns[field].cast(pa.string()).dictionary_encode() for field in FIELDS})


def _distinct(table: pa.Table) -> tuple[pa.Table, np.ndarray]:
    examples, rows = distinct_rows(array(table, field).indices.to_numpy() for field in FIELDS)
    return table.take(examples), rows
