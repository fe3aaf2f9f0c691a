"""A hit as it is printed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from lexapp.corpus.text import Text


class Segment(NamedTuple):
    text: str
    role: str | None = None
    """None for plain text, "" for a part of the keyword or its translation, else an argument's function."""


@dataclass(frozen=True)
class Line:
    keyword: int
    sentence: int
    support: str
    left: list[Segment]
    word: str
    right: list[Segment]
    translation: list[Segment]
    """The other side of a parallel corpus, with the linked words marked."""

    @property
    def printed(self) -> str:
        return _joined(self.left) + self.word + _joined(self.right)

    @property
    def printed_translation(self) -> str:
        return _joined(self.translation)


def around_keyword(
    text: Text, sentence: int, keyword: int, roles: Mapping[int, str]
) -> tuple[list[Segment], str, list[Segment]]:
    words = _printed_words(text, sentence, roles)
    place = max((index for index, word in enumerate(words) if word.token <= keyword), default=0)
    word = words[place].surface.rstrip()
    space = _Word(keyword, words[place].surface[len(word) :], None)
    return _segments(words[:place]), word, _segments([space, *words[place + 1 :]])


def marked_sentence(text: Text, sentence: int, tokens: Iterable[int]) -> list[Segment]:
    return _segments(_printed_words(text, sentence, dict.fromkeys(tokens, "")))


class _Word(NamedTuple):
    token: int
    surface: str
    role: str | None


def _printed_words(text: Text, sentence: int, roles: Mapping[int, str]) -> list[_Word]:
    span = text.span(sentence)
    words: list[_Word] = []
    for token, surface in enumerate(text.values("surface", span), span.start):
        if surface or not words:
            words.append(_Word(token, surface, roles.get(token)))
        elif token in roles:
            # The `le` of *du* is printed with the `de` before it.
            words[-1] = words[-1]._replace(role=roles[token])
    if words:
        words[-1] = words[-1]._replace(surface=words[-1].surface.rstrip())
    return words


def _segments(words: list[_Word]) -> list[Segment]:
    segments = []
    for role, run in groupby(words, lambda word: word.role):
        printed = "".join([word.surface for word in run])
        core = printed if role is None else printed.rstrip()
        segments += [Segment(core, role), Segment(printed[len(core) :])]
    return [segment for segment in segments if segment.text]


def _joined(segments: list[Segment]) -> str:
    return "".join(segment.text for segment in segments)
