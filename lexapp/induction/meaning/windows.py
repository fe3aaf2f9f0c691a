"""A use of a word with the few words around it, which is all that the encoder reads."""

from collections.abc import Sequence
from typing import NamedTuple

_WORDS = 5
# For scripts that do without spaces, and against a "word" that is a page long.
_CHARACTERS = 60


class Window(NamedTuple):
    text: str
    spans: tuple[tuple[int, int], ...]
    """The slices of `text` that make up the word."""

    @classmethod
    def around(cls, sentence: str, spans: Sequence[tuple[int, int]]) -> "Window":
        first, last = spans[0][0], spans[-1][1]
        before, after = sentence[:first], sentence[last:]
        left = " ".join(before.split()[-_WORDS:])[-_CHARACTERS:] + " " * before[-1:].isspace()
        right = " " * after[:1].isspace() + " ".join(after.split()[:_WORDS])[:_CHARACTERS]
        shift = len(left) - first
        return cls(
            left + sentence[first:last] + right, tuple((start + shift, end + shift) for start, end in spans)
        )
