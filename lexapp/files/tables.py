"""Tables as people save them: CSV, TSV and XLSX, all cells as text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.text import open_bytes, read_text, suffix

HEADER_ROWS = 20
_SAMPLE_ROWS = 200
# A spreadsheet runs a cell that starts so; exports put an apostrophe in front, and imports take it off.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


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


def fold(name: str) -> str:
    """A header or label without its letter case and spacing: ` Part_of Speech` is `part of speech`."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


def read_rows(path: Path) -> list[Row]:
    """The rows that hold anything, with their cells trimmed."""
    raw = _sheet_rows(path) if suffix(path) == ".xlsx" else _text_rows(path)
    rows = (Row(line, [_cell_text(cell) for cell in cells]) for line, cells in raw)
    return [row for row in rows if any(row.cells)]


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


def _cell_text(cell: str) -> str:
    text = cell.strip()
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _text_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    text = read_text(path, limits.TABLE_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=_delimiter(text), strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"has a quotation mark that is out of place ({error})", path, line) from error


def _delimiter(text: str) -> str:
    """The first of tab, semicolon and comma that splits most rows: cells often hold commas themselves."""
    sample = list(islice((line for line in io.StringIO(text[:100_000]) if line.strip()), _SAMPLE_ROWS))
    split_rows = Counter(
        {mark: sum(len(cells) > 1 for cells in csv.reader(sample, delimiter=mark)) for mark in "\t;,"}
    )
    return next(
        (mark for mark in "\t;" if 2 * split_rows[mark] >= len(sample)), split_rows.most_common(1)[0][0]
    )


def _sheet_rows(path: Path) -> Iterable[tuple[int, list[str]]]:
    import openpyxl  # A quarter of a second, which text tables need not pay.

    with open_bytes(path, limits.TABLE_BYTES) as stream:
        try:
            if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > limits.TABLE_BYTES:
                raise InputError(f"unpacks to more than {limits.TABLE_BYTES // limits.MIB} MB", path)
            sheet = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets[0]
            return [
                (line, ["" if cell is None else unicodedata.normalize("NFC", str(cell)) for cell in cells])
                for line, cells in enumerate(sheet.iter_rows(values_only=True), 1)
            ]
        except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
            raise InputError("is not an Excel workbook; save it as XLSX or CSV", path) from error
