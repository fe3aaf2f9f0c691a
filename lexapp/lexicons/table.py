"""Lemma–frame tables, for both kinds of lexicon. Whatever lexapp exports comes back in through here."""

import json
import re
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.survey import Bounds
from lexapp.files.tables import Row, Table, find_header, fold, read_rows
from lexapp.files.text import read_text, suffix
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.parts_of_speech import framenet_pos, is_pos, split_unit_name, unit_name

COLUMNS = {
    "lemma": (
        *("lemma", "lemmas", "lemma umlaut", "lemma ascii", "lemme"),
        *("verb", "verbe", "word", "lexical unit", "unit", "lu"),
    ),
    "frame": ("frame", "frames", "frame name", "framename", "cadre", "scf"),
    "pos": ("pos", "part of speech", "upos", "cat"),
    "label": ("label",),
}
TABLE_FORMAT = "Lemma–frame table"
_REQUIRED = ("lemma", "frame")
_ENTRY_LABELS = {"correct", "present"}
UNLABELLED = {"skip", "skipped", "unjudged", ""}
_OTHER_LABELS = {
    *("polysemy", "polysemy error", "alignment", "alignment error", "unrelated", "missing"),
    *("spurious", "incorrect", "wrong", *UNLABELLED),
}
_FRAME = re.compile(r"[\w-]+|[A-Za-z-]+ ?:.*")
_LEMMA_WORDS = 5
_JSON_COLUMNS = 100
_VALENCY_SLOT = re.compile(r"[A-Z-]+:\w")


def table_rows(path: Path) -> list[Row]:
    return _json_rows(path) if suffix(path) == ".json" else read_rows(path)


def read_lexicon_table(path: Path) -> Lexicon:
    """Where the table has a `label` column, only rows labelled correct or present are entries."""
    rows = table_rows(path)
    table = find_header(rows, COLUMNS, _REQUIRED) or _without_header(rows, path)
    entries, skipped, other_words = [], [], []
    for row in table.rows:
        frame, lemma, pos, label = (table.cell(row, name) for name in (*Entry._fields, "label"))
        lemma, pos = (lemma, framenet_pos(pos)) if "pos" in table.columns else split_unit_name(lemma)
        if not lemma:
            skipped.append(f"line {row.line}: no lemma")
        elif not frame:
            skipped.append(f"line {row.line}: {lemma} has no frame")
            other_words.append(unit_name(lemma, pos))
        elif "label" in table.columns and not accepts(label, path, row.line):
            skipped.append(f"line {row.line}: {lemma} is labelled {label or 'with nothing'}")
        else:
            _refuse_split_frame(row, table.columns["frame"], path)
            entries.append(Entry(frame, lemma, pos))
    if not entries:
        wanted = "labelled correct or present" if "label" in table.columns else "with a lemma and a frame"
        raise InputError(f"has no row {wanted}", path)
    return Lexicon(list(dict.fromkeys(entries)), TABLE_FORMAT, len(table.rows), skipped, other_words)


def accepts(label: str, path: Path, line: int) -> bool:
    if fold(label) not in _ENTRY_LABELS | _OTHER_LABELS:
        known = "correct, polysemy error, alignment error, present or missing"
        raise InputError(f"has the label “{label[:40]}”; a label is {known}", path, line)
    return fold(label) in _ENTRY_LABELS


def _without_header(rows: list[Row], path: Path) -> Table:
    full = [row for row in rows if len(row.cells) > 1 and all(row.cells[:2])]
    if not full:
        raise InputError("needs a column of lemmas and a column of frames", path)
    for column, other in (_REQUIRED, _REQUIRED[::-1]):
        if column in map(fold, full[0].cells):
            raise InputError(
                f"has a header with a {column} column, but none named {other}", path, full[0].line
            )
    first, second = (sum(_frame_likeness(row.cells[index]) for row in full) for index in (0, 1))
    columns = {"frame": 0, "lemma": 1} if first > second else {"lemma": 0, "frame": 1}
    third = [row.cells[2] for row in full if len(row.cells) > 2 and row.cells[2]]
    if 2 * sum(map(is_pos, third)) > len(third):
        columns["pos"] = 2
    elif all(is_pos(row.cells[1]) for row in full) and third:
        columns = {"lemma": 0, "pos": 1, "frame": 2}
    table = Table(columns, rows)
    # Without a header, any text that has commas would pass for a table.
    if 2 * sum(_is_entry(table.cell(row, "lemma"), table.cell(row, "frame")) for row in rows) < len(rows):
        raise InputError(
            "is no table of lemmas and frames; if it is, head its columns `lemma` and `frame`", path
        )
    return table


def _is_entry(lemma: str, frame: str) -> bool:
    is_sentence = lemma.count(" ") >= _LEMMA_WORDS or lemma.endswith((".", "?", "!"))
    return bool(_FRAME.fullmatch(frame)) and not is_sentence and not is_pos(lemma)


def _frame_likeness(cell: str) -> int:
    return cell[0].isupper() + ("_" in cell or ":" in cell)


def _refuse_split_frame(row: Row, column: int, path: Path) -> None:
    frame, following = [*row.cells[column : column + 2], ""][:2]
    if _VALENCY_SLOT.match(frame) and _VALENCY_SLOT.match(following) and not following.startswith("SUJ"):
        raise InputError("has a frame that its commas split into columns; put it in quotes", path, row.line)


def _json_rows(path: Path) -> list[Row]:
    """A header, then a row for each record, numbered as the lines of lexapp's own export are."""
    text = read_text(path, Bounds(limits.TABLE_BYTES, limits.TABLE_CELLS, long_lines=True))
    if text.count(",") > limits.TABLE_CELLS:
        raise InputError(limits.TOO_MANY_CELLS, path)
    if text.count("{") + text.count("[") > limits.TABLE_ROWS:
        raise InputError(limits.TOO_MANY_ROWS, path)
    try:
        records = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deeply or holds too long a number")
        raise InputError(f"is not valid JSON: {cause}", path, getattr(error, "lineno", None)) from error
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError('should be a list of records such as {"lemma": …, "frame": …}', path)
    header = list(dict.fromkeys(key for record in records for key in record))[:_JSON_COLUMNS]
    return [
        Row(1, header),
        *(
            Row(line, [str(record.get(name) or "").strip() for name in header])
            for line, record in enumerate(records, 2)
        ),
    ]
