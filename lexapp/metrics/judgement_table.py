"""Judgements made elsewhere: a table with a column per annotator, or a row per judgement."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.preview import PREVIEW_ROWS, Preview
from lexapp.metrics.agreement import MISSING, Agreement
from lexapp.metrics.columns import Column, Sheet, label_key, listing, read_sheet
from lexapp.metrics.layout import Layout, Roles, assign_roles

__all__ = ["Judgement", "JudgementTable", "Layout", "read_judgement_table"]

_TRUTH = dict.fromkeys(["true", "1", "yes", "y", "vrai", "oui", "wahr", "ja"], True) | dict.fromkeys(
    ["false", "0", "no", "n", "faux", "non", "falsch", "nein"], False
)
_NEVER_LABELS = {"skip", "skipped", "#n/a"}
_NO_NUMBER = {"na", "n/a", "nan", "null", "none", ".", "-", "–", "—", "*", "?"}
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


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
    preview: Preview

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


def read_judgement_table(path: Path, layout: Layout | None = None) -> JudgementTable:
    layout = layout or Layout()
    sheet = read_sheet(path)
    roles = assign_roles(sheet, layout)
    no_answer = _no_answer_values(sheet, roles, layout)
    given = sorted(_judgements(sheet, roles, no_answer), key=lambda judgement: judgement.line)
    judgements = list(_without_repeats(given, roles, path))
    counted = [judgement for judgement in judgements if judgement.counted]
    annotators = sorted({judgement.annotator for judgement in counted})
    labels = sorted({judgement.label for judgement in counted})
    items = len({judgement.item for judgement in judgements})
    if len(labels) > limits.JUDGEMENT_LABELS:
        raise sheet.error(
            f"has {len(labels):,} different labels in {listing(roles.labels)}, and the limit is "
            f"{limits.JUDGEMENT_LABELS}; leave out columns that hold no labels (--ignore)"
        )
    if max(items, len(annotators) * len(labels) ** 2) * len(annotators) > limits.AGREEMENT_CELLS:
        raise sheet.error(f"has too many annotators ({len(annotators):,}) for its items and labels; split it")
    skipped = {
        "empty answers": len(sheet.lines) * len(roles.labels) - len(given),
        "repeated judgements": len(given) - len(judgements),
        "uncounted judgements": len(judgements) - len(counted),
        "other rows": sheet.skipped_rows,
    }
    counts = {
        "judgements": len(judgements),
        "items": items,
        "annotators": len(annotators),
        "labels": len(labels),
    }
    item_columns = [column.name for column in roles.item] or ["line"]
    preview = Preview(
        "a row per judgement" if roles.annotator else "a column per annotator",
        counts | {name: count for name, count in skipped.items() if count},
        [*item_columns, "annotator", "label"],
        [[*each.item, each.annotator, each.label] for each in judgements[:PREVIEW_ROWS]],
        list(_notes(sheet, roles, no_answer)),
    )
    return JudgementTable(item_columns, judgements, annotators, labels, preview)


def _no_answer_values(sheet: Sheet, roles: Roles, layout: Layout) -> set[str]:
    values = {value for column in roles.labels for value in column.values}
    if layout.no_answer is not None:
        return values & set(map(label_key, layout.no_answer))
    others = values - _NO_NUMBER - _NEVER_LABELS
    if others and all(map(_NUMBER.fullmatch, others)):
        return values - others
    # R writes NA for every gap. Where gaps are empty, or other such words occur, it is a label like any other.
    gapless = not roles.annotator and all(all(column.cells) for column in roles.labels)
    if gapless and values & _NO_NUMBER == {"na"}:
        raise sheet.error(
            "has NA among its labels, which may mean no answer; say so (--no-answer NA), "
            'or keep it as a label (--no-answer "")'
        )
    return values & _NEVER_LABELS


def _spellings(cells: Counter[str]) -> dict[str, str]:
    """Each way of writing a label or name, with the commonest one that means the same."""
    usual: dict[str, str] = {}
    for cell in sorted(cells, key=lambda cell: (-cells[cell], cell)):
        usual.setdefault(label_key(cell), cell)
    return {cell: usual[label_key(cell)] for cell in cells}


def _cells(column: Column | None, otherwise: str = "") -> Iterable[str]:
    return column.cells if column else repeat(otherwise)


def _judgements(sheet: Sheet, roles: Roles, no_answer: set[str]) -> Iterator[Judgement]:
    labels = _spellings(Counter(cell for column in roles.labels for cell in column.cells if cell))
    labels = {cell: label for cell, label in labels.items() if label_key(cell) not in no_answer}
    names = _spellings(Counter(roles.annotator.cells)) if roles.annotator else {}
    keys = [_with_plain_numbers(column.cells) for column in roles.item] or [list(map(str, sheet.lines))]
    items = list(zip(*keys, strict=True))
    truth = {
        cell: _TRUTH.get(label_key(cell)) for cell in (set(roles.counted.cells) if roles.counted else ["1"])
    }
    for column in roles.labels:
        for line, item, name, cell, group, flag, comment in zip(
            sheet.lines,
            items,
            _cells(roles.annotator, column.name),
            column.cells,
            _cells(roles.group),
            _cells(roles.counted, "1"),
            _cells(roles.comment),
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


def _with_plain_numbers(cells: list[str]) -> list[str]:
    return [label_key(cell) if cell.isdigit() and not cell.isascii() else cell for cell in cells]


def _lacking(roles: Roles, annotator: str, item: tuple[str, ...]) -> str:
    if roles.annotator and not annotator:
        return f"annotator; fill in {listing([roles.annotator])}"
    if roles.group and any(item):
        return f"group; fill in {listing([roles.group])}"
    return f"item; fill in {listing(roles.item)}"


def _without_repeats(judgements: list[Judgement], roles: Roles, path: Path) -> Iterator[Judgement]:
    """A row per judgement may say the same twice. Any other repeat may be another item or a change of mind."""
    earlier: dict[tuple[tuple[str, ...], str], Judgement] = {}
    first_of_item: dict[tuple[str, ...], Judgement] = {}
    for judgement in judgements:
        if not judgement.counted:
            yield judgement
            continue
        first = first_of_item.setdefault(judgement.item, judgement)
        if first.group != judgement.group:
            raise InputError(
                f"puts “{' '.join(judgement.item)}” in another group than line {first.line} does; "
                "name the columns that identify an item (--item), or leave the group out (--ignore)",
                path,
                judgement.line,
            )
        first = earlier.setdefault((judgement.item, judgement.annotator), judgement)
        if first is judgement:
            yield judgement
        elif first.label != judgement.label or not roles.annotator:
            raise InputError(
                f"{judgement.annotator} already judged “{' '.join(judgement.item)}” on line {first.line}; "
                "remove one of the rows, or name all the columns that identify an item (--item)",
                path,
                judgement.line,
            )


def _notes(sheet: Sheet, roles: Roles, no_answer: set[str]) -> Iterator[str]:
    yield f"Items are identified by {listing(roles.item)}." if roles.item else "Each row is an item."
    if roles.group:
        yield f"Intervals treat items with the same “{roles.group.name}” as one group."
    if no_answer:
        yield f"Read as no answer: {', '.join(sorted(no_answer))}."
    if unused := [column for column in sheet.columns if column not in roles.used]:
        yield f"Columns left out: {listing(unused)}."
