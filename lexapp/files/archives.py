"""Zip archives, read in place. A member has the path `corpus.zip/text.en`, and is opened like any file."""

import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexapp.errors import InputError
from lexapp.files import limits

# Also what zipfile raises for a password, an unknown compression and a damaged name.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def write_zip(stream: IO[bytes], files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files:
            # A ZipInfo has a fixed date, so equal contents give equal archives.
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def archive_around(path: Path) -> Path | None:
    return next(filter(is_zip, path.parents), None)


@contextmanager
def open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.exists():
        raise InputError("does not exist", path)
    with _zip_errors(path):
        archive = zipfile.ZipFile(path)
    with archive:
        yield archive


def members(archive: zipfile.ZipFile, path: Path) -> dict[Path, zipfile.ZipInfo]:
    """In the order of their names, and without the hidden files that macOS adds."""
    listed = sorted(archive.infolist(), key=lambda member: member.filename)
    check_member_count(len(listed), path)
    # zipfile never reads past a member's declared size, so these sizes can be trusted.
    sizes = [member.file_size for member in listed]
    if sum(sizes) > limits.ARCHIVE_BYTES or max(sizes, default=0) > limits.TEXT_BYTES:
        whole, one = limits.ARCHIVE_BYTES // limits.MIB, limits.TEXT_BYTES // limits.MIB
        raise InputError(f"unpacks to more than the limit of {whole} MB, or {one} MB a file", path)
    # Joined as text, so that a name which starts with a slash stays inside.
    named = {Path(f"{path}/" + member.filename.replace("\\", "/")): member for member in listed}
    return {
        name: member for name, member in named.items() if not (member.is_dir() or name.name.startswith("."))
    }


def check_member_count(count: int, path: Path) -> None:
    if count > limits.ARCHIVE_MEMBERS:
        raise InputError(f"holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files", path)


@contextmanager
def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> Iterator[IO[bytes]]:
    with _zip_errors(path), archive.open(member) as stream:
        yield stream


@contextmanager
def open_inside(member: Path) -> Iterator[IO[bytes]]:
    path = archive_around(member)
    assert path
    with open_archive(path) as archive:
        if (found := members(archive, path).get(member)) is None:
            raise InputError(f"holds no {member.name}", path)
        with open_member(archive, found, path) as stream:
            yield stream


@contextmanager
def _zip_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except _ZIP_ERRORS as error:
        raise InputError("is not a zip file, or is damaged or locked with a password", path) from error
