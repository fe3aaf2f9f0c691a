"""CoNLL-U, read a column at a time: a loop over its lines would be several times as slow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.analysis.lemmas import one_word, with_settled_lemmas
from lexapp.corpus.shards import in_threads
from lexapp.corpus.text import NO_HEAD, Field, Text
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.survey import Bounds
from lexapp.files.text import read_text

_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
_BLOCK_CHARACTERS = 1 << 21
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


def read_conllu(path: Path, language: str) -> Text:
    """Lemmas, tags, features and relations that the file leaves open (`_`) are empty."""
    content = read_text(path, Bounds(lines=limits.TOKEN_LINES, empty_lines=True))
    declared = re.match(r"#\s*global\.columns\s*=(.*)", content)
    if declared and declared[1].split()[: len(_COLUMNS)] != _COLUMNS:
        raise InputError(f"must start with the ten usual columns: {' '.join(_COLUMNS)}", path, 1)
    parts = list(in_threads(lambda block: _read_block(*block, path, language), _blocks(content)))
    if not any(len(part.heads) for part in parts):
        raise InputError("holds no words", path)
    return with_settled_lemmas(Text.concatenate(parts))


def _blocks(content: str) -> Iterator[tuple[str, int]]:
    """Some thousand sentences at a time, with the number of their first line."""
    start, line = 0, 1
    while start < len(content):
        gap = _BLANK_LINE.search(content, start + _BLOCK_CHARACTERS)
        end = gap.end() if gap else len(content)
        yield content[start:end], line
        start, line = end, line + content.count("\n", start, end)


@dataclass(frozen=True)
class _Rows:
    path: Path
    lines: np.ndarray
    cells: pa.Array
    first_cells: np.ndarray

    def column(self, name: str) -> pa.Array:
        return pc.ascii_trim_whitespace(self.cells.take(self.first_cells + _COLUMNS.index(name)))

    def where(self, chosen: np.ndarray) -> "_Rows":
        return _Rows(self.path, self.lines[chosen], self.cells, self.first_cells[chosen])

    def refuse(self, wrong: np.ndarray, cause: str) -> None:
        if wrong.any():
            raise InputError(cause, self.path, int(self.lines[wrong.argmax()]))


def _read_block(block: str, first_line: int, path: Path, language: str) -> Text:
    lines = pc.ascii_trim_whitespace(_cut_after(pa.array([block.encode()]), "\n")[0])
    filled = _mask(pc.not_equal(lines, "")) & ~_mask(pc.starts_with(lines, "#"))
    cells, bounds = _cut_after(lines.filter(filled), "\t")
    rows = _Rows(path, np.flatnonzero(filled) + first_line, cells, bounds[:-1])
    rows.refuse(np.diff(bounds) < len(_COLUMNS), "a CoNLL-U line needs ten columns with tabs between them")

    ids = rows.column("ID")
    is_word = _is_number(ids)
    words, others = rows.where(is_word), rows.where(~is_word)
    positions = ids.filter(is_word).cast(pa.int32()).to_numpy() - 1
    words.refuse(
        (positions != 0) & (np.diff(positions, prepend=-1) != 1),
        "the words of a sentence must be numbered 1, 2, 3 and so on",
    )
    words.refuse(positions >= limits.SENTENCE_TOKENS, limits.SENTENCE_TOO_LONG)
    starts = np.append(np.flatnonzero(positions == 0), len(positions))

    forms, lemmas = words.column("FORM"), words.column("LEMMA")
    words.refuse(_mask(pc.equal(forms, "")), "the word, in column 2, is missing")
    columns: dict[Field, pa.Array] = {
        "form": forms,
        "lemma": pc.if_else(pc.equal(forms, "_"), lemmas, _filled_in(lemmas)),
        "pos": _filled_in(words.column("UPOS")),
        "features": _filled_in(words.column("FEATS")),
        "relation": _filled_in(words.column("DEPREL")),
        "surface": _surfaces(words, others, positions),
    }
    _join_lemma_parts(language, columns, words)
    heads = _heads(words, positions, starts)
    # A sentence that has an id but no words keeps its place, so that a parallel corpus does not shift.
    id_lines = np.flatnonzero(_mask(pc.starts_with(lines, "# sent_id"))) + first_line
    following = np.append(np.searchsorted(words.lines, id_lines), len(positions))
    empty = following[:-1][np.diff(following) == 0]
    starts = np.sort(np.append(starts, empty[np.isin(empty, starts)]))
    return Text.from_columns(language, columns, heads, starts)


def _cut_after(texts: pa.Array, mark: str) -> tuple[pa.Array, np.ndarray]:
    """The pieces, which keep the mark, and where each text's own begin. Splitting would copy every byte."""
    _, offsets, content = texts.buffers()
    starts = np.frombuffer(offsets, np.int32, len(texts) + 1)
    is_cut = np.append(True, np.frombuffer(content, np.uint8, starts[-1]) == ord(mark))
    is_cut[starts] = True
    cuts = np.flatnonzero(is_cut).astype(np.int32)
    return pa.StringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), content), cuts.searchsorted(starts)


def _join_lemma_parts(language: str, columns: dict[Field, pa.Array], words: _Rows) -> None:
    """A file that spaCy wrote has *allontanare si*, and a Korean treebank lists morphemes."""
    several = pc.match_substring(columns["lemma"], "+" if language == "ko" else " ")
    given = columns["form"], columns["lemma"], columns["pos"]
    if several.true_count:
        rows = (column.filter(several).to_pylist() for column in (*given, words.column("XPOS")))
        lemmas, tags = zip(*map(partial(one_word, language), *rows), strict=True)
        columns["lemma"] = pc.replace_with_mask(columns["lemma"], several, pa.array(lemmas))
        columns["pos"] = pc.replace_with_mask(columns["pos"], several, pa.array(tags))


def _heads(words: _Rows, positions: np.ndarray, starts: np.ndarray) -> np.ndarray:
    column = words.column("HEAD")
    column = pc.if_else(pc.equal(column, "_"), "0", column)
    words.refuse(~_is_number(column), "the head, in column 7, must be a word's number")
    heads = column.cast(pa.int32()).to_numpy() - 1
    lengths = np.diff(starts)
    words.refuse(heads >= np.repeat(lengths, lengths), "the head lies outside the sentence")

    tokens = np.arange(len(heads))
    ancestors = np.where(heads == NO_HEAD, tokens, tokens - positions + heads)
    for _ in range(int(lengths.max(initial=0)).bit_length()):
        ancestors = ancestors[ancestors]
    words.refuse(heads[ancestors] != NO_HEAD, "the heads of this sentence run in a circle")
    return heads


def _surfaces(words: _Rows, others: _Rows, positions: np.ndarray) -> pa.Array:
    """A multiword token (`1-2 du`) is printed by its first word. Empty nodes (`8.1`) are not printed."""
    ids = others.column("ID")
    is_range = _mask(pc.match_substring_regex(ids, r"^\d{1,9}-\d{1,9}$"))
    is_empty_node = _mask(pc.match_substring_regex(ids, r"^\d+\.\d+$"))
    others.refuse(~(is_range | is_empty_node), "the first column must be a word's number")
    ranges = others.where(is_range)
    bounds = pc.split_pattern(ranges.column("ID"), "-").flatten().cast(pa.int32()).to_numpy() - 1
    first, last = bounds[::2], bounds[1::2]
    first_words = np.searchsorted(words.lines, ranges.lines)
    last_words = first_words + last - first
    padded = np.append(positions, -2)
    ranges.refuse(
        (last < first) | (padded[first_words] != first) | (padded.take(last_words, mode="clip") != last),
        "a multiword token must stand just before the words that it covers",
    )

    count = len(positions)
    opened = np.bincount(first_words, minlength=count + 1) - np.bincount(last_words + 1, minlength=count + 1)
    choices = np.where(opened.cumsum()[:count] > 0, count + len(first), np.arange(count))
    choices[first_words] = count + np.arange(len(first))
    return pa.concat_arrays([_printed(words), _printed(ranges), pa.array([""])]).take(choices)


def _printed(rows: _Rows) -> pa.Array:
    spaces = pc.if_else(pc.match_substring(rows.column("MISC"), "SpaceAfter=No"), "", " ")
    return pc.binary_join_element_wise(rows.column("FORM"), spaces, "")


def _filled_in(column: pa.Array) -> pa.Array:
    return pc.if_else(pc.equal(column, "_"), "", column)


def _is_number(column: pa.Array) -> np.ndarray:
    return _mask(pc.and_(pc.ascii_is_decimal(column), pc.less(pc.binary_length(column), 10)))


def _mask(booleans: pa.Array) -> np.ndarray:
    return booleans.to_numpy(zero_copy_only=False)
