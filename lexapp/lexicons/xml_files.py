"""The XML files of a folder, a zip or a single file, read in place: nothing is unpacked to disk."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.archives import check_member_count, is_zip, members, open_archive, open_member
from lexapp.files.text import open_bytes, suffix
from lexapp.files.xml import Element, parse_elements


class XmlFile(NamedTuple):
    path: Path
    version: str
    """Changes when the content does."""
    open: Callable[[], AbstractContextManager[IO[bytes]]]

    def elements(self, *names: str) -> Iterator[Element]:
        with self.open() as stream:
            yield from parse_elements(stream, self.path, *names)


def is_collection(path: Path) -> bool:
    return path.is_dir() or is_zip(path)


@contextmanager
def xml_files(path: Path) -> Iterator[list[XmlFile]]:
    """In the order of their names."""
    if not path.exists():
        raise InputError("does not exist", path)
    if path.is_dir():
        names = sorted(islice(_xml_under(path.resolve()), limits.ARCHIVE_MEMBERS + 1))
        check_member_count(len(names), path)
        yield [_on_disk(Path(name)) for name in names]
    elif is_zip(path):
        with open_archive(path) as archive:
            yield [
                XmlFile(name, f"{member.file_size} {member.CRC}", partial(open_member, archive, member, path))
                for name, member in members(archive, path).items()
                if _is_xml(name)
            ]
    else:
        yield [_on_disk(path)]


def _xml_under(folder: Path) -> Iterator[str]:
    """As text, since every command on FrameNet goes through its 15,000 files."""
    for parent, _, names in os.walk(folder):
        wanted = (name for name in names if name[0] != "." and (name.endswith(".xml") or _is_xml(Path(name))))
        yield from filter(os.path.isfile, (f"{parent}{os.sep}{name}" for name in wanted))


def _is_xml(path: Path) -> bool:
    # macOS keeps a `._NAME.xml` beside each file that it zips or copies.
    return suffix(path) == ".xml" and not path.name.startswith(".")


def _on_disk(path: Path) -> XmlFile:
    status = path.stat()
    return XmlFile(path, f"{status.st_size} {status.st_mtime_ns}", partial(open_bytes, path))
