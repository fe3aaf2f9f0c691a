"""Lexicons of any language in Berkeley FrameNet's XML."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO
from urllib.parse import quote
from xml.sax.saxutils import escape

from lxml import etree

from lexapp.files.xml import Element, attribute
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.framenet_xml import Frame, ordered_lexemes
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.parts_of_speech import framenet_pos, split_unit_name, unit_name

NAMESPACE = "http://framenet.icsi.berkeley.edu"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# NLTK's reader opens these whatever it is asked for.
_EMPTY_FILES = {
    "frRelation.xml": "frameRelations",
    "semTypes.xml": "semTypes",
    "fulltextIndex.xml": "fulltextIndex",
}


def unit_entry(unit: Element, frame: str) -> Entry:
    """From a `lexUnit` or an index's `lu`. A name with brackets, `keep (from).v`, gives way to the lexemes."""
    name, tag = attribute(unit, "name"), unit.get("POS")
    lemma, pos = (
        split_unit_name(name)
        if tag is None
        else (name.removesuffix(f".{tag.lower()}" * bool(tag)), framenet_pos(tag))
    )
    if "(" in lemma or "[" in lemma:
        lexemes = " ".join(attribute(lexeme, "name") for lexeme in ordered_lexemes(unit))
        lemma = lexemes or re.sub(r"\(.*?\)|\[.*?\]", "", lemma).strip()
    return Entry(frame, lemma, pos)


def write_berkeley(entries: Iterable[Entry], framenet: FrameNet | None, stream: IO[bytes]) -> None:
    """A zip laid out as a FrameNet release. `framenet` lends its frames' numbers, definitions and core roles."""
    with zipfile.ZipFile(stream, "w") as archive:
        for name, root in _documents(entries, framenet.frames if framenet else {}):
            content = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
            # A ZipInfo has a fixed date, so equal lexicons give equal files.
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def _documents(entries: Iterable[Entry], known: dict[str, Frame]) -> Iterator[tuple[str, Element]]:
    by_frame = defaultdict(list)
    for entry in sorted(set(entries)):
        by_frame[entry.frame].append(entry)
    numbers = {name: frame.id for name, frame in known.items() if frame.id.isdecimal()}
    new_numbers = map(str, count(max(map(int, numbers.values()), default=0) + 1))
    unit_numbers, role_numbers = map(str, count(1)), map(str, count(1))
    frame_index, unit_index = _element(None, "frameIndex"), _element(None, "luIndex")
    for name, members in by_frame.items():
        number = numbers.get(name) or next(new_numbers)
        _element(frame_index, "frame", ID=number, name=name)
        root = _element(None, "frame", ID=number, name=name)
        _define(root, known[name].definition if name in known else "")
        for role, definition in known[name].core_elements.items() if name in known else ():
            _define(
                _element(root, "FE", ID=next(role_numbers), name=role, abbrev="", coreType="Core"), definition
            )
        for _, lemma, pos in members:
            unit = {
                "ID": next(unit_numbers),
                "name": unit_name(lemma, pos),
                "POS": pos.upper(),
                "status": "Created",
            }
            of_frame = {"frameID": number, "frameName": name}
            _element(unit_index, "lu", **unit, **of_frame, hasAnnotation="false")
            _describe(_element(root, "lexUnit", **unit), lemma, pos)
            own = _describe(_element(None, "lexUnit", **unit, frame=name, frameID=number), lemma, pos)
            yield f"lu/lu{unit['ID']}.xml", own
        yield f"frame/{quote(name, safe='').replace('.', '%2E', name.startswith('.'))}.xml", root
    yield "frameIndex.xml", frame_index
    yield "luIndex.xml", unit_index
    for file, tag in _EMPTY_FILES.items():
        yield file, _element(None, tag)


def _describe(unit: Element, lemma: str, pos: str) -> Element:
    _define(unit, "")
    _element(unit, "sentenceCount", annotated="0", total="0")
    for order, lexeme in enumerate(lemma.split(" "), 1):
        _element(unit, "lexeme", order=str(order), POS=pos.upper(), name=lexeme)
    return unit


def _define(parent: Element, definition: str) -> None:
    """A definition is markup inside XML, so its text is escaped twice."""
    _element(parent, "definition").text = f"<def-root>{escape(definition)}</def-root>"


def _element(parent: Element | None, tag: str, **attributes: str) -> Element:
    safe = {name: _NOT_IN_XML.sub("\ufffd", value) for name, value in attributes.items()}
    if parent is None:
        return etree.Element(f"{{{NAMESPACE}}}{tag}", safe, {None: NAMESPACE})  # type: ignore[dict-item]
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", safe)
