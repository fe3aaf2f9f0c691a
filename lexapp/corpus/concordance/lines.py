"""A hit as it is printed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from lexapp.corpus.text import Text
from lexapp.files.removal import mapping_cache
from lexapp.files.store import array

_TEXT: Callable[[tuple[str, str | None]], str] = itemgetter(0)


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
    surfaces, marks = _printed(text, sentence, roles)
    place = _printed_place(surfaces, keyword - text.span(sentence).start)
    word = surfaces[place].rstrip()
    surfaces[place] = surfaces[place][len(word) :]
    marks.pop(place, None)
    return _segments(surfaces, marks, 0, place), word, _segments(surfaces, marks, place, len(surfaces))


def marked_sentence(text: Text, sentence: int, tokens: Iterable[int]) -> list[Segment]:
    surfaces, marks = _printed(text, sentence, dict.fromkeys(tokens, ""))
    return _segments(surfaces, marks, 0, len(surfaces))


def _printed(text: Text, sentence: int, roles: Mapping[int, str]) -> tuple[list[str], dict[int, str]]:
    """Each token as it is printed, and the roles by their places among those, in order."""
    span = text.span(sentence)
    surfaces = list(map(_surface_of_type(text), text.token_types[span].tolist()))
    if surfaces:
        last = _printed_place(surfaces, len(surfaces) - 1)
        surfaces[last] = surfaces[last].rstrip()
    own = (token for token in sorted(roles) if span.start <= token < span.stop)
    return surfaces, {_printed_place(surfaces, token - span.start): roles[token] for token in own}


@mapping_cache(8)
def _surface_of_type(text: Text) -> Callable[[int], str]:
    """Most words of a line have been printed before."""
    surfaces, codes = array(text.types, "surface").dictionary, text.type_codes("surface").data
    return lru_cache(1 << 15)(lambda row: surfaces[codes[row]].as_py())


def _printed_place(surfaces: list[str], place: int) -> int:
    """The `le` of *du* is printed with the `de` before it."""
    while place and not surfaces[place]:
        place -= 1
    return place


def _segments(surfaces: list[str], marks: Mapping[int, str], start: int, stop: int) -> list[Segment]:
    """Only marked words are looked at one by one, since a desk prints hundreds of others for each answer."""
    parts: list[tuple[str, str | None]] = []
    for place in [place for place in marks if start <= place < stop]:
        parts += [("".join(surfaces[start:place]), None), (surfaces[place], marks[place])]
        start = place + 1
    parts.append(("".join(surfaces[start:stop]), None))
    segments: list[tuple[str, str | None]] = []
    for role, run in groupby(filter(_TEXT, parts), itemgetter(1)):
        printed = "".join(map(_TEXT, run))
        core = printed if role is None else printed.rstrip()
        segments += [(core, role), (printed[len(core) :], None)]
    return [Segment(text, role) for text, role in segments if text]


def _joined(segments: list[Segment]) -> str:
    return "".join(segment.text for segment in segments)
