"""A valency lexicon from any file that lexapp knows, told by its content."""

import re
from dataclasses import replace
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files.tables import read_rows
from lexapp.files.text import read_opening, suffix
from lexapp.lexicons import dicovalence, lexschem
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.notation import REFLEXIVE, format_frame, is_valency_frame, parse_frame, verb_spelling
from lexapp.lexicons.table import read_lexicon_table
from lexapp.lexicons.xml_files import is_collection

_PRONOMINAL = re.compile(r"^(se +|s' *)(?=\w)")


def read_valency_reference(path: Path) -> Lexicon:
    if is_collection(path) or suffix(path) == ".xml":
        raise InputError(
            "is XML, a folder or a zip; a valency lexicon is Dicovalence, LexSchem or a table", path
        )
    return read_native_format(path) or as_valency_lexicon(read_lexicon_table(path), path)


def read_native_format(path: Path) -> Lexicon | None:
    """None unless the file is Dicovalence or LexSchem."""
    opening = read_opening(path).replace("\r", "\n")
    if dicovalence.RECORD_START.search(opening):
        return dicovalence.read_dicovalence(path)
    if lexschem.RECORD_START.search(opening):
        return lexschem.read_lexschem(path)
    return None


def has_valency_frames(lexicon: Lexicon) -> bool:
    return 2 * sum(is_valency_frame(entry.frame) for entry in lexicon.entries) >= len(lexicon.entries)


def as_valency_lexicon(table: Lexicon, path: Path) -> Lexicon:
    """Checks a table's frames and gives each its one spelling."""
    entries = []
    for entry in table.entries:
        try:
            slots = parse_frame(entry.frame)
        except InputError as error:
            raise InputError(error.cause, path, _line_of(entry.frame, path)) from error
        verb, pronominal = _PRONOMINAL.subn("", verb_spelling(entry.lemma))
        if pronominal and REFLEXIVE not in slots:
            slots = (*slots, REFLEXIVE)
        entries.append(Entry(format_frame(slots), verb, "v"))
    return replace(table, entries=list(dict.fromkeys(entries)))


def _line_of(frame: str, path: Path) -> int | None:
    rows = [] if suffix(path) == ".json" else read_rows(path)
    return next((row.line for row in rows if frame in row.cells), None)
