"""Reference lexicons of frames: SALSA, ASFALDA, Berkeley's XML or a table, told apart by their content."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.text import suffix
from lexapp.files.xml import Element, attribute
from lexapp.lexicons import salsa
from lexapp.lexicons.berkeley import unit_entry
from lexapp.lexicons.framenet_xml import is_withdrawn, line_of
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.parts_of_speech import framenet_pos, unit_name
from lexapp.lexicons.table import read_lexicon_table
from lexapp.lexicons.valency_references import has_valency_frames, read_native_format
from lexapp.lexicons.xml_files import XmlFile, is_collection, xml_files

_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")
# ASFALDA files a lemma's uses here when they belong to none of its frames.
_OTHER_SENSE = "Other_sense"
_REPAIRED_BYTES = 64 * limits.MIB
_UNIT_INDEX = "Berkeley XML, index of units"


class _Record(NamedTuple):
    format: str
    place: str
    entry: Entry
    withdrawn: bool = False


def read_frame_reference(path: Path) -> Lexicon:
    """From a table, an XML file, or a folder or zip of XML files."""
    if not is_collection(path) and suffix(path) != ".xml":
        table = read_native_format(path) or read_lexicon_table(path)
        if has_valency_frames(table):
            raise InputError(f"is a valency lexicon ({table.format}), not a lexicon of FrameNet frames", path)
        read = _lexicon((_Record(table.format, "", entry) for entry in table.entries), path)
        skipped, other_words = table.skipped + read.skipped, table.other_words + read.other_words
        return replace(read, records=table.records, skipped=skipped, other_words=other_words)
    with xml_files(path) as files:
        # In a release, the frame files list every unit, and the rest is 50 times their size.
        frame_files = [file for file in files if file.path.parent.name == "frame"]
        records = [record for file in frame_files or files for record in _records(file)]
    # An index repeats the lexicon that it comes with; ASFALDA's also holds units never seen in a text.
    return _lexicon([record for record in records if record.format != _UNIT_INDEX] or records, path)


def _lexicon(records: Iterable[_Record], path: Path) -> Lexicon:
    entries, skipped, other_words, formats = [], [], [], []
    for format_name, place, (frame, lemma, pos), withdrawn in records:
        formats.append(format_name)
        name = "" if frame == _OTHER_SENSE else salsa.framenet_name(frame)
        if not lemma:
            skipped.append(f"{place}no lemma")
        elif withdrawn:
            skipped.append(f"{place}{lemma} in {frame} is marked as withdrawn")
        elif not name:
            skipped.append(f"{place}{lemma} is under {frame or 'no name'}, which is no FrameNet frame")
            other_words.append(unit_name(lemma, pos))
        else:
            entries.append(Entry(name, lemma, pos))
    if not entries:
        raise InputError("holds no lexical unit of a frame in SALSA's, ASFALDA's or Berkeley's format", path)
    format_name = " and ".join(dict.fromkeys(formats))
    return Lexicon(list(dict.fromkeys(entries)), format_name, len(formats), skipped, sorted(set(other_words)))


def _records(file: XmlFile) -> Iterator[_Record]:
    def record(format_name: str, element: Element, entry: Entry) -> _Record:
        return _Record(
            format_name, f"{file.path.name}, line {line_of(element)}: ", entry, is_withdrawn(element)
        )

    for element in _repaired(file).elements("s", "lexUnit", "lexunit", "LU", "lu"):
        tag = element.tag.rpartition("}")[2]
        frames = [attribute(frame, "name") for frame in element.iterancestors("{*}frame", "{*}FRAME")]
        frame = frames[0] if frames else attribute(element, "frameName") or attribute(element, "frame")
        if tag == "s":
            yield from (record("SALSA corpus", *found) for found in salsa.sentence_entries(element))
        elif tag == "LU":
            entry = Entry(frame, attribute(element, "lemma"), framenet_pos(attribute(element, "cat")))
            yield record("ASFALDA", element, entry)
        else:
            format_name = {"lexUnit": "Berkeley XML", "lexunit": "SALSA lexicon", "lu": _UNIT_INDEX}[tag]
            yield record(format_name, element, unit_entry(element, frame))


def _repaired(file: XmlFile) -> XmlFile:
    """SALSA's lexicon file has bare ampersands in its examples, which no XML parser accepts."""
    with file.open() as stream:
        content = stream.read(_REPAIRED_BYTES)
        if b"<lexunit" not in content or stream.read(1):
            return file
    return file._replace(open=lambda: nullcontext(io.BytesIO(_BARE_AMPERSAND.sub(b"&amp;", content))))
