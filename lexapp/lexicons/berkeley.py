"""The units of a lexicon of any language in Berkeley FrameNet's XML."""

import re

from lexapp.files.xml import Element, attribute
from lexapp.lexicons.framenet_xml import ordered_lexemes
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.parts_of_speech import framenet_pos, split_unit_name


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
