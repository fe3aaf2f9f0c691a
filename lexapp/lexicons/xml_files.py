"""The XML files of a folder, a zip or a single file, read in place: nothing is unpacked to disk."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.text import open_bytes, suffix
from lexapp.files.xml import Element, parse_elements

# Also what zipfile raises for a password, an unknown compression and a damaged name.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


class XmlFile(NamedTuple):
    path: Path
    version: str
    """Changes when the content does."""
    open: Callable[[], AbstractContextManager[IO[bytes]]]

    def elements(self, *names: str) -> Iterator[Element]:
        with self.open() as stream:
            yield from parse_elements(stream, self.path, *names)


def is_collection(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip"


@contextmanager
def xml_files(path: Path) -> Iterator[list[XmlFile]]:
    """In the order of their names."""
    if not path.exists():
        raise InputError("does not exist", path)
    if path.is_dir():
        found = (file for file in path.resolve().rglob("*") if _is_xml(file) and file.is_file())
        paths = sorted(islice(found, limits.ARCHIVE_MEMBERS + 1), key=str)
        _check_count(len(paths), path)
        yield [_on_disk(file) for file in paths]
    elif is_collection(path):
        with _zip_errors(path):
            archive = zipfile.ZipFile(path)
        with archive:
            yield _members(archive, path)
    else:
        yield [_on_disk(path)]


def _is_xml(path: Path) -> bool:
    # macOS keeps a `._NAME.xml` beside each file that it zips or copies.
    return suffix(path) == ".xml" and not path.name.startswith(".")


def _on_disk(path: Path) -> XmlFile:
    status = path.stat()
    return XmlFile(path, f"{status.st_size} {status.st_mtime_ns}", partial(open_bytes, path))


def _members(archive: zipfile.ZipFile, path: Path) -> list[XmlFile]:
    members = sorted(archive.infolist(), key=lambda member: member.filename)
    _check_count(len(members), path)
    # zipfile never reads past a member's declared size, so these sizes can be trusted.
    sizes = [member.file_size for member in members]
    if sum(sizes) > limits.ARCHIVE_BYTES or max(sizes, default=0) > limits.TEXT_BYTES:
        whole, one = limits.ARCHIVE_BYTES // limits.MIB, limits.TEXT_BYTES // limits.MIB
        raise InputError(f"unpacks to more than the limit of {whole} MB, or {one} MB a file", path)
    return [
        XmlFile(name, f"{member.file_size} {member.CRC}", partial(_open_member, archive, member, path))
        for member in members
        if _is_xml(name := Path(member.filename.replace("\\", "/")))
    ]


def _check_count(count: int, path: Path) -> None:
    if count > limits.ARCHIVE_MEMBERS:
        raise InputError(f"holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files", path)


@contextmanager
def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> Iterator[IO[bytes]]:
    with _zip_errors(path), archive.open(member) as stream:
        yield stream


@contextmanager
def _zip_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except _ZIP_ERRORS as error:
        raise InputError("is not a zip file, or is damaged or locked with a password", path) from error
