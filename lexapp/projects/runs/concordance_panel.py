"""What a concordance shows, for the state of its controls."""

import math
import zlib
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Self, get_args

from django.http import QueryDict

from lexapp.corpus.concordance.concordance import Concordance, Order, Page, Query
from lexapp.corpus.concordance.lookup import found_apart, look_up, uses_of
from lexapp.corpus.hits import USES, Support
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Run
from lexapp.projects.runs.evidence import candidate_hits, sides_of

ORDERS = {
    "random": "Random sample",
    "clear": "Short, clear examples",
    "left": "By left context",
    "right": "By right context",
}
WHOLE_LEMMA = "*"
"""In place of a support: every use of the lemma."""
FEW_LINES, MOST_LINES = 2, 100
# Each word costs a pass over the corpus.
MOST_CHARACTERS = 60
# The supports that are always shown should fit in one row. A count and its padding take about six letters.
ROW_LETTERS, COUNT_LETTERS = 70, 6
LISTED_SUPPORTS = 100


@dataclass(frozen=True)
class Panel:
    run: Run
    entry: Entry
    """Without a frame, a look-up of what stands in place of its lemma."""
    query: Query
    size: int
    wanted_page: int = 1
    english: bool = False
    apart: bool = False
    pins: bool = False
    row: int | None = None

    orders = ORDERS
    most_characters = MOST_CHARACTERS

    @classmethod
    def from_parameters(cls, run: Run, parameters: QueryDict, size: int) -> Self:
        def typed(name: str) -> str:
            return parameters.get(name, "").strip()

        order: Any = typed("order") if typed("order") in get_args(Order) else "random"
        lemma = typed("lemma") if typed("frame") else typed("lemma")[:MOST_CHARACTERS]
        return cls(
            run,
            Entry(typed("frame"), lemma, typed("pos")),
            Query(order, typed("support"), typed("words")[:MOST_CHARACTERS]),
            size=min(positive_number(typed("size")) or size, MOST_LINES),
            wanted_page=positive_number(typed("page")) or 1,
            english=typed("side") == "english" and not typed("frame"),
            apart=bool(typed("apart")),
            pins=bool(typed("pins")),
        )

    @cached_property
    def own_hits(self) -> Concordance | None:
        return candidate_hits(self.run, self.entry, self.row) if self.entry.frame else None

    @property
    def unattested_supports(self) -> list[str]:
        """A dictionary may give a translation that the corpus does not."""
        supports = [] if self.own_hits is None else self.own_hits.supports
        return [support.name for support in supports if not support.size]

    @property
    def shows_own_uses(self) -> bool:
        return any(support.name == USES for support in (self.own_hits.supports if self.own_hits else ()))

    @cached_property
    def concordance(self) -> Concordance:
        if self.own_hits and self.query.support != WHOLE_LEMMA:
            return self.own_hits
        sides = sides_of(self.run, self.english)
        if self.entry.frame:
            return uses_of(sides, self.entry.lemma)
        return look_up(sides, self.entry.lemma, self.apart)

    @cached_property
    def lines_apart(self) -> int:
        """How many lines `apart` adds to a look-up."""
        return 0 if self.entry.frame else len(found_apart(self.concordance.sides.text, self.entry.lemma)[0])

    @cached_property
    def supports(self) -> list[Support]:
        return [
            support
            for support in self.concordance.supports[:LISTED_SUPPORTS]
            if support.name and support.size
        ]

    @cached_property
    def main_supports(self) -> list[Support]:
        ends = accumulate(len(support.name) + COUNT_LETTERS for support in self.supports)
        return self.supports[: max(sum(end <= ROW_LETTERS for end in ends), 1)]

    @property
    def rare_supports(self) -> list[Support]:
        return self.supports[len(self.main_supports) :]

    @cached_property
    def page(self) -> Page:
        """Past the end, the last page."""
        query = self.query
        if self.own_hits and query.support == WHOLE_LEMMA:
            query = Query(query.order, words=query.words)
        page = self.concordance.page(query, (self.wanted_page - 1) * self.size, self.size)
        if page.total and not page.lines:
            return self.concordance.page(query, (page.total - 1) // self.size * self.size, self.size)
        return page

    @property
    def has_few_lines(self) -> bool:
        """Then there is room for whole sentences, and little to align."""
        return self.page.total <= FEW_LINES

    @property
    def pages(self) -> int:
        return max(math.ceil(self.page.total / self.size), 1)

    @property
    def number(self) -> int:
        return min(self.wanted_page, self.pages)

    @property
    def first_line(self) -> int:
        return (self.number - 1) * self.size + 1

    @property
    def last_line(self) -> int:
        return min(self.number * self.size, self.page.total)

    @property
    def html_id(self) -> str:
        """By ids, htmx gives the focus back to a button that it has replaced."""
        return f"concordance-{zlib.crc32(' '.join(self.entry).encode()):x}"


def positive_number(text: str) -> int | None:
    return int(text) or None if text.isascii() and text.isdigit() and len(text) < 10 else None
