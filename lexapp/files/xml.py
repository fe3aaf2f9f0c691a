"""XML from users: no entity is expanded, nothing is fetched, and libxml2 stops nesting at 256 levels."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from lxml import etree

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.text import open_bytes

Element = etree._Element


@dataclass
class _Bounded:
    """Counts what the parser takes in since the last record, all of which it holds in memory."""

    stream: IO[bytes]
    path: Path
    size: int = 0
    tags: int = 0

    def read(self, size: int) -> bytes:
        block = self.stream.read(size)
        self.size, self.tags = self.size + len(block), self.tags + block.count(b"<")
        if self.size > limits.LINE_BYTES or self.tags > limits.RECORD_TAGS:
            most = f"{limits.RECORD_TAGS:,} tags or {limits.LINE_BYTES // limits.MIB} MB"
            raise InputError(f"has a sentence or record with more than the limit of {most}", self.path)
        return block


def parse_elements(stream: IO[bytes], path: Path, *names: str) -> Iterator[Element]:
    """Each complete element with one of these local names, in any namespace, freed after its turn."""
    source = _Bounded(stream, path)
    events = etree.iterparse(
        source,
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
    )
    try:
        for count, (_, element) in enumerate(events):
            if count == 0:
                _refuse_entities(element, path)
            if count > limits.TEXT_LINES:
                raise InputError(f"has more than the limit of {limits.TEXT_LINES:,} records; split it", path)
            source.size = source.tags = 0
            yield element
            element.clear(keep_tail=True)
            while element.getprevious() is not None and (parent := element.getparent()) is not None:
                del parent[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"is not well-formed XML: {error.msg}", path, error.lineno or None) from error


def read_elements(path: Path, *names: str) -> Iterator[Element]:
    with open_bytes(path) as stream:
        yield from parse_elements(stream, path, *names)


def attribute(element: Element, name: str) -> str:
    return unicodedata.normalize("NFC", element.get(name, "")).strip()


def content(element: Element) -> str:
    return unicodedata.normalize("NFC", "".join(map(str, element.itertext())))


def _refuse_entities(element: Element, path: Path) -> None:
    definitions = element.getroottree().docinfo.internalDTD
    if definitions is not None and definitions.entities():  # type: ignore[attr-defined]
        raise InputError("declares XML entities, which lexapp does not expand; write them out", path)
