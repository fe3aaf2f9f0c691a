"""Rows out as CSV, TSV, JSON or XLSX, in flat memory. Users' text stays text in a spreadsheet."""

import csv
import io
import json
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lexapp.errors import InputError
from lexapp.files.store import new_path
from lexapp.files.tables import AFTER_SEMICOLON, FORMULA

Rows = Iterable[Sequence[Any]]
# Looked up first, which spares most cells the pattern.
_RISKY_STARTS = frozenset("'=+-@\t\r\n")
_BREAKS = str.maketrans("\t\r\n", "   ")
_BATCH_ROWS, _TABLE_ROWS = 2_000, 50_000
_SHEET_ROWS, _SHEET_BYTES = 1_048_576, 1 << 30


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


@dataclass(frozen=True)
class _TableRows:
    table: pa.Table

    def __iter__(self) -> Iterator[Sequence[Any]]:
        """A batch at a time, since Python's objects take many times the room of Arrow's."""
        for batch in self.table.to_batches(_BATCH_ROWS):
            yield from zip(*map(_values, batch.columns), strict=True)


def rows_of(table: pa.Table) -> Rows:
    return _TableRows(table)


def _values(column: pa.Array) -> list[Any]:
    is_number = pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
    return column.to_numpy().tolist() if is_number and not column.null_count else column.to_pylist()


def _batches(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH_ROWS)):
        yield batch


def _delimited(delimiter: str, start: bytes, header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    yield start
    if isinstance(rows, _TableRows):
        batches = _table_lines(delimiter, rows.table)
    else:
        batches = (_lines(delimiter, zip(*batch, strict=True)) for batch in _batches(rows))
    for lines in chain([_lines(delimiter, zip(header))], batches):
        yield "\n".join([*lines, ""]).encode()


def _lines(delimiter: str, columns: Iterable[Sequence[Any]]) -> list[str]:
    lines: list[str] = []
    # The writer quotes a CR only if its own line end has one, so that end is taken off afterwards.
    writer = csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter, lineterminator="\r\n")
    writer.writerows(zip(*map(_guarded, columns), strict=True))
    return [line[:-2] for line in lines]


def _table_lines(delimiter: str, table: pa.Table) -> Iterator[list[str]]:
    """Most columns have few distinct values, so each of those is written once."""

    def written(column: pa.ChunkedArray) -> pa.Array:
        coded = column.combine_chunks().dictionary_encode("encode")
        # Beside another cell, since an empty one would be quoted on a line of its own.
        lines = _lines(delimiter, [_values(coded.dictionary), [""] * len(coded.dictionary)])
        return pc.utf8_slice_codeunits(pa.array(lines, pa.string()), 0, -1).take(coded.indices)

    for start in range(0, len(table), _TABLE_ROWS):
        columns = map(written, table.slice(start, _TABLE_ROWS).columns)
        yield pc.binary_join_element_wise(*columns, delimiter).to_pylist()


def _literal(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """For cells that offsets point into, so that no character may be added."""
    for row in chain([header], rows):
        yield ("\t".join(str(cell).translate(_BREAKS) for cell in row) + "\n").encode()


def _guarded(column: Sequence[Any]) -> Sequence[Any]:
    texts = [cell for cell in set(column) if isinstance(cell, str)]
    guarded = {cell: _inert(cell) for cell in texts if cell[:1] in _RISKY_STARTS or ";" in cell}
    return list(map(guarded.get, column, column)) if guarded else column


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

    # Temporary files spare the memory, but a download must not fail for a full disk.
    has_room = shutil.disk_usage(tempfile.gettempdir()).free > _SHEET_BYTES
    options = {"constant_memory": has_room, "in_memory": not has_room}
    options |= {"strings_to_formulas": False, "strings_to_urls": False}
    with tempfile.TemporaryFile() if has_room else io.BytesIO() as stream:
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
