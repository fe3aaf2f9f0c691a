"""A table of judgements made elsewhere, read as answers to a campaign's items."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from annotation.consensus import main_items
from annotation.judging import clean_comment, clean_lemma, clean_pos
from annotation.models import Campaign, Item, Round
from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.parts_of_speech import framenet_pos, split_unit_name
from lexapp.lexicons.table import COLUMNS
from lexapp.metrics.columns import read_sheet
from lexapp.metrics.judgement_table import JudgementTable, Layout, read_judgement_table


class FileAnswer(NamedTuple):
    line: int
    item: Item
    annotator: str
    label: str
    """As the file spells it."""
    counted: bool
    details: dict[str, object]
    """Further fields of a `Judgement`."""


@dataclass(frozen=True)
class JudgementFile:
    table: JudgementTable
    answers: list[FileAnswer]
    unknown_items: list[str]
    """A line for each judgement of something that the campaign lacks."""
    outdated: int
    """Rows of lexapp's own export that a later answer replaced, or that belong to practice or a pilot."""


def read_judgement_file(path: Path, campaign: Campaign, layout: Layout) -> JudgementFile:
    table = read_judgement_table(path, layout)
    extras = _extra_cells(path)
    items = _ItemFinder(campaign, table.item_columns, path)
    answers, unknown, outdated = [], [], 0
    for judgement in table.judgements:
        extra = extras.get(judgement.line, {})
        replaced = extra.get("current") == "no" and not judgement.counted
        if replaced or extra.get("round") in (Round.PRACTICE, Round.PILOT):
            outdated += 1
            continue
        try:
            item = items.find(judgement.item)
            details = _details(extra, judgement.comment)
        except InputError as error:
            raise InputError(error.cause, path, judgement.line) from error
        if item is None:
            unknown.append(
                f"Line {judgement.line}: the campaign has no item “{' '.join(judgement.item).strip()}”."
            )
        else:
            answers.append(
                FileAnswer(
                    judgement.line, item, judgement.annotator, judgement.label, judgement.counted, details
                )
            )
    return JudgementFile(table, answers, list(dict.fromkeys(unknown)), outdated)


class _ItemFinder:
    """Letter case, spaces in a frame and a missing part of speech are forgiven while one item fits."""

    def __init__(self, campaign: Campaign, columns: list[str], path: Path) -> None:
        self.places = {
            field: place
            for place, column in enumerate(columns)
            for field in Entry._fields
            if fold(column) in COLUMNS[field]
        }
        if not {"frame", "lemma"} <= self.places.keys():
            raise InputError("needs columns named “frame” and “lemma”, which say what was judged", path)
        self.items = defaultdict(list)
        for item in main_items(campaign):
            self.items[_loosely(item.frame, item.lemma)].append(item)

    def find(self, cells: tuple[str, ...]) -> Item | None:
        frame, lemma = cells[self.places["frame"]], cells[self.places["lemma"]]
        lemma, pos = (
            (lemma, framenet_pos(cells[self.places["pos"]]))
            if "pos" in self.places
            else split_unit_name(lemma)
        )
        fitting = [
            item for item in self.items[_loosely(frame, lemma)] if pos in ("", item.pos) or not item.pos
        ]
        fitting = [item for item in fitting if item.lemma == lemma] or fitting
        if len(fitting) > 1:
            raise InputError(
                f"“{lemma}” fits several items of {frame}; give its part of speech in a column “pos”"
            )
        return fitting[0] if fitting else None


def _loosely(frame: str, lemma: str) -> tuple[str, str]:
    return fold(frame).replace(" ", ""), lemma.casefold()


def _extra_cells(path: Path) -> dict[int, dict[str, str]]:
    """By line, what lexapp's own export says besides the label."""
    sheet = read_sheet(path)
    names = {"round", "current", "unsure", "corrected lemma", "corrected pos", "seconds"}
    columns = {fold(column.name): column.cells for column in sheet.columns if fold(column.name) in names}
    rows: Iterator[tuple[str, ...]] = zip(*columns.values(), strict=True)
    return {line: dict(zip(columns, row, strict=True)) for line, row in zip(sheet.lines, rows, strict=False)}


def _details(extra: Mapping[str, str], comment: str) -> dict[str, object]:
    return {
        "comment": clean_comment(comment),
        "unsure": extra.get("unsure") == "yes",
        "corrected_lemma": clean_lemma(extra.get("corrected lemma", "")),
        "corrected_pos": clean_pos(extra.get("corrected pos", "")),
        "seconds": _seconds(extra.get("seconds", "")),
    }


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
