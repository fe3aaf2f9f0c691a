"""Running text as passages: stretches of whole sentences, for the parser to split."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import pyarrow as pa

from lexapp.corpus.analysis.cleaning import SOFT_HYPHEN, cleaned, is_one_word
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.text import read_lines

_WIDEST_WRAP = 200
_PASSAGE_WORDS = 400
_LETTERS = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"""[.!?…。！？][\s"'”“’»«)\]]*$""")


def read_passages(path: Path, language: str, by_sentence: bool = False) -> tuple[list[str], bool]:
    """The passages, and whether the file is hard-wrapped. If not, no sentence runs past a line's end.

    `by_sentence` is for text that no parser will split.
    """
    # At a line's end, a soft hyphen is printed.
    given = [line.strip() for line in read_lines(path)]
    given = [f"{line[:-1]}-" if line.endswith(SOFT_HYPHEN) else line for line in given]
    lines = cleaned(pa.array(given, pa.large_string()), language).to_pylist()
    if not any(lines):
        raise InputError("holds no text", path)
    width = _wrap_width(lines)
    paragraphs = _unwrap(lines, width, language) if width else enumerate(lines, 1)
    return [
        passage
        for line, text in paragraphs
        for passage in _cut(text, 1 if by_sentence else _PASSAGE_WORDS, path, line)
    ], bool(width)


def _wrap_width(lines: list[str]) -> int | None:
    """A file is hard-wrapped if many lines stop in mid-sentence just where they are full."""
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 95 // 100]
    if width > _WIDEST_WRAP:
        return None
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    wraps = sum(_is_full(line, after, width) and not _SENTENCE_END.search(line) for line, after in breaks)
    return width if 3 * wraps > len(breaks) else None


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + len(following.split(maxsplit=1)[0]) >= 0.8 * width


def _unwrap(lines: list[str], width: int, language: str) -> Iterator[tuple[int, str]]:
    pieces: list[str] = []
    for number, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        pieces.append(_before(line, following, language))
        if not (line and following and (_is_full(line, following, width) or following[0].islower())):
            yield number - len(pieces) + 1, "".join(pieces)
            pieces = []


def _before(line: str, following: str, language: str) -> str:
    """The line as it joins the next: with a space, with its hyphen, or without either."""
    if not (line.endswith("-") and line[-2:-1].isalpha()):
        return f"{line} "
    first, second = _LETTERS.findall(line)[-1], _LETTERS.match(following)
    return line[:-1] if second and is_one_word(first, second[0], language) else line


def _cut(paragraph: str, least_words: int, path: Path, line: int) -> Iterator[str]:
    """Cuts at sentence ends, since a whole book can stand on one line."""
    words = paragraph.split()
    cuts = [0]
    for end in range(least_words, len(words)):
        if end - cuts[-1] >= least_words and _ends_sentence(words[end - 1], words[end]):
            cuts.append(end)
    for start, end in pairwise([*cuts, len(words)] if words else []):
        passage = " ".join(words[start:end])
        if end - start > limits.SENTENCE_TOKENS or len(passage) > limits.SENTENCE_CHARACTERS:
            raise InputError(
                f"has more than {limits.SENTENCE_TOKENS:,} words or {limits.SENTENCE_CHARACTERS:,} characters "
                "without a sentence end",
                path,
                line,
            )
        yield passage


def _ends_sentence(word: str, following: str) -> bool:
    if word[-1].isalnum() or following[0].islower():
        return False
    # M. Dupont, Mrs. Brown, z. B., 3. Mai
    is_short = word[-1] == "." and (1 < len(word) <= 3 or (word.istitle() and len(word) == 4))
    return bool(_SENTENCE_END.search(word[-4:])) and not is_short and following[0].isalnum()
