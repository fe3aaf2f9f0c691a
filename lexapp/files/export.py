"""Rows out as CSV, TSV, JSON or XLSX, in flat memory. Users' text stays text in a spreadsheet."""

import csv
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import pyarrow as pa

from lexapp.errors import InputError
from lexapp.files.store import new_path
from lexapp.files.tables import AFTER_SEMICOLON, FORMULA

Rows = Iterable[Sequence[Any]]
# Looked up first, which spares most cells the pattern.
_RISKY_STARTS = frozenset("'=+-@\t\r\n")
_BREAKS = str.maketrans("\t\r\n", "   ")
_BATCH_ROWS = 2_000
_SHEET_ROWS = 1_048_576


class TableFormat(NamedTuple):
    media_type: str
    chunks: Callable[[Sequence[str], Rows], Iterator[bytes]]


def write_table(path: Path, header: Sequence[str], rows: Rows, verbatim: bool = False) -> None:
    """In the format that the file's ending names, and else as TSV. A `verbatim` TSV has no quoting and no guards."""
    table_format = TABLE_FORMATS.get(path.suffix.lower().removeprefix("."), TABLE_FORMATS["tsv"])
    chunks = _literal if verbatim and table_format is TABLE_FORMATS["tsv"] else table_format.chunks
    # An earlier file survives a failure. A device, such as /dev/stdout, cannot be replaced.
    is_device = path.exists() and not path.is_file()
    with nullcontext(path) if is_device else new_path(path.resolve()) as target, target.open("wb") as stream:
        stream.writelines(chunks(header, rows))


def rows_of(table: pa.Table) -> Rows:
    """A batch at a time, since Python's objects take many times the room of Arrow's."""
    for batch in table.to_batches(_BATCH_ROWS):
        yield from zip(*batch.to_pydict().values(), strict=True)


def _batches(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH_ROWS)):
        yield batch


def _delimited(delimiter: str, start: bytes, header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    yield start
    for batch in _batches(chain([header], rows)):
        lines: list[str] = []
        # The writer quotes a CR only if its own line end has one, so that end is replaced afterwards.
        csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter, lineterminator="\r\n").writerows(
            [
                _inert(cell) if isinstance(cell, str) and (cell[:1] in _RISKY_STARTS or ";" in cell) else cell
                for cell in row
            ]
            for row in batch
        )
        yield "".join([f"{line[:-2]}\n" for line in lines]).encode()


def _literal(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """For cells that offsets point into, so that no character may be added."""
    for row in chain([header], rows):
        yield ("\t".join(str(cell).translate(_BREAKS) for cell in row) + "\n").encode()


def _inert(cell: str) -> str:
    return "'" * bool(FORMULA.match(cell)) + AFTER_SEMICOLON.sub(";'", cell)


def _json(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    yield b"["
    for number, batch in enumerate(_batches(rows)):
        records = (json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in batch)
        yield ((",\n" if number else "\n") + ",\n".join(records)).encode()
    yield b"\n]\n"


def _xlsx(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    import xlsxwriter  # Slow to import, and most commands write text.

    options = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with tempfile.TemporaryFile() as stream:
        with xlsxwriter.Workbook(stream, options) as workbook:
            sheet = workbook.add_worksheet()
            # xlsxwriter takes {=…} for an array formula whatever the options say.
            sheet.add_write_handler(str, lambda sheet, *place_and_text: sheet.write_string(*place_and_text))
            for number, row in enumerate(chain([header], rows)):
                if number == _SHEET_ROWS:
                    raise InputError("There are more rows than an Excel sheet holds; choose CSV.")
                sheet.write_row(number, 0, row)
        stream.seek(0)
        yield from iter(partial(stream.read, 1 << 16), b"")


TABLE_FORMATS = {
    # Without the byte-order mark, Excel opens a CSV file as Windows-1252.
    "csv": TableFormat("text/csv; charset=utf-8", partial(_delimited, ",", b"\xef\xbb\xbf")),
    "tsv": TableFormat("text/tab-separated-values; charset=utf-8", partial(_delimited, "\t", b"")),
    "xlsx": TableFormat("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _xlsx),
    "json": TableFormat("application/json", _json),
}
