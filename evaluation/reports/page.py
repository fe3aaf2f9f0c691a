"""Tables and figures, laid out for a page."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from evaluation.reports.assessment import Assessment
from evaluation.reports.exhibits import Absent, Column, Exhibit, Figure, Row, Table
from lexapp.metrics.estimate import Estimate


class Cell(NamedTuple):
    column: Column
    text: str
    interval: str
    hint: str
    listing_id: str


def shown(exhibits: Mapping[str, Exhibit], assessment: Assessment) -> list[dict[str, Any]]:
    """The page's head gives the common scope and warnings; only a download repeats them."""
    found: list[dict[str, Any]] = []
    advice_given = set()
    for name, exhibit in exhibits.items():
        if isinstance(exhibit, Absent):
            if exhibit.advice not in advice_given:
                found.append({"template": "reports/absent.html", "name": name, "content": exhibit})
            advice_given.add(exhibit.advice)
            continue
        notes = exhibit.notes if isinstance(exhibit, Figure) else exhibit.all_notes
        entry = {
            "template": "reports/figure.html",
            "name": name,
            "content": exhibit,
            "scope": "" if exhibit.scope == assessment.scope else exhibit.scope,
            "notes": [note for note in notes if note not in assessment.warnings],
        }
        found.append(entry | _table(exhibit) if isinstance(exhibit, Table) else entry)
    return found


def _table(table: Table) -> dict[str, Any]:
    groups = [list(members) for _, members in groupby(table.columns, lambda column: column.group)]
    return {
        "template": "reports/table.html",
        "groups": groups if any(column.group for column in table.columns) else [],
        "own_width": sum(not column.published for column in table.columns),
        "rows": [(row, [_cell(row, column) for column in table.columns]) for row in table.rows],
    }


def _cell(row: Row, column: Column) -> Cell:
    value, listing_id = row.values.get(column.id), column.opens or column.id
    hint = (value.reason or f"n = {value.n:,}") if isinstance(value, Estimate) else ""
    opens = listing_id if listing_id in row.listings and value != 0 else ""
    return Cell(column, column.text(value), column.interval(value), hint, opens)
