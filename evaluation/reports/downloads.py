"""A table or figure as a file, or as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from evaluation.reports.drawing import MEDIA_TYPES, draw
from evaluation.reports.exhibits import Absent, Column, Exhibit, Figure, Point, Row, Table, Value
from evaluation.reports.latex import latex
from lexapp.errors import InputError
from lexapp.files.export import TABLE_FORMATS
from lexapp.metrics.estimate import DECIMALS, Estimate


class File(NamedTuple):
    media_type: str
    content: bytes


def as_file(exhibit: Exhibit, name: str, ending: str) -> File:
    """A table as `tex`, a figure as `svg` or `pdf`, and the numbers of either in any table format."""
    if isinstance(exhibit, Absent):
        raise InputError(exhibit.advice)
    if ending in TABLE_FORMATS:
        header, *rows = _figure_rows(exhibit) if isinstance(exhibit, Figure) else _table_rows(exhibit)
        table_format = TABLE_FORMATS[ending]
        return File(table_format.media_type, b"".join(table_format.chunks(header, rows)))
    if isinstance(exhibit, Table) and ending == "tex":
        return File("application/x-tex; charset=utf-8", latex(exhibit, name).encode())
    if isinstance(exhibit, Figure) and ending in MEDIA_TYPES:
        return File(MEDIA_TYPES[ending], draw(exhibit, ending))
    raise InputError(f"“{exhibit.title}” cannot be saved as .{ending}.")


def as_json(exhibit: Exhibit) -> dict[str, Any]:
    if isinstance(exhibit, Absent):
        return {"type": "absent", **asdict(exhibit)}
    common = {"title": exhibit.title, "scope": exhibit.scope}
    if isinstance(exhibit, Figure):
        series = [
            {"title": title, "points": [at._asdict() for at in found]} for title, found in exhibit.series
        ]
        return {"type": "figure", **common, "notes": exhibit.notes, "series": series}
    described = ("id", "title", "group", "explanation", "published")
    return {
        "type": "table",
        **common,
        "finding": exhibit.finding,
        "notes": exhibit.all_notes,
        "columns": [{name: getattr(column, name) for name in described} for column in exhibit.columns],
        "rows": [_row_json(row, exhibit.columns) for row in exhibit.rows],
    }


def _row_json(row: Row, columns: list[Column]) -> dict[str, Any]:
    values = {column.id: row.values.get(column.id) for column in columns}
    return {
        "id": row.id,
        "title": row.title,
        "unavailable": row.unavailable,
        "values": {
            name: asdict(each) if isinstance(each, Estimate) else each for name, each in values.items()
        },
        "listings": list(row.listings),
    }


def _figure_rows(figure: Figure) -> Iterator[list[Any]]:
    yield ["series", *Point._fields]
    yield from ([series.title, *point] for series in figure.series for point in series.points)


def _table_rows(table: Table) -> Iterator[list[Any]]:
    """Every row carries the scope and the notes, so that a row that is copied out keeps them."""
    estimated = {
        name for row in table.rows for name, each in row.values.items() if isinstance(each, Estimate)
    }
    header = [table.heading]
    for column in table.columns:
        title = f"{column.group}: {column.title}" if column.group else column.title
        header += [title, *(f"{title} {part}" for part in ("low", "high", "n") if column.id in estimated)]
    yield [*header, "Remark", "Scope"]
    scope = " ".join(filter(None, [table.scope, *table.notes]))
    for row in table.rows:
        cells, remarks = [], [row.unavailable]
        for column in table.columns:
            value = row.values.get(column.id)
            if isinstance(value, Estimate):
                cells += [*(_scaled(column, each) for each in (value.value, value.low, value.high)), value.n]
                remarks.append(f"{column.title}: {value.reason}." if value.reason else "")
            else:
                cells += [_scaled(column, value), *[None] * 3 * (column.id in estimated)]
        yield [row.title, *cells, " ".join(filter(None, remarks)), scope]


def _scaled(column: Column, value: Value) -> Value:
    return round(value * 100, DECIMALS) if column.percent and isinstance(value, float) else value
