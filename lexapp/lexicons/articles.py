"""A lexicon as it is published: what every writer of a format is given."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple, TypeVar

from lexapp.lexicons.lexicon import Entry

Spans = Sequence[tuple[int, int]]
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
