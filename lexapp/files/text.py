"""The one place where a user's file becomes bytes, and bytes become text."""

import bz2
import gzip
import logging
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from bs4.dammit import UnicodeDammit

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.archives import archive_around, open_inside
from lexapp.files.survey import TEXT, Bounds, survey_text, too_large

# It warns of an empty file, which the readers report better.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

PLAIN_LETTERS = str.maketrans(
    dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
"""Drops the invisible marks and splits the ligatures that come along from web pages and PDFs."""

_OPENING_BYTES = 1 << 16
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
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
    with _unpacked(path) as stream:
        stream.seek(limit)
        if stream.read(1):
            raise too_large(path, limit)
        stream.seek(0)
        yield stream


@contextmanager
def _unpacked(path: Path) -> Iterator[IO[bytes]]:
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(open_inside(path) if archive_around(path) else path.open("rb"))
            if unpacker := _UNPACKERS.get(path.suffix.lower()):
                stream = stack.enter_context(unpacker(stream))
            yield stream
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}", path) from error


def decode(content: bytes) -> str:
    """A byte-order mark decides; without one, UTF-8, and else Windows-1252, which covers Latin-1."""
    return UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""


def read_opening(path: Path) -> str:
    """Enough to tell the format by. It may stop in mid-character, so rely on its ASCII only."""
    with _unpacked(path) as stream:
        return decode(stream.read(_OPENING_BYTES))


def read_text(path: Path, bounds: Bounds = TEXT, composed: bool = True) -> str:
    """The text with LF line ends and, as a rule, composed accents."""
    with _unpacked(path) as stream:
        survey_text(stream, path, bounds)
        stream.seek(0)
        text = _in_one_encoding(stream.read(), path)
    # In a file that has LF, a lone CR is no line end: it would shift one side of a parallel corpus.
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", " ") if "\n" in text else text.replace("\r", "\n")
    return unicodedata.normalize("NFC", text) if composed else text


def read_lines(path: Path, bounds: Bounds = TEXT) -> list[str]:
    """Every line, empty ones too. Unicode's other line separators do not end a line."""
    lines = read_text(path, bounds).split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def _in_one_encoding(content: bytes, path: Path) -> str:
    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    # Bytes are searched many times as fast, and only UTF-16 has zeros that are no fault.
    if b"\0" in content and "\0" in text:
        raise InputError(
            "is not a text file; save it as UTF-8", path, text.count("\n", 0, text.index("\0")) + 1
        )
    if decoded.original_encoding in _ENCODINGS[1:]:
        _refuse_mixture(content, path)
    return text


def _refuse_mixture(content: bytes, path: Path) -> None:
    """A stray line must not decide how all the others are read."""
    from ftfy.badness import is_bad  # Files in UTF-8 need not wait for it.

    lines = {number: line for number, line in enumerate(content.splitlines(), 1) if not line.isascii()}
    utf_8 = {number for number, line in lines.items() if line.decode(errors="ignore").encode() == line}
    others = lines.keys() - utf_8
    # `Spaß…` in Windows-1252 is valid UTF-8 by chance, so a few such lines count only if they look garbled.
    if len(utf_8) >= len(others) or any(is_bad(lines[number].decode("sloppy-cp1252")) for number in utf_8):
        raise InputError(
            f"is in another encoding than line {min(utf_8):,}, which is UTF-8; save all lines as UTF-8",
            path,
            min(others),
        )
