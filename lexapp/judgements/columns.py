"""The columns of a judgement table: where they start, and what their names say of them."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from statistics import median_low

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.tables import HEADER_ROWS, Row, fold, read_rows
from lexapp.judgements.questions import NAME_ANNOTATOR_AND_LABEL, NAME_ANNOTATORS, SAY_ROWS, Question, Remedy


class Role(Enum):
    ANNOTATOR = auto()
    LABEL = auto()
    ITEM = auto()
    ROW_NUMBER = auto()
    """Names an item, or just a row."""
    GROUP = auto()
    COUNTED = auto()
    COMMENT = auto()
    ASIDE = auto()
    WORDING = auto()
    """Describes an item, and identifies it only if nothing else does."""


_PERSON = (
    "annotator|annotated by|rater|coder|judge|worker|user|reviewer|labell?er|assessor|evaluator|observer"
    "|person|who|participant|annotateur|annotatrice|juge|codeur|bewerter|kodierer|annotatorin"
)
_NAMES = {
    Role.ANNOTATOR: f"({_PERSON})( ?(id|name))?",
    Role.LABEL: "label|judge?ment|rating|answer|decision|verdict|response|annotation|choice|vote"
    "|étiquette|jugement|réponse|décision|urteil|bewertung|antwort",
    Role.ITEM: "(item|unit|candidate|entry|instance|task|frame|lemma|verb|pos|part of speech|lexical unit|lu"
    r"|lemme|verbe|cadre|wortart)( ?(id|name|no|number))?|(item|unit|q|question) ?\d+",
    Role.ROW_NUMBER: "id|no|nr|n°|#|number|index|row|unnamed: 0",
    Role.GROUP: "group",
    Role.COUNTED: "counted",
    Role.COMMENT: r"(.*\W)?(comments?|notes?|remarks?|reasons?|explanation|justification|commentaires?"
    r"|remarques?|kommentare?|(be|an)merkung(en)?|notiz(en)?|begründung)([\W\d].*)?",
    Role.ASIDE: r"(.*\W)?(time|timestamp|date|seconds|duration|conf|confidence|certainty|unsure|difficulty"
    "|gold|truth|resolved|expected|reference|majority|consensus|adjudicated|adjudication|final|predicted|prediction"
    "|confiance|certitude|difficulté|sicherheit|konfidenz|schwierigkeit|mehrheit)([\\W\\d].*)?|.* at|round|band"
    "|model|system|batch|.*(confidence|difficulty)|count|freq|frequency|total|sum|n|mean|average"
    "|(dis)?agree(d|ment)?|match|(annotation|judge?ment) id",
    Role.WORDING: "word|token|text|sentence|example|context|phrase|mot|wort|satz",
}
KEYS = (Role.ITEM, Role.ROW_NUMBER)
_NUMBERED_PERSON = re.compile(rf"[a-z]|[arj]\d+|ann ?\d+|({_PERSON}) ?(\d+|[a-z])")
_COUNT = re.compile(r"yes|correct|present|positive|(n|num|count) .+|(.+ )?votes( .+)?")
TRUTH = dict.fromkeys(["true", "1", "yes", "y", "vrai", "oui", "wahr", "ja"], True) | dict.fromkeys(
    ["false", "0", "no", "n", "faux", "non", "falsch", "nein"], False
)
_AMOUNT = re.compile(r"\d{1,9}([.,]\d+)?(e[-+]?\d\d?)?")
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0{1,2}")
_FULL_STOP = re.compile(r"(?<=\w)\.$")
_JOINER = re.compile(r"(?<=[^\W\d])[_-](?=[^\W\d])")


def label_key(label: str) -> str:
    """Equal for `Polysemy_error` and `polysemy error`, or 1.0 and 1, but not for -1 and 1."""
    label = _FULL_STOP.sub("", unicodedata.normalize("NFKC", label))
    number = _WHOLE_NUMBER.fullmatch(label)
    return number[1] if number else " ".join(_JOINER.sub(" ", label).casefold().split())


def amount(cell: str) -> float:
    """A number from 0 up; NaN for anything else."""
    return float(key.replace(",", ".")) if _AMOUNT.fullmatch(key := label_key(cell)) else math.nan


def names_a_person(name: str) -> bool:
    """As `B`, `a07` and `Rater 2` do. Nothing tells `Anna` from any other word."""
    return bool(_NUMBERED_PERSON.fullmatch(fold(name)))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[str]

    @cached_property
    def role(self) -> Role | None:
        if len(self.name) == 1 and self.name.isupper():
            return None  # N may stand between the annotators M and O.
        return next((role for role, names in _NAMES.items() if re.fullmatch(names, fold(self.name))), None)

    @property
    def style(self) -> tuple[bool, bool]:
        """Whether its name is numbered, and whether it is in lower case: annotators are headed alike."""
        return names_a_person(self.name) or self.name[-1].isdigit(), self.name[0].islower()

    @property
    def names_a_count(self) -> bool:
        return bool(_COUNT.fullmatch(fold(self.name)))

    @cached_property
    def values(self) -> Counter[str]:
        """Its filled cells, compared as labels are."""
        counts: Counter[str] = Counter()
        for cell, count in Counter(filter(None, self.cells)).items():
            counts[label_key(cell)] += count
        return counts

    @cached_property
    def is_unique(self) -> bool:
        return len(set(filter(None, self.cells))) == len(self.cells)

    @cached_property
    def amounts(self) -> list[float] | None:
        """Its cells as numbers, if half of its values or more are."""
        amounts = {cell: amount(cell) for cell in set(self.cells)}
        numbers = sum(not math.isnan(each) for each in amounts.values())
        return list(map(amounts.__getitem__, self.cells)) if 0 < len(self.values) <= 2 * numbers else None


@dataclass(frozen=True)
class Sheet:
    path: Path
    header_line: int
    lines: list[int]
    columns: list[Column]
    skipped_rows: int
    """Titles and footnotes, totals, and the header where it comes again."""

    def named(self, name: str) -> Column:
        matches = [column for column in self.columns if column.name == name.strip()] or [
            column for column in self.columns if fold(column.name) == fold(name)
        ]
        if len(matches) != 1:
            many = "several columns" if matches else "no column"
            raise self.error(f"has {many} called “{name}”; its columns are {listing(self.columns)}")
        return matches[0]

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.path, self.header_line)

    def question(self, doubt: str, *remedies: Remedy) -> Question:
        return Question(doubt, self.path, self.header_line, *remedies)

    def unclear(self) -> Question:
        doubt = f"does not show which of {listing(self.columns)} hold the labels"
        return self.question(doubt, NAME_ANNOTATORS, NAME_ANNOTATOR_AND_LABEL, SAY_ROWS)

    def repeats(self, columns: list[Column]) -> int:
        """How many rows say again, in these columns, what an earlier one said."""
        return len(self.lines) - len(set(zip(*(column.cells for column in columns), strict=True)))

    def turned(self, names: Column, items: list[Column]) -> "Sheet":
        """With a row for each of `items`, and its rows as columns, headed by `names`."""
        if "" in names.cells:
            cause = f"has a row without an annotator; fill in “{names.name}”"
            raise InputError(cause, self.path, self.lines[names.cells.index("")])
        first = Column(names.name if names.role is Role.ITEM else "item", [item.name for item in items])
        rows = map(list, zip(*(item.cells for item in items), strict=True))
        columns = [first, *map(Column, names.cells, rows)]
        return replace(self, lines=[self.header_line] * len(items), columns=columns)


def listing(columns: list[Column]) -> str:
    return ", ".join(f"“{column.name}”" for column in columns[:25]) + (", …" if len(columns) > 25 else "")


def read_sheet(path: Path) -> Sheet:
    rows = read_rows(path)
    position = _header_position(rows, path)
    header = rows[position]
    width = len(header.cells)
    if width * len(rows) > limits.TABLE_CELLS:  # Short rows are filled up.
        raise InputError(limits.TOO_MANY_CELLS, path)
    body = [row for row in rows[position + 1 :] if row.cells[:width] != header.cells]
    while body and _is_footer(body[-1], body):
        body.pop()
    if not body:
        raise InputError("has no rows under its header", path, header.line)
    for row in body:
        if any(row.cells[width:]):
            raise InputError(
                f"has more cells than the header on line {header.line}; "
                "name every column, and put text that holds the separator in quotation marks",
                path,
                row.line,
            )
    cells = zip(*(row.cells + [""] * (width - len(row.cells)) for row in body), strict=False)
    columns = [
        Column(name or f"column {number}", list(column))
        for number, (name, column) in enumerate(zip(header.cells, cells, strict=False), 1)
        if name or any(column)
    ]
    return Sheet(path, header.line, [row.line for row in body], columns, len(rows) - len(body) - 1)


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _header_position(rows: list[Row], path: Path) -> int:
    """The first row as full as an ordinary one: titles are shorter. R and pandas leave the corner empty."""
    fills = [fill for fill in map(_filled, rows[:200]) if fill > 1]
    for position, row in enumerate(rows[:HEADER_ROWS]):
        one_unnamed = not row.cells[0] or (_filled(row) > 2 and Column(row.cells[0], []).role in KEYS)
        if _filled(row) > 1 and _filled(row) + one_unnamed >= median_low(fills):
            return position
    raise InputError("holds no table with two columns or more", path)


def _is_footer(row: Row, body: list[Row]) -> bool:
    """`total` is also a word, so its row must hold something that is no label elsewhere."""
    first, *rest = filter(None, row.cells)
    if not rest:
        return first.startswith(("#", "*")) or " " in first
    return fold(first).rstrip(": ") in {"total", "totals", "sum", "summe", "gesamt"} and not all(
        any(other.cells[place : place + 1] == [cell] for other in body[:-1])
        for place, cell in enumerate(row.cells)
        if cell and cell != first
    )
