"""Files that hold both languages: TMX, `a ||| b`, and two columns."""

import re
from pathlib import Path

from lexapp.corpus.formats.detection import MARKUP
from lexapp.errors import InputError
from lexapp.files.tables import fold, is_workbook, read_rows
from lexapp.files.text import read_lines, suffix
from lexapp.files.xml import Element, content, read_elements
from lexapp.languages import shortest_code

Columns = tuple[list[str], list[str]]

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the formatting codes of the translated document.
_CODES = [f"{{*}}{name}" for name in ("bpt", "ept", "it", "ph", "ut")]
_ENGLISH_HEADINGS = {"en", "eng", "english", "source", "src", "anglais", "englisch"}
_HEADER_ROWS = 5
_MOST_CELLS = 100
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def read_tmx(path: Path, language: str) -> Columns:
    """English and the other language. A unit that lacks one of them has an empty sentence there."""
    source, target = [], []
    seen: set[str] = set()
    for unit in read_elements(path, "tu"):
        segments: dict[str, str] = {}
        for variant in unit.iterfind("{*}tuv"):
            code = shortest_code(variant.get(_LANGUAGE) or variant.get("lang") or "")
            segments.setdefault(code, " ".join(map(_segment_text, variant.iterfind("{*}seg"))))
        seen.update(segments)
        source.append(segments.get("en", ""))
        target.append(segments.get(language, ""))
    for code in ("en", language):
        if code not in seen:
            found = ", ".join(sorted(seen)[:30]) or "none"
            raise InputError(f"has no text in the language {code!r}; its languages are: {found}", path)
    return source, target


def _segment_text(segment: Element) -> str:
    for code in list(segment.iter(*_CODES)):
        code.clear(keep_tail=True)  # type: ignore[call-arg]
    return " ".join(content(segment).split())


def read_columns(path: Path) -> tuple[str, Columns]:
    """The format's name, and the columns in the file's order, from under the header if there is one."""
    if is_workbook(path):
        # A row ends at its last filled cell, and the translation may be empty.
        name, rows = "table of pairs", [(row.line, [*row.cells, ""]) for row in read_rows(path)]
    elif suffix(path) == ".csv":
        name, rows = "table of pairs", [(row.line, row.cells) for row in read_rows(path)]
    else:
        lines = read_lines(path)
        opening = [line for line in lines[:1000] if line.strip()]
        has_bars = 2 * sum("|||" in line for line in opening) > len(opening)
        name = "pairs divided by |||" if has_bars else "tab-separated pairs"
        rows = [
            (number, line.split("|||" if has_bars else "\t", _MOST_CELLS))
            for number, line in enumerate(lines, 1)
        ]
    rows = rows[next((at + 1 for at, (_, cells) in enumerate(rows[:_HEADER_ROWS]) if _is_header(cells)), 0) :]
    for line, cells in rows:
        if len(cells) == 1 and (not cells[0].strip() or MARKUP.match(cells[0].strip())):
            cells[:] = "", ""
        if len(cells) < 2:
            raise InputError(
                "needs a sentence and its translation, with a tab or ||| between; or give a file for each language",
                path,
                line,
            )
        if "".join(cells[2:]).strip():
            raise InputError(
                "has more than two columns; keep only the sentence and its translation", path, line
            )
    first, second = ([cells[column] for _, cells in rows] for column in (0, 1))
    return name, (_unquoted(first), _unquoted(second))


def _is_header(cells: list[str]) -> bool:
    names = [fold(cell.strip(' "')) for cell in cells if cell.strip()]
    return len(names) == 2 and bool(_ENGLISH_HEADINGS & set(names)) and all(map(str.isalpha, names))


def _unquoted(cells: list[str]) -> list[str]:
    """A spreadsheet wraps every cell that has a quotation mark in two more; a program wraps none."""
    if all(_QUOTED.fullmatch(cell) for cell in cells if '"' in cell):
        return [cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in cells]
    return cells
