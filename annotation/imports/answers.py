"""A table of judgements made elsewhere, read as answers to a campaign's items."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from annotation.adjudication.consensus import main_items
from annotation.imports.entries import OTHER_ROUNDS, EntryFinder
from annotation.models import Campaign, Item
from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.judgements.columns import Sheet
from lexapp.judgements.table import JudgementTable, Layout, read_judgement_table
from lexapp.lexicons.typed import clean_comment, clean_lemma, clean_pos


class Details(NamedTuple):
    """Further fields of a `Judgement`."""

    comment: str
    unsure: bool
    corrected_lemma: str
    corrected_pos: str
    seconds: float | None


class FileAnswer(NamedTuple):
    line: int
    item: Item
    annotator: str
    label: str
    """As the file spells it."""
    counted: bool
    details: Details
    seen_in: str = ""


@dataclass(frozen=True)
class JudgementFile:
    table: JudgementTable
    answers: list[FileAnswer]
    unknown_items: list[str]
    """A line for each judgement of something that the campaign lacks."""
    outdated: int
    """Rows of lexapp's own export that a later answer replaced, or that belong to practice or a pilot."""


def read_judgement_file(
    path: Path, campaign: Campaign, layout: Layout, is_label: Mapping[str, bool]
) -> JudgementFile:
    table = read_judgement_table(path, layout, is_label)
    if not table.names_annotators:
        raise InputError("counts votes, and does not say who gave them; import each person's labels", path)
    extras = _extra_cells(table.roles.sheet)
    items = {item.entry: item for item in main_items(campaign)}
    finder = EntryFinder(campaign.project.kind, items, table.item_columns, path)
    answers, unknown, outdated = [], [], 0
    for judgement in table.judgements:
        extra = extras.get(judgement.line, {})
        replaced = extra.get("current") == "no" and not judgement.counted
        if replaced or extra.get("round") in OTHER_ROUNDS:
            outdated += 1
            continue
        try:
            entry = finder.find(finder.written(judgement.item))
            details = _details(extra, judgement.comment)
        except InputError as error:
            raise InputError(error.cause, path, judgement.line) from error
        if entry is None:
            unknown.append(
                f"Line {judgement.line}: the campaign has no item “{' '.join(judgement.item).strip()}”."
            )
        else:
            answers.append(
                FileAnswer(
                    judgement.line,
                    items[entry],
                    judgement.annotator,
                    judgement.label,
                    judgement.counted,
                    details,
                )
            )
    return JudgementFile(table, answers, list(dict.fromkeys(unknown)), outdated)


def _extra_cells(sheet: Sheet) -> dict[int, dict[str, str]]:
    """By line, what lexapp's own export says besides the label."""
    names = {"round", "current", "unsure", "corrected lemma", "corrected pos", "seconds"}
    columns = {fold(column.name): column.cells for column in sheet.columns if fold(column.name) in names}
    rows: Iterator[tuple[str, ...]] = zip(*columns.values(), strict=True)
    return {line: dict(zip(columns, row, strict=True)) for line, row in zip(sheet.lines, rows, strict=False)}


def _details(extra: Mapping[str, str], comment: str) -> Details:
    return Details(
        clean_comment(comment),
        extra.get("unsure") == "yes",
        clean_lemma(extra.get("corrected lemma", "")),
        clean_pos(extra.get("corrected pos", "")),
        _seconds(extra.get("seconds", "")),
    )


def _seconds(cell: str) -> float | None:
    if cell.casefold() in ("", "na", "n/a", "nan"):
        return None
    try:
        seconds = float(cell.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise InputError(f"has “{cell[:30]}” under “seconds”, which takes a number")
    return seconds
