"""XML from users: no entity is expanded, nothing is fetched, and libxml2 stops nesting at 256 levels."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lxml import etree

from lexapp.errors import InputError
from lexapp.files.text import open_bytes

Element = etree._Element


def parse_elements(stream: IO[bytes], path: Path, *names: str) -> Iterator[Element]:
    """Each complete element with one of these local names, in any namespace, freed after its turn."""
    events = etree.iterparse(
        stream,
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
    )
    try:
        for count, (_, element) in enumerate(events):
            if count == 0:
                _refuse_entities(element, path)
            yield element
            element.clear(keep_tail=True)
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
