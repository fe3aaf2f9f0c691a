"""A table of uses: a frame, a sentence and the word's place in it, a row each."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.tables import Row, Table, find_header, read_rows
from lexapp.induction.roles.sentences import Use
from lexapp.lexicons.frame_names import DEFAULT_MAPPING, match_frames
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.notation import LETTER

_NEEDED = ("frame", "sentence", "start", "end")


class ListedUses(NamedTuple):
    header: list[str]
    rows: list[list[object]]
    """As they were typed, but with the offsets as numbers, and without an earlier column of roles."""
    lines: list[int]
    uses: list[Use]

    def in_frames_of(self, framenet: FrameNet, path: Path, lenient: bool) -> dict[int, Use]:
        """By row, with FrameNet's own names. Only where `lenient` may some rows be lacking."""
        names = match_frames({use.frame for use in self.uses}, framenet.frames, DEFAULT_MAPPING)
        unknown = [row for row, use in enumerate(self.uses) if use.frame not in names]
        if unknown and not lenient:
            name = self.uses[unknown[0]].frame
            advice = "".join(
                f"; did you mean {each}?" for each in get_close_matches(name[:100], framenet.frames, 1)
            )
            others = f" Rows with an unknown frame: {len(unknown):,}." * (len(unknown) > 1)
            raise InputError(
                f"FrameNet has no frame “{name[:60]}”{advice or '.'}{others} Mend that, or skip such rows",
                path,
                self.lines[unknown[0]],
                option="--skip-unknown",
            )
        return {
            row: use._replace(frame=names[use.frame])
            for row, use in enumerate(self.uses)
            if use.frame in names
        }


def read_uses(path: Path) -> ListedUses:
    rows = read_rows(path, verbatim=True)
    table = find_header(rows, {name: [name] for name in (*_NEEDED, "roles")}, _NEEDED)
    if table is None:
        raise InputError(f"needs a first row that names the columns {', '.join(_NEEDED)}", path)
    if not table.rows:
        raise InputError("has no rows under its header", path)
    header = rows[len(rows) - len(table.rows) - 1].cells
    for row in table.rows:
        if any(cell.strip() for cell in row.cells[len(header) :]):
            raise InputError("has more cells than the header has columns", path, row.line)
    kept = [column for column in range(len(header)) if column != table.columns.get("roles")]
    uses = [_use(table, row, path) for row in table.rows]

    def cells(row: Row, use: Use) -> list[object]:
        offsets = dict(zip((table.columns["start"], table.columns["end"]), use.spans[0], strict=True))
        typed: dict[int, object] = {**dict(enumerate(row.cells)), **offsets}
        return [typed.get(column, "") for column in kept]

    names = [header[column].strip() for column in kept]
    return ListedUses(names, list(map(cells, table.rows, uses)), [row.line for row in table.rows], uses)


def _use(table: Table, row: Row, path: Path) -> Use:
    frame, sentence, *typed = (table.cell(row, name) for name in _NEEDED)
    # A spreadsheet or pandas may have made 12.0 of 12.
    offsets = [each.strip().removesuffix(".0") for each in typed]
    if not all(each.isdecimal() and len(each) < 10 for each in offsets):
        found = " and ".join(f"“{each[:20]}”" for each in typed)
        raise InputError(f"start and end must be whole numbers from 0, not {found}", path, row.line)
    start, end = map(int, offsets)
    if len(sentence) > limits.SENTENCE_CHARACTERS or len(sentence.split()) > limits.SENTENCE_TOKENS:
        raise InputError(limits.SENTENCE_TOO_LONG, path, row.line)
    if max(start, end) > len(sentence):
        cause = f"the span {start}–{end} lies outside its sentence, which has {len(sentence):,} characters"
        raise InputError(cause, path, row.line)
    if not sentence[start:end].replace("_", " ").strip():
        raise InputError(
            f"the span {start}–{end} holds no word; count from 0, and end after the word", path, row.line
        )
    # Part of one word may be meant, as in a compound. Across a space, the offsets have slipped.
    cuts_a_word = any(
        re.fullmatch(LETTER * 2, sentence[max(edge - 1, 0) : edge + 1]) for edge in (start, end)
    )
    if cuts_a_word and " " in sentence[start:end]:
        cause = f"the span is “{sentence[start:end][:60]}”; count every space, and every accent that is stored apart"
        raise InputError(cause, path, row.line)
    return Use(frame.strip(), sentence, [(start, end)])
