"""Judgements made elsewhere, from a table in any of the layouts that people make."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.preview import PREVIEW_ROWS, Preview
from lexapp.judgements.columns import TRUTH, Column, Sheet, amount, label_key, listing, read_sheet
from lexapp.judgements.comments import comments_on
from lexapp.judgements.gaps import find_gaps
from lexapp.judgements.layout import Form, Layout, Roles, assign_roles
from lexapp.judgements.questions import NAME_ITEM, Question, Remedy, leave_out
from lexapp.metrics.agreement import MISSING, Agreement

__all__ = ["Judgement", "JudgementTable", "Layout", "read_judgement_table"]

_MOST_VOTES = 2_000_000


class Judgement(NamedTuple):
    line: int
    item: tuple[str, ...]
    annotator: str
    label: str
    group: str
    counted: bool
    comment: str


@dataclass(frozen=True)
class JudgementTable:
    item_columns: list[str]
    """As the file spells them; `line` if nothing names the items."""
    judgements: list[Judgement]
    annotators: list[str]
    labels: list[str]
    """Those of counted judgements, as are `annotators`, in the order in which `agreement` numbers them."""
    no_answer: list[str]
    """The values that were read as a gap."""
    roles: Roles
    preview: Preview

    @property
    def names_annotators(self) -> bool:
        """Counts of votes do not. Their `annotators` just number the votes on each item."""
        return self.roles.form is not Form.VOTES

    @property
    def annotator_columns(self) -> list[str]:
        """Those that are one annotator's each, or else the one that names the annotators."""
        columns = [self.roles.annotator] if self.roles.annotator else self.roles.labels
        return [column.name for column in columns] if self.names_annotators else []

    def agreement(self) -> Agreement:
        counted = [judgement for judgement in self.judgements if judgement.counted]
        group_of = {judgement.item: judgement.group for judgement in counted}
        ratings = np.full((len(group_of), len(self.annotators)), MISSING, np.int16)
        rows = _positions((judgement.item for judgement in counted), group_of)
        columns = _positions((judgement.annotator for judgement in counted), self.annotators)
        ratings[rows, columns] = _positions((judgement.label for judgement in counted), self.labels)
        return Agreement(ratings, _positions(group_of.values(), set(group_of.values())))


def _positions(values: Iterable[object], among: Iterable[object]) -> list[int]:
    position = {value: number for number, value in enumerate(among)}
    return [position[value] for value in values]


def read_judgement_table(
    path: Path, layout: Layout | None = None, is_label: Mapping[str, bool] | None = None
) -> JudgementTable:
    """`is_label` is for a caller who asks about each value itself. Doubtful ones then stay labels."""
    layout = layout or Layout()
    roles = assign_roles(read_sheet(path), layout)
    sheet, votes = roles.sheet, roles.form is Form.VOTES
    spellings = _spellings(Counter(cell for column in roles.labels for cell in column.cells if cell))
    no_answer = [] if votes else _no_answer(roles, set(spellings.values()), layout, is_label)
    spellings = {cell: label for cell, label in spellings.items() if label not in no_answer}
    given = sorted(_votes(roles) if votes else _judgements(roles, spellings), key=lambda each: each.line)
    judgements = list(_without_repeats(given, roles))
    counted = [judgement for judgement in judgements if judgement.counted]
    annotators = sorted({judgement.annotator for judgement in counted})
    labels = sorted({judgement.label for judgement in counted})
    items = len({judgement.item for judgement in judgements})
    if len(labels) > limits.JUDGEMENT_LABELS:
        raise sheet.question(
            f"has {len(labels):,} different labels in {listing(roles.labels)}, and the limit is "
            f"{limits.JUDGEMENT_LABELS}",
            leave_out(),
        )
    if max(items, len(annotators) * len(labels) ** 2) * len(annotators) > limits.AGREEMENT_CELLS:
        raise sheet.error(f"has too many annotators ({len(annotators):,}) for its items and labels; split it")
    optional = {
        "empty answers": 0 if votes else len(sheet.lines) * len(roles.labels) - len(given),
        "comments without a label": len(_commented_lines(roles) - {each.line for each in given}),
        "repeated judgements": len(given) - len(judgements),
        "uncounted judgements": len(judgements) - len(counted),
        "other rows": sheet.skipped_rows,
    }
    counts = {
        "judgements": len(judgements),
        "items": items,
        **({} if votes else {"annotators": len(annotators)}),
        "labels": len(labels),
    }
    item_columns = [column.name for column in roles.item] or ["line"]
    preview = Preview(
        roles.form.value,
        counts | {name: count for name, count in optional.items() if count},
        [*item_columns, "annotator", "label"],
        [[*each.item, each.annotator, each.label] for each in judgements[:PREVIEW_ROWS]],
        list(_notes(roles, annotators, no_answer)),
    )
    return JudgementTable(item_columns, judgements, annotators, labels, no_answer, roles, preview)


def _no_answer(
    roles: Roles, spelt: set[str], layout: Layout, is_label: Mapping[str, bool] | None
) -> list[str]:
    if layout.no_answer is None:
        gaps, doubtful = find_gaps(spelt, not all(all(column.cells) for column in roles.labels))
    else:
        named = set(map(label_key, layout.no_answer))
        gaps, doubtful = {each for each in spelt if label_key(each) in named}, set()
    if doubtful and is_label is None:
        raise roles.sheet.question(
            f"has {_quoted(sorted(doubtful))} among its labels, which may mean no answer",
            Remedy("say so", ["no_answer"], sorted(gaps | doubtful)),
            Remedy("keep it as a label", ["no_answer"], sorted(gaps) or [""]),
        )
    told = {label_key(value): answer for value, answer in (is_label or {}).items()}
    return sorted(each for each in spelt if not told.get(label_key(each), each not in gaps))


def _spellings(cells: Counter[str]) -> dict[str, str]:
    """Each way of writing a label or name, with the commonest one that means the same."""
    usual: dict[str, str] = {}
    for cell in sorted(cells, key=lambda cell: (-cells[cell], cell)):
        usual.setdefault(label_key(cell), cell)
    return {cell: usual[label_key(cell)] for cell in cells}


def _cells(column: Column | None, otherwise: str = "") -> Iterable[str]:
    return column.cells if column else repeat(otherwise)


def _items(roles: Roles) -> list[tuple[str, ...]]:
    keys = [_with_plain_numbers(column.cells) for column in roles.item] or [list(map(str, roles.sheet.lines))]
    return list(zip(*keys, strict=True))


def _judgements(roles: Roles, labels: Mapping[str, str]) -> Iterator[Judgement]:
    sheet, items = roles.sheet, _items(roles)
    names = _spellings(Counter(roles.annotator.cells)) if roles.annotator else {}
    truth = {
        cell: TRUTH.get(label_key(cell)) for cell in (set(roles.counted.cells) if roles.counted else ["1"])
    }
    for column in roles.labels:
        for line, item, name, cell, group, flag, comment in zip(
            sheet.lines,
            items,
            _cells(roles.annotator, column.name),
            column.cells,
            _cells(roles.group),
            _cells(roles.counted, "1"),
            comments_on(column, roles),
            strict=False,
        ):
            if cell not in labels:
                continue
            if not name or not any(item) or (roles.group and not group):
                raise InputError(
                    f"has a label but no {_lacking(roles, name, item)} on every row", sheet.path, line
                )
            if (counted := truth[flag]) is None:
                raise InputError(f"has “{flag}” under “counted”, which takes true or false", sheet.path, line)
            yield Judgement(line, item, names.get(name, name), labels[cell], group, counted, comment)


def _commented_lines(roles: Roles) -> set[int]:
    return {line for column in roles.comments for line in compress(roles.sheet.lines, column.cells)}


def _votes(roles: Roles) -> Iterator[Judgement]:
    sheet, counts = roles.sheet, [_vote_counts(column, roles.sheet) for column in roles.labels]
    if sum(map(sum, counts)) > _MOST_VOTES:
        raise sheet.error(f"counts more than {_MOST_VOTES:,} votes; split it")
    for line, item, group, *row in zip(
        sheet.lines, _items(roles), _cells(roles.group), *counts, strict=False
    ):
        labels = (column.name for column, count in zip(roles.labels, row, strict=True) for _ in range(count))
        for number, label in enumerate(labels, 1):
            yield Judgement(line, item, str(number), label, group, True, "")


def _vote_counts(column: Column, sheet: Sheet) -> list[int]:
    """A gap is no vote: R and pandas leave one where nobody gave a label."""
    none = {"", *find_gaps({*column.cells, "0"} - {""}, False)[0]}
    counts = []
    for line, cell in zip(sheet.lines, column.cells, strict=True):
        count = 0.0 if cell in none else amount(cell)
        if not count.is_integer():
            cause = f"has “{cell[:30]}” under “{column.name}”, which takes a number of votes"
            raise InputError(cause, sheet.path, line)
        counts.append(int(count))
    return counts


def _with_plain_numbers(cells: list[str]) -> list[str]:
    return [label_key(cell) if cell.isdigit() and not cell.isascii() else cell for cell in cells]


def _lacking(roles: Roles, annotator: str, item: tuple[str, ...]) -> str:
    if roles.annotator and not annotator:
        return f"annotator; fill in {listing([roles.annotator])}"
    if roles.group and any(item):
        return f"group; fill in {listing([roles.group])}"
    return f"item; fill in {listing(roles.item)}"


def _without_repeats(judgements: list[Judgement], roles: Roles) -> Iterator[Judgement]:
    """A row per judgement may say the same twice. Any other repeat may be another item or a change of mind."""
    earlier: dict[tuple[tuple[str, ...], str], Judgement] = {}
    first_of_item: dict[tuple[str, ...], Judgement] = {}
    for judgement in judgements:
        if not judgement.counted:
            yield judgement
            continue
        first = first_of_item.setdefault(judgement.item, judgement)
        if first.group != judgement.group:
            doubt = f"puts “{' '.join(judgement.item)}” in another group than line {first.line} does"
            remedy = Remedy("leave the group out", ["ignore"])
            raise Question(doubt, roles.sheet.path, judgement.line, NAME_ITEM, remedy)
        first = earlier.setdefault((judgement.item, judgement.annotator), judgement)
        if first is judgement:
            yield judgement
        elif first.label != judgement.label or not roles.annotator:
            said = (
                "already counts the votes on"
                if roles.form is Form.VOTES
                else f"{first.annotator} already judged"
            )
            doubt = f"{said} “{' '.join(judgement.item)}” on line {first.line}"
            raise Question(
                doubt, roles.sheet.path, judgement.line, Remedy("remove one of the two"), NAME_ITEM
            )


def _notes(roles: Roles, annotators: list[str], no_answer: list[str]) -> Iterator[str]:
    heads = _quoted(column.name for column in roles.labels)
    if roles.annotator:
        yield f"Annotators, from the column “{roles.annotator.name}”: {_quoted(annotators) or 'none'}."
        yield f"Labels are in the column {heads}."
    elif roles.form is Form.VOTES:
        yield f"No column is taken as an annotator: {heads} count the votes for these labels."
    else:
        yield f"{'Rows' if roles.form is Form.TURNED else 'Columns'} taken as annotators: {heads}."
    if roles.form is Form.TURNED:
        yield "Each other column is an item."
    else:
        yield f"Items are identified by {listing(roles.item)}." if roles.item else "Each row is an item."
    if roles.group:
        yield f"Intervals treat items with the same “{roles.group.name}” as one group."
    if no_answer:
        yield f"Read as no answer: {', '.join(no_answer)}."
    if comments := [column for column in roles.comments if column.values]:
        yield f"Comments are in {listing(comments)}."
    if roles.left_out:
        yield f"Columns left out: {listing(roles.left_out)}."


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)
