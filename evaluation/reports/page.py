"""Tables and figures, laid out for a page."""

from itertools import groupby
from typing import Any, NamedTuple

from evaluation.reports.exhibits import Absent, Column, Exhibit, Figure, Row, Table
from evaluation.reports.report import Report, Section
from lexapp.metrics.estimate import Estimate


class Cell(NamedTuple):
    column: Column
    text: str
    interval: str
    hint: str
    listing_id: str


def section_parts(report: Report, section: Section, *pair: str) -> list[dict[str, Any]]:
    """A page gives its main scope and each piece of advice once; every download carries its own."""
    parts, main_scope, advice = [], "", set()
    for name in section.exhibits:
        if name in report.slow:
            parts.append({"template": "reports/pending.html", "name": name})
            continue
        exhibit = report.exhibit(name, *pair)
        if isinstance(exhibit, Absent):
            if exhibit.advice not in advice:
                parts.append(part(report, name, exhibit))
            advice.add(exhibit.advice)
        else:
            parts.append(part(report, name, exhibit, main_scope))
            main_scope = main_scope or exhibit.scope
    return parts


def part(report: Report, name: str, exhibit: Exhibit, scope_given: str = "") -> dict[str, Any]:
    common = {"name": name, "content": exhibit}
    if isinstance(exhibit, Absent):
        return {"template": "reports/absent.html", **common}
    notes = exhibit.notes if isinstance(exhibit, Figure) else exhibit.all_notes
    return {
        **common,
        "scope": "" if exhibit.scope == scope_given else exhibit.scope,
        # The warnings stand at the head of the page.
        "notes": [note for note in notes if note not in report.assessment.warnings],
        **(_table(exhibit) if isinstance(exhibit, Table) else {"template": "reports/figure.html"}),
    }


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
