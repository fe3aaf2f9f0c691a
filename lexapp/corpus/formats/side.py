"""One language of a parallel corpus, as it was read."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.analysis.cleaning import cleaned, is_markup
from lexapp.corpus.analysis.tagsets import UNIVERSAL_TAGS
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.formats.detection import Format, detect_format
from lexapp.corpus.formats.treetagger import read_treetagger
from lexapp.corpus.text import Text
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.store import array
from lexapp.files.text import read_lines
from lexapp.languages import samples


@dataclass(frozen=True)
class Side:
    path: Path
    format: str
    sentences: pa.Array
    """Strings or, in tokenised text, lists of tokens."""
    lengths: np.ndarray
    """In tokens or, in raw text, roughly in words."""
    analysed: Text | None = None

    @classmethod
    def from_lines(cls, path: Path, format: str, lines: list[str] | pa.Array, tokenized: bool) -> Self:
        sentences = pc.utf8_trim_whitespace(pa.array(lines, pa.large_string()))
        if tokenized:
            # As in other aligners, a no-break space belongs to its token.
            tokens = pc.ascii_split_whitespace(pc.if_else(pc.equal(sentences, ""), None, sentences))
            side = cls(
                path, format, tokens.fill_null([]), pc.list_value_length(tokens).fill_null(0).to_numpy()
            )
        else:
            is_filled = pc.not_equal(sentences, "").to_numpy(zero_copy_only=False)
            side = cls(path, format, sentences, pc.count_substring(sentences, " ").to_numpy() + is_filled)
        too_long = (side.lengths > limits.SENTENCE_TOKENS) | (
            pc.utf8_length(sentences).to_numpy() > limits.SENTENCE_CHARACTERS
        )
        if too_long.any():
            raise InputError(
                f"a sentence is longer than the limit of {limits.SENTENCE_TOKENS:,} words "
                f"or {limits.SENTENCE_CHARACTERS:,} characters; put each on a line of its own",
                path,
                int(too_long.argmax()) + 1,
            )
        return side

    @classmethod
    def from_text(cls, path: Path, format: str, text: Text) -> Self:
        """Text without lemmas counts as tokenised only."""
        forms = array(text.types, "form").take(text.token_types)
        sentences = pa.LargeListArray.from_arrays(text.starts, forms)
        return cls(path, format, sentences, text.lengths, text if text.has("lemma") else None)

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def end(self) -> int:
        """The length without empty sentences at the very end."""
        return len(np.trim_zeros(self.lengths, "b"))

    @property
    def is_tokenized(self) -> bool:
        return not pa.types.is_large_string(self.sentences.type)

    def words(self, index: int) -> list[str]:
        sentence = self.sentences[int(index)].as_py()
        return sentence if self.is_tokenized else sentence.split()

    def samples(self) -> list[str]:
        return samples(len(self), lambda index: " ".join(self.words(index)))

    def cleaned(self, language: str) -> Self:
        """Tokens stay as they are, since links may count them."""
        if self.is_tokenized:
            return self
        return self.from_lines(self.path, self.format, cleaned(self.sentences, language), False)

    def without_markup_lines(self) -> Self:
        if self.is_tokenized:
            return self
        kept = ~is_markup(self.sentences)
        return replace(self, sentences=self.sentences.filter(kept), lengths=self.lengths[kept])

    def first(self, count: int) -> Self:
        """Without the empty sentences that follow these."""
        analysed = self.analysed
        if analysed is not None:
            analysed = replace(analysed, starts=analysed.starts[: count + 1])
        return replace(
            self, sentences=self.sentences[:count], lengths=self.lengths[:count], analysed=analysed
        )


def read_side(path: Path, language: str, tokenized: bool) -> Side:
    match format := detect_format(path):
        case Format.PLAIN:
            return Side.from_lines(
                path, "tokenised text" if tokenized else "raw text", read_lines(path), tokenized
            )
        case Format.TREETAGGER:
            return Side.from_text(path, format.value, read_treetagger(path, language))
        case Format.CONLLU:
            text = read_conllu(path, language)
            # CONJ is the first version's name for CCONJ.
            if unknown := sorted(set(text.vocabulary("pos")) - UNIVERSAL_TAGS - {"", "CONJ"}):
                raise InputError(
                    f"column 4 must hold Universal Dependencies tags, not {unknown[0][:20]!r}", path
                )
            return Side.from_text(path, format.value, text)
        case Format.EASY:
            raise InputError("is EASy XML, which cannot be one side of a parallel corpus", path)
        case _:
            raise InputError(
                f"is {format}, which holds both languages; give it alone, with no second file", path
            )


def same_length(source: Side, target: Side) -> tuple[Side, Side]:
    """Only empty lines at the very end may differ, since they shift nothing."""
    for side in (source, target):
        if not side.end:
            raise InputError("holds no text", side.path)
    count = min(len(source), len(target))
    if count < max(source.end, target.end):
        shorter, longer = sorted((source, target), key=len)
        unit = "lines" if shorter.analysed is None and longer.analysed is None else "sentences"
        raise InputError(
            f"has {len(shorter):,} {unit}, but {longer.path.name} has {len(longer):,}; "
            "the two must match one for one",
            shorter.path,
        )
    return source.first(count), target.first(count)
