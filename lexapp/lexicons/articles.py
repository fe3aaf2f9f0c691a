"""A lexicon as it is published: what every writer of a format is given."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple, TypeVar

from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.patterns import RoleSpan

Spans = Sequence[tuple[int, int]]
_TONES = 9
Key = TypeVar("Key", bound=Hashable)


class Quotation(NamedTuple):
    text: str
    spans: Spans
    """Slices of `text`, in order, that make up the word."""
    english: str = ""
    english_spans: Spans = ()
    source: str = ""
    """The corpus's name."""
    automatic: bool = True
    """Nobody chose it."""
    labels: Sequence[RoleSpan] = ()
    corrected: bool = False
    """A lead has set its roles. Any others are automatic."""

    @property
    def has_automatic_roles(self) -> bool:
        return not self.corrected and any(each.role for each in self.labels)


class Pattern(NamedTuple):
    name: str
    lines: int
    standing: str
    """automatic; corrected, if a lead has set a line's roles so; confirmed; or rejected."""
    sentences: Sequence[Quotation] = ()
    """Only in an edition."""


class Article(NamedTuple):
    id: int
    frame: str
    lemma: str
    pos: str
    definition: str = ""
    note: str = ""
    wording: str = ""
    """A valency frame in words."""
    frequency: int | None = None
    translations: Sequence[str] = ()
    examples: Sequence[Quotation] = ()
    patterns: Sequence[Pattern] = ()
    """Without the rejected ones."""

    @property
    def sentences(self) -> list[Quotation]:
        """Its examples, and then the other sentences of its patterns."""
        others = (each for pattern in self.patterns for each in pattern.sentences)
        return [*self.examples, *(each for each in others if each not in self.examples)]

    @property
    def entry(self) -> Entry:
        return Entry(self.frame, self.lemma, self.pos)


@dataclass(frozen=True)
class Imprint:
    title: str
    authors: Sequence[str]
    licence: str
    version: str
    date: str
    """As `2027-01-31`."""
    language: str
    checksum: str
    credits: Sequence[str]
    address: str
    """Where it is published; may be empty."""
    namespace: str
    """What its IRIs start with."""


def grouped(articles: Iterable[Article], key: Callable[[Article], Key]) -> dict[Key, list[Article]]:
    groups = defaultdict(list)
    for article in articles:
        groups[key(article)].append(article)
    return groups


def marked_html(text: str, spans: Spans) -> str:
    def pieces() -> Iterator[str]:
        done = 0
        for start, end in spans:
            yield f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark>"
            done = end
        yield escape(text[done:])

    return "".join(pieces())


def labelled_html(quotation: Quotation, roles: Sequence[str]) -> str:
    """With each role in its colour and under its name. `roles` are the frame's."""
    text, spans = quotation[:2]

    def piece(first: int, last: int) -> str:
        inside = [
            (max(start, first) - first, min(end, last) - first)
            for start, end in spans
            if start < last and end > first
        ]
        return marked_html(text[first:last], inside)

    pieces: list[str] = []
    done = 0
    for role, start, end, _ in (each for each in quotation.labels if each.role):
        pieces += piece(done, start), role_html(role, roles, f" {piece(start, end)}")
        done = end
    return "".join([*pieces, piece(done, len(text))])


def role_html(role: str, roles: Sequence[str], content: str = "") -> str:
    return f'<span class="role tone-{tone_of(role, roles)}"><b lang="en">{escape(role)}</b>{content}</span>'


def tone_of(role: str, roles: Sequence[str]) -> int:
    return roles.index(role) % _TONES if role in roles else _TONES
