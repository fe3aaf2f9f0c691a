"""Frames, lexical units and annotated sentences in the XML of a Berkeley FrameNet release."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lexapp.errors import InputError
from lexapp.files.xml import Element, attribute, content
from lexapp.lexicons.parts_of_speech import framenet_pos, split_unit_name
from lexapp.lexicons.xml_files import XmlFile

_EXAMPLE = re.compile(r"<ex>(.*?)</ex>", re.DOTALL)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
# A few lexemes carry a note on their sense: `practice_((mass))`, `talk_(to)`.
_SENSE_NOTE = re.compile(r"_?\(\(.*|_.*")


class Unit(NamedTuple):
    """A lexical unit: a word in one frame."""

    name: str
    """As FrameNet prints it: `keep (from).v`."""
    pos: str
    lexemes: tuple[str, ...]
    head: int
    """The lexeme that inflects."""
    breaks: tuple[bool, ...]
    """For each lexeme, whether other words can stand before it: *give it up*."""
    definition: str
    id: str

    @property
    def lemma(self) -> str:
        return " ".join(self.lexemes)


@dataclass(frozen=True)
class Frame:
    name: str
    id: str
    definition: str
    examples: list[str]
    core_elements: dict[str, str]
    units: list[Unit]
    relations: dict[str, list[str]]
    """Related frames, under FrameNet's names for the relations: `Inherits from`, `Is Used by`."""


class Example(NamedTuple):
    """An annotated use of a unit. `start` and `end` slice its first word out of `text`."""

    unit_id: str
    text: str
    start: int
    end: int
    document: str
    """The full text that it comes from; empty for a sentence that a lexicographer picked."""


def read_frame(element: Element, file: XmlFile) -> Frame:
    name = attribute(element, "name")
    if not name:
        raise InputError("has a frame without a name", file.path, line_of(element))
    markup = _definition(element)
    return Frame(
        name,
        attribute(element, "ID"),
        _plain(_EXAMPLE.sub(" ", markup)),
        [example for example in map(_plain, _EXAMPLE.findall(markup)) if example],
        {
            attribute(role, "name"): _plain(_EXAMPLE.sub(" ", _definition(role)))
            for role in element.findall("{*}FE")
            if role.get("coreType", "").startswith("Core")
        },
        [_unit(unit) for unit in element.findall("{*}lexUnit") if not is_withdrawn(unit)],
        {
            attribute(relation, "type"): [content(related).strip() for related in relation]
            for relation in element.findall("{*}frameRelation")
            if len(relation)
        },
    )


def is_withdrawn(unit: Element) -> bool:
    return unit.get("status") == "Problem" or unit.get("inhib_in_lexicon") == "true"


def line_of(element: Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]


def ordered_lexemes(unit: Element) -> list[Element]:
    return sorted(unit.findall("{*}lexeme"), key=lambda lexeme: lexeme.get("order", "").zfill(4))


def read_examples(file: XmlFile, unit_id: str = "") -> Iterator[Example]:
    """From a full text or, given `unit_id`, from that unit's own file."""
    for sentence in file.elements("sentence"):
        # Offsets count the characters as they stand in the file, so the text is not normalised.
        text = sentence.findtext("{*}text") or ""
        for layer in sentence.iterfind("{*}annotationSet/{*}layer[@name='Target']"):
            offsets = [(label.get("start", ""), label.get("end", "")) for label in layer]
            spans = [(int(start), int(end) + 1) for start, end in offsets if _are_offsets(start, end)]
            annotation = layer.getparent()
            if spans and annotation is not None and min(spans)[0] < min(spans)[1] <= len(text):
                document = "" if unit_id else file.path.stem
                yield Example(unit_id or annotation.get("luID", ""), text, *min(spans), document)


def _are_offsets(*values: str) -> bool:
    return all(value.isdecimal() and len(value) < 9 for value in values)


def _unit(element: Element) -> Unit:
    name = attribute(element, "name")
    lemma, pos = split_unit_name(name)
    lexemes = ordered_lexemes(element)
    words = [_SENSE_NOTE.sub("", attribute(lexeme, "name")) for lexeme in lexemes] or lemma.split()
    heads = [index for index, lexeme in enumerate(lexemes) if lexeme.get("headword") == "true"]
    pos = framenet_pos(attribute(element, "POS")) or pos
    return Unit(
        name,
        pos,
        tuple(words or [""]),
        heads[0] if heads else max(len(words) - 1, 0) * (pos == "n"),
        tuple([lexeme.get("breakBefore") == "true" for lexeme in lexemes] or [False] * max(len(words), 1)),
        _plain(_definition(element)),
        attribute(element, "ID"),
    )


def _definition(element: Element) -> str:
    definition = element.find("{*}definition")
    return "" if definition is None else content(definition)


def _plain(markup: str) -> str:
    return " ".join(html.unescape(_MARKUP.sub("", markup)).replace("\\'", "'").split())
