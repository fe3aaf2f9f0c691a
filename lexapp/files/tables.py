"""Tables as people save them: CSV, TSV and XLSX, all cells as text."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.survey import TABLE, survey_workbook
from lexapp.files.text import PLAIN_LETTERS, open_bytes, read_text, suffix

HEADER_ROWS = 20
_SAMPLE_ROWS = 200
_QUOTED = re.compile(r'"([^"]|"")*+"')
# A spreadsheet runs a cell that starts so; exports put an apostrophe in front, and imports take it off.
FORMULA = re.compile(r"'*[=+\-@\t\r\n]")
# Where Excel expects semicolons, it ends a cell at each one, whatever quotation marks stand around it.
AFTER_SEMICOLON = re.compile(r";(?='*[=+\-@])")

# It warns of styles and drop-down lists that it would lose on saving, which we never do.
warnings.filterwarnings("ignore", module="openpyxl")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    columns: dict[str, int]
    rows: list[Row]

    def cell(self, row: Row, column: str) -> str:
        index = self.columns.get(column, len(row.cells))
        return row.cells[index] if index < len(row.cells) else ""


@lru_cache(maxsize=1 << 12)
def fold(name: str) -> str:
    """A header or label without its letter case and spacing: ` Part_of Speech` is `part of speech`."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


def is_workbook(path: Path) -> bool:
    return suffix(path) in (".xlsx", ".xlsm")


def read_rows(path: Path, verbatim: bool = False) -> list[Row]:
    """The rows that hold anything, with their cells trimmed; or `verbatim`, where offsets point into them."""
    if suffix(path) in (".xls", ".ods", ".numbers"):
        raise InputError("is a kind of spreadsheet that lexapp does not read; save it as XLSX or CSV", path)
    return _workbook_rows(path, verbatim) if is_workbook(path) else _text_rows(path, verbatim)


def find_header(
    rows: list[Row], spellings: Mapping[str, Collection[str]], required: Collection[str]
) -> Table | None:
    """The table under the first row that names the required columns, in any of their folded spellings."""
    for position, row in enumerate(rows[:HEADER_ROWS]):
        folded = [fold(cell) for cell in row.cells]
        columns = {
            column: next(folded.index(name) for name in names if name in folded)
            for column, names in spellings.items()
            if any(name in folded for name in names)
        }
        if all(column in columns for column in required):
            return Table(columns, rows[position + 1 :])
    return None


def _rows(raw: Iterable[tuple[int, list[str]]], path: Path, verbatim: bool) -> list[Row]:
    # Most cells repeat an earlier one, and can share its work and its memory.
    cell_text = lru_cache(maxsize=1 << 16)(_unguarded if verbatim else _cell_text)
    rows = []
    for line, cells in raw:
        if len(cells) > limits.TABLE_COLUMNS:
            raise InputError(f"has more than the limit of {limits.TABLE_COLUMNS:,} columns", path, line)
        row = Row(line, list(map(cell_text, cells)))
        if any(map(str.strip, row.cells)):
            rows.append(row)
    return rows


def _cell_text(cell: str) -> str:
    plain = cell if cell.isascii() else unicodedata.normalize("NFC", cell).translate(PLAIN_LETTERS)
    return _unguarded(plain.strip())


def _unguarded(text: str) -> str:
    if ";'" in text:
        text = re.sub(f"{AFTER_SEMICOLON.pattern}'", ";", text)
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _text_rows(path: Path, verbatim: bool) -> list[Row]:
    text = read_text(path, TABLE, composed=False)
    delimiter = _delimiter(text)
    if text.count(delimiter) > limits.TABLE_CELLS:
        raise InputError(limits.TOO_MANY_CELLS, path)
    if delimiter == "\t" and _has_literal_quotes(text):
        return _rows(enumerate((line.split("\t") for line in text.split("\n")), 1), path, verbatim)
    return _rows(_records(text, delimiter, path, verbatim), path, verbatim)


def _records(text: str, delimiter: str, path: Path, verbatim: bool) -> Iterator[tuple[int, list[str]]]:
    padded = delimiter != "\t" or not verbatim
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=padded, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = (
            "a cell that is too long" if "limit" in str(error) else "a quotation mark that is out of place"
        )
        raise InputError(f"has {cause} ({error})", path, line) from error


def _has_literal_quotes(text: str) -> bool:
    """Scripts write TSV unquoted, so a sentence may open with a quotation mark that its cell never closes."""
    if '"' not in text:
        return False
    lines = [line for line in text.split("\n") if line.strip()]
    cells = (cell for line in lines if '"' in line for cell in line.split("\t"))
    return len({line.count("\t") for line in lines}) == 1 and any(
        cell.startswith('"') and not _QUOTED.fullmatch(cell) for cell in cells
    )


def _delimiter(text: str) -> str:
    """A tab if most rows have one. Else what gives most rows one width: cells often hold the other mark."""
    sample = list(islice((line for line in io.StringIO(text[:100_000]) if line.strip()), _SAMPLE_ROWS))
    widths = {
        mark: Counter(len(cells) for cells in csv.reader(sample, delimiter=mark) if len(cells) > 1)
        for mark in "\t;,"
    }
    if 2 * widths["\t"].total() >= len(sample):
        return "\t"
    return max(widths, key=lambda mark: max(widths[mark].values(), default=0))


def _workbook_rows(path: Path, verbatim: bool) -> list[Row]:
    """The fullest visible sheet: the others are covers and notes, unless they could be the table too."""
    sheets = _sheets(path, verbatim)
    fullness = {name: sum(len(row.cells) - 1 for row in rows) for name, rows in sheets.items() if rows}
    if not fullness:
        return []
    name = max(fullness, key=lambda name: (fullness[name], len(sheets[name])))
    for other in fullness:
        if other != name and (2 * fullness[other] > fullness[name] or sheets[other][0] == sheets[name][0]):
            raise InputError(
                f"has tables on the sheets “{name}” and “{other}”; keep one, or save it as CSV", path
            )
    return sheets[name]


def _sheets(path: Path, verbatim: bool) -> dict[str, list[Row]]:
    import openpyxl  # A quarter of a second, which text tables need not pay.

    with open_bytes(path, limits.TABLE_BYTES) as stream:
        try:
            survey_workbook(zipfile.ZipFile(stream), path)
            sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets
            return {
                sheet.title: _rows(_sheet_cells(sheet, path), path, verbatim)
                for sheet in sheets
                if sheet.sheet_state == "visible"
            }
        except InputError:
            raise
        except Exception as error:  # openpyxl has no error of its own for a damaged workbook.
            raise InputError("is not an Excel workbook; save it as XLSX or CSV", path) from error


def _sheet_cells(sheet: Any, path: Path) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state too small a size, and the rest would go unread.
    seen = 0
    for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        # A cell or a row can name any place, and those before it are filled in.
        seen += len(cells)
        if seen > limits.TABLE_CELLS or line > limits.TABLE_ROWS:
            raise InputError(
                limits.TOO_MANY_CELLS if seen > limits.TABLE_CELLS else limits.TOO_MANY_ROWS, path, line
            )
        texts = ["" if cell is None else str(cell) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        yield line, texts
