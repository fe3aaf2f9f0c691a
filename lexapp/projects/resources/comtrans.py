"""NLTK's `comtrans` package: three lines a pair, the languages in the order of the alphabet, then the links."""

import re
import zlib
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.text import decode


class AlignedLines(NamedTuple):
    source: list[str]
    target: list[str]
    links: list[str]
    """The English position first."""


def read_comtrans(archive: Path, language: str) -> AlignedLines:
    name = f"comtrans/alignment-{'-'.join(sorted(['en', language]))}.txt"
    try:
        with ZipFile(archive) as package, package.open(name) as stream:
            content = stream.read(limits.TABLE_BYTES)
    except (BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, OSError, ValueError) as error:
        raise InputError(f"is damaged or lacks {name}; delete {archive} and fetch again", archive) from error
    lines = [line.strip() for line in decode(content).rstrip().split("\n")]
    if len(lines) % 3 == 2:  # The last pair has no links.
        lines.append("")
    if len(lines) % 3:
        raise InputError(f"{name} does not have three lines for each sentence pair", archive)
    first, second, links = (lines[start::3] for start in range(3))
    if language > "en":
        return AlignedLines(first, second, links)
    return AlignedLines(second, first, [re.sub(r"(\d+)-(\d+)", r"\2-\1", line) for line in links])
