"""A table as LaTeX, in which users' text stays text."""

from collections.abc import Iterator
from itertools import groupby

from evaluation.reports.exhibits import Column, Row, Table
from lexapp.files.latex import escape

# With more rows than this, a line of intervals under each would overrun the page.
_TALL = 18


def latex(table: Table, label: str) -> str:
    columns = [column for column in table.columns if column.in_print]
    alignments = "".join(r"p{0.35\linewidth}" if column.prose else "r" for column in columns)
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}",
        r"\begin{table*}",
        r"\centering",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{l{alignments}}}",
        r"\toprule",
        *_group_headings(columns),
        _line([escape(table.heading), *(escape(column.title) for column in columns)]),
        r"\midrule",
        *(line for row in table.rows for line in _row(row, columns, len(table.rows) > _TALL)),
        r"\bottomrule",
        r"\end{tabular}}",
        rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {escape(_notes(table))}}}",
        rf"\caption{{{escape(f'{table.title}. {table.scope}')}}}",
        rf"\label{{tab:{label}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _notes(table: Table) -> str:
    unavailable = (f"{row.title} is unavailable: {row.unavailable}" for row in table.rows if row.unavailable)
    return " ".join(filter(None, [table.finding, *table.all_notes, *unavailable]))


def _line(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _group_headings(columns: list[Column]) -> Iterator[str]:
    cells, rules, first = [""], "", 2
    for title, members in groupby(columns, lambda column: column.group):
        width = len(list(members))
        cells.append(rf"\multicolumn{{{width}}}{{c}}{{{escape(title)}}}")
        if title:
            rules += rf"\cmidrule(l){{{first}-{first + width - 1}}}"
        first += width
    if rules:
        yield _line(cells)
        yield rules


def _row(row: Row, columns: list[Column], one_line: bool) -> Iterator[str]:
    cells = [(column, row.values.get(column.id)) for column in columns]
    texts = [escape(column.text(value)) or "--" for column, value in cells]
    spans = (column.interval(value) for column, value in cells)
    intervals = [span and rf"{{\scriptsize {escape(span)}}}" for span in spans]
    if one_line or not any(intervals):
        yield _line(
            [escape(row.title), *(" ".join(pair).strip() for pair in zip(texts, intervals, strict=True))]
        )
    else:
        yield _line([escape(row.title), *texts])
        yield _line(["", *intervals])
