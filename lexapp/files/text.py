"""The one place where a user's file becomes bytes, and bytes become text."""

import bz2
import gzip
import logging
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from bs4.dammit import UnicodeDammit

from lexapp.errors import InputError
from lexapp.files import limits

# It warns of an empty file, which the readers report better.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

_OPENING_BYTES = 1 << 16
_UNPACKERS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".dz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}


def suffix(path: Path) -> str:
    """The ending that tells the format: `.conllu` for `A.CONLLU.gz`."""
    packed = path.suffix.lower() in _UNPACKERS
    return (Path(path.stem) if packed else path).suffix.lower()


@contextmanager
def open_bytes(path: Path, limit: int = limits.TEXT_BYTES) -> Iterator[IO[bytes]]:
    """The file's content, unpacked. Its size is checked first, without holding it in memory."""
    try:
        with _UNPACKERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            stream.seek(limit)
            if stream.read(1):
                raise InputError(f"is larger than the limit of {limit // limits.MIB} MB; split it", path)
            stream.seek(0)
            yield stream
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}", path) from error


def decode(content: bytes) -> str:
    """A byte-order mark decides; without one, UTF-8, and else Windows-1252, which covers Latin-1."""
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""


def read_opening(path: Path) -> str:
    """Enough to tell the format by. It may stop in mid-character, so rely on its ASCII only."""
    with open_bytes(path) as stream:
        return decode(stream.read(_OPENING_BYTES))


def read_text(path: Path, limit: int = limits.TEXT_BYTES) -> str:
    """The text with composed accents and LF line ends."""
    with open_bytes(path, limit) as stream:
        text = decode(stream.read())
    if "\0" in text:
        raise InputError(
            "is not a text file; save it as UTF-8", path, text.count("\n", 0, text.index("\0")) + 1
        )
    # In a file that has LF, a lone CR is no line end: it would shift one side of a parallel corpus.
    text = text.replace("\r\n", "\n").replace("\r", " ") if "\n" in text else text.replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def read_lines(path: Path, limit: int = limits.TEXT_BYTES) -> list[str]:
    """Every line, empty ones too. Unicode's other line separators do not end a line."""
    lines = read_text(path, limit).split("\n")
    if not lines[-1]:
        lines.pop()
    return lines
