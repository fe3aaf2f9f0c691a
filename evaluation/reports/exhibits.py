"""What a report consists of. A table is written once, and shown as HTML, CSV, LaTeX or JSON."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from lexapp.lexicons.lexicon import Entry
from lexapp.metrics.estimate import Estimate

Value = str | int | float | Estimate | None


class Line(NamedTuple):
    """One of the entries behind a count."""

    entry: Entry
    label: str = ""
    run_id: int | None = None
    candidate_row: int | None = None


class Listing(NamedTuple):
    title: str
    lines: Callable[[], Iterable[Line]]
    gold_id: int | None = None
    """The gold standard whose labels it gives away."""


@dataclass(frozen=True)
class Column:
    id: str
    title: str
    explanation: str = ""
    decimals: int = 3
    percent: bool = False
    """The values are shares from 0 to 1, as everywhere, and are printed times 100."""
    group: str = ""
    """A heading above neighbouring columns."""
    published: bool = False
    """Holds a paper's figures, measured on other data."""
    in_print: bool = True
    prose: bool = False
    """Holds words, which are set flush left and may wrap."""
    opens: str = ""
    """The row's listing that this column's cells open, if it is not the one named like the column."""

    @cached_property
    def classes(self) -> str:
        return (
            ("prose" if self.prose else "number")
            + " published" * self.published
            + " minor" * (not self.in_print)
        )

    def number(self, value: float) -> str:
        if isinstance(value, int) and not self.percent:
            return f"{value:,}"
        return f"{value * 100 if self.percent else value:z.{self.decimals}f}".replace("-", "−")

    def text(self, value: Value) -> str:
        if isinstance(value, Estimate):
            return "undefined" if value.value is None else self.number(float(value.value))
        if value is None or isinstance(value, str):
            return value or ""
        return self.number(value)

    def interval(self, value: Value) -> str:
        if not isinstance(value, Estimate) or value.low is None or value.high is None:
            return ""
        return f"[{self.number(float(value.low))}, {self.number(float(value.high))}]"


@dataclass(frozen=True)
class Row:
    id: str
    title: str
    values: Mapping[str, Value] = field(default_factory=dict)
    """By column id."""
    explanation: str = ""
    listings: Mapping[str, Listing] = field(default_factory=dict)
    unavailable: str = ""
    """Why the row has no figures of ours."""

    def counting(self, column_id: str, value: Value, listing: Listing) -> Self:
        """With one more cell, which opens its entries."""
        values, listings = {**self.values, column_id: value}, {**self.listings, column_id: listing}
        return replace(self, values=values, listings=listings)


@dataclass(frozen=True)
class Table:
    title: str
    scope: str
    """What was counted, and what the figures may be taken for. It goes wherever the table goes."""
    heading: str
    """Of the column that names the rows."""
    columns: list[Column]
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    finding: str = ""
    """What the figures come to, in a sentence."""

    @property
    def all_notes(self) -> list[str]:
        """With the reason for each figure or interval that is missing."""
        gaps = (
            f"{'Undefined' if value.value is None else 'No interval'}: {value.reason}."
            for row in self.rows
            for value in row.values.values()
            if isinstance(value, Estimate) and value.reason
        )
        return [*filter(None, self.notes), *dict.fromkeys(gaps)]

    def row(self, row_id: str) -> Row | None:
        return next((row for row in self.rows if row.id == row_id), None)


class Point(NamedTuple):
    threshold: float | None
    kept: int
    precision: float
    recall: float


class Series(NamedTuple):
    """A curve; or, with a single point, one list of entries."""

    title: str
    points: list[Point]


@dataclass(frozen=True)
class Figure:
    """Precision against recall."""

    title: str
    scope: str
    series: list[Series]
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Absent:
    """Stands where the project lacks what a table or figure needs."""

    title: str
    advice: str


Exhibit = Table | Figure | Absent
