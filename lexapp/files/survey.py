"""Holds a file to the limits while it streams past, so that a few packed kilobytes cannot fill the memory."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import numpy as np

from lexapp.errors import InputError
from lexapp.files import limits

_BLOCK_BYTES = limits.MIB
_MEGABYTES = f"the limit of {limits.LINE_BYTES // limits.MIB} MB"
_EMPTY_LINE = {b"\n": re.compile(rb"\n[\0\r \t]*\n"), b"\r": re.compile(rb"\r[\0 \t]*\r")}
_SHEET_RECORD_END = re.compile(rb"(?:row|si)>")
# No real workbook of the largest size has as many, and openpyxl may keep them all.
_WORKBOOK_TAGS = 32_000_000


@dataclass(frozen=True)
class Bounds:
    size: int = limits.TEXT_BYTES
    lines: int = limits.TEXT_LINES
    long_lines: bool = False
    """A program may write all of a JSON file on one."""
    empty_lines: bool = False
    """They divide its sentences."""


TEXT = Bounds()
TABLE = Bounds(limits.TABLE_BYTES, limits.TABLE_ROWS)


@dataclass
class _Lines:
    """What has passed, if lines end in `end`. It goes by blocks, so it is up to two of them lenient."""

    end: bytes
    count: int = 0
    line_bytes: int = 0
    sentence_bytes: int = 0
    sentence_line: int = 1
    fault: tuple[str, int] | None = None

    def take(self, block: bytes, bounds: Bounds) -> None:
        ends = int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(self.end)))
        self.count += ends
        self.line_bytes = 0 if ends else self.line_bytes + len(block)
        self.sentence_bytes += len(block)
        if not bounds.empty_lines or _EMPTY_LINE[self.end].search(block):
            self.sentence_bytes, self.sentence_line = 0, self.count + 1
        self.fault = self.fault or self._fault(bounds)

    def _fault(self, bounds: Bounds) -> tuple[str, int] | None:
        if self.count > bounds.lines:
            return f"has more than the limit of {bounds.lines:,} lines; split it", bounds.lines + 1
        if self.line_bytes > limits.LINE_BYTES and not bounds.long_lines:
            return f"the line is longer than {_MEGABYTES}; break it up", self.count + 1
        if self.sentence_bytes > limits.LINE_BYTES + _BLOCK_BYTES:
            cause = f"a sentence is longer than {_MEGABYTES}, or {limits.SENTENCE_TOKENS:,} words"
            return f"{cause}; put an empty line after each", self.sentence_line
        return None


def survey_text(stream: IO[bytes], path: Path, bounds: Bounds) -> None:
    by_lf, by_cr, size = _Lines(b"\n"), _Lines(b"\r"), 0
    for block in _blocks(stream):
        if (size := size + len(block)) > bounds.size:
            raise too_large(path, bounds.size)
        by_lf.take(block, bounds)
        # CR ends a line only in a file without LF.
        if not by_lf.count:
            by_cr.take(block, bounds)
        if by_lf.fault and (by_lf.count or by_cr.fault):
            break
    if fault := (by_lf if by_lf.count else by_cr).fault:
        raise InputError(fault[0], path, fault[1])


def survey_workbook(archive: ZipFile, path: Path) -> None:
    """openpyxl holds a whole row in memory, and takes minutes to reach the limit of cells."""
    if sum(member.file_size for member in archive.infolist()) > limits.TABLE_BYTES:
        raise InputError(f"unpacks to more than the limit of {limits.TABLE_BYTES // limits.MIB} MB", path)
    tags = cells = rows = 0
    for member in archive.infolist():
        if not member.filename.lower().endswith((".xml", ".rels")) or "calcChain" in member.filename:
            continue
        with archive.open(member) as stream:
            in_row = 0
            for block in _blocks(stream):
                tags += block.count(b"<")
                cells += sum(map(block.count, (b"<c ", b"<c>", b"<c/")))
                rows += block.count(b"<row")
                in_row = 0 if _SHEET_RECORD_END.search(block) else in_row + len(block)
                if in_row > limits.LINE_BYTES:
                    raise InputError(f"has a row that is longer than {_MEGABYTES}", path)
                if rows > limits.TABLE_ROWS:
                    raise InputError(limits.TOO_MANY_ROWS, path)
                if cells > limits.TABLE_CELLS or tags > _WORKBOOK_TAGS:
                    raise InputError(limits.TOO_MANY_CELLS, path)


def too_large(path: Path, limit: int) -> InputError:
    return InputError(f"is larger than the limit of {limit // limits.MIB} MB; split it", path)


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, _BLOCK_BYTES), b"")
