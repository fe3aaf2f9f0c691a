"""Bilingual dictionaries: Ding, FreeDict, Dicovalence's translations, or a table of two columns."""

import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import pyarrow as pa

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.preview import PREVIEW_ROWS, Preview
from lexapp.files.store import read_arrow, write_arrow
from lexapp.files.survey import TABLE
from lexapp.files.tables import fold, is_workbook, read_rows
from lexapp.files.text import decode, open_bytes, read_text, suffix
from lexapp.languages import check_language, other_language, word_samples
from lexapp.lexicons import dicovalence
from lexapp.lexicons.parts_of_speech import framenet_pos, is_pos
from lexapp.lexicons.reflexives import reflexive_lemma

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|(?<!\S)/[^/]+/(?![^\s;,])")
_TAG = re.compile(r"\{([^{}]*)\}")
_DING_POS = {
    **dict.fromkeys(["v", "vt", "vi", "vr"], "v"),
    **dict.fromkeys(["m", "f", "n", "pl"], "n"),
    **{"adj": "a", "adv": "adv", "prp": "prep", "conj": "c", "pron": "pron", "num": "num", "interj": "intj"},
}
_GERMAN_PREPOSITIONS = "an|auf|aus|bei|für|gegen|in|mit|nach|über|um|unter|von|vor|zu|als"
_GERMAN_PLACEHOLDER = re.compile(rf"(?:\b(?:{_GERMAN_PREPOSITIONS}) )?(?:/?\b(?:etw|jd[mns]?)\.(?:/sich)?)+")
_ENGLISH_PLACEHOLDER = re.compile(r"(?:/?\b(?:sth|sb|s\.o|o\.s)\.(?:['’]s)?)+")
# Alternatives, stubs and clauses.
_NO_LEMMA = re.compile(r"[/…,!?]")
_SENTENCE_WORDS = 5
_BASE_64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_ENGLISH = {"english", "englisch", "anglais"}
# These are also words, so they head a column only beside a name for the other.
_ENGLISH_CODES = {"en", "eng", "source"}
_OTHER_CODE = re.compile(r"target|translation|de|deu|ger|fr|fra|fre|es|spa|it|ita|nl|nld|pt|por|sv|swe")


class Translation(NamedTuple):
    english: str
    target: str
    pos: str = ""


@dataclass(frozen=True, eq=False)
class Dictionary:
    table: pa.Table
    """Distinct `Translation` rows."""
    format: str
    skipped: int
    """The records that gave no translation."""

    @classmethod
    def open(cls, path: Path) -> Self:
        table, metadata = read_arrow(path)
        return cls(table, **metadata)

    def save(self, path: Path) -> None:
        write_arrow(path, self.table, format=self.format, skipped=self.skipped)

    def translations(self) -> list[Translation]:
        return list(map(Translation, *(column.to_pylist() for column in self.table.columns)))

    def check_languages(self, language: str, path: Path) -> None:
        """Either may come first."""
        first, second = (
            word_samples(self.table[name].unique().to_pylist()) for name in ("english", "target")
        )
        if other_language(first, "en") and not other_language(second, "en"):
            first, second = second, first
        check_language(first, "en", path, "its English side")
        check_language(second, language, path, "its other side")

    def preview(self) -> Preview:
        counts = {
            "translations": len(self.table),
            "English words": len(self.table["english"].unique()),
            "skipped records": self.skipped,
        }
        rows = [list(row.values()) for row in self.table.slice(0, PREVIEW_ROWS).to_pylist()]
        return Preview(self.format, counts, list(Translation._fields), rows)


Records = Iterator[list[Translation]]


def read_dictionary(paths: Sequence[Path]) -> Dictionary:
    """One file, or FreeDict's two: `.index` and `.dict` or `.dict.dz`."""
    name, records = _records(paths)
    translations: dict[Translation, None] = {}
    skipped = 0
    for record in records:
        whole = [translation for translation in record if translation.english and translation.target]
        translations.update(dict.fromkeys(whole))
        skipped += not whole
    if not translations:
        raise InputError("holds no translations; a table needs a column for each language", paths[0])
    if 2 * sum(each.english.count(" ") >= _SENTENCE_WORDS for each in translations) > len(translations):
        raise InputError(
            "holds sentences, not words; a dictionary has a word and its translation in a row", paths[0]
        )
    columns = [pa.array(column, pa.string()) for column in zip(*translations, strict=True)]
    return Dictionary(pa.table(columns, list(Translation._fields)), name, skipped)


def _records(paths: Sequence[Path]) -> tuple[str, Records]:
    by_suffix = {suffix(path): path for path in paths}
    if {".index", ".dict"} & by_suffix.keys():
        if len(paths) != 2 or by_suffix.keys() != {".index", ".dict"}:
            raise InputError("is part of a FreeDict dictionary; give its .index and its .dict.dz", paths[0])
        return "FreeDict", _freedict(by_suffix[".index"], by_suffix[".dict"])
    if len(paths) != 1:
        raise InputError("A dictionary is one file, or FreeDict's .index and .dict.dz.")
    path = paths[0]
    text = "" if is_workbook(path) else read_text(path, TABLE)
    if dicovalence.RECORD_START.search(text):
        return "Dicovalence's translations", _dicovalence(path)
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    if 2 * sum("::" in line for line in lines) > len(lines):
        return "Ding", (list(_ding_line(line)) for line in lines)
    return "Table of translations", _table(path)


def _without_asides(text: str) -> str:
    # Twice, since a gloss can hold another.
    return _ASIDE.sub("", _ASIDE.sub("", text))


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _english(text: str) -> str:
    return _tidy(_ENGLISH_PLACEHOLDER.sub("", text)).removeprefix("to ")


def _ding_line(line: str) -> Iterator[Translation]:
    """Later sub-entries count only if tagged in the singular: the others are inflections and examples."""
    german, _, english = _without_asides(line).partition("::")
    for number, (targets, sources) in enumerate(zip(german.split("|"), english.split("|"), strict=False)):
        tags = [re.split(r"[,;/]", tag)[0].strip() for tag in _TAG.findall(targets)]
        known = [tag for tag in tags if tag in _DING_POS]
        if number and set(known) <= {"pl"}:
            continue
        words = [_tidy(_GERMAN_PLACEHOLDER.sub("", word)) for word in _TAG.sub("", targets).split(";")]
        for source in _TAG.sub("", sources).split(";"):
            pos = _DING_POS[known[-1]] if known else "v" * source.lstrip().startswith("to ")
            yield from (
                Translation(_english(source), word, pos) for word in words if not _NO_LEMMA.search(word)
            )


def _freedict(index: Path, body: Path) -> Records:
    with open_bytes(body, limits.TABLE_BYTES) as stream:
        content = stream.read()
    seen, covered = set(), 0
    for number, line in enumerate(read_text(index, TABLE).split("\n"), 1):
        if not line.strip() or line.replace("-", "").startswith("00database"):
            continue
        place = re.fullmatch(
            r"[^\t]*\t([\w+/]{1,8})\t([\w+/]{1,8})(\t.*)?\s*", line.replace("_", " "), re.ASCII
        )
        if place is None:
            raise InputError("should hold a headword, an offset and a length, divided by tabs", index, number)
        start, size = (
            sum(_BASE_64.index(digit) << 6 * at for at, digit in enumerate(digits[::-1]))
            for digits in place.group(1, 2)
        )
        if start in seen:
            continue
        seen.add(start)
        covered += size
        if start + size > len(content) or covered > len(content):
            raise InputError(f"does not fit {body.name}; they are not one dictionary", index, number)
        yield list(_freedict_article(unicodedata.normalize("NFC", decode(content[start : start + size]))))


def _freedict_article(article: str) -> Iterator[Translation]:
    heading, *senses = article.strip().split("\n")
    tag = re.search(r"<(\w+)", heading)
    pos = framenet_pos(tag[1]) if tag and is_pos(tag[1]) else ""
    headword = _english(_without_asides(heading))
    for sense in senses:
        # Examples, notes and cross-references are indented further.
        if not sense.startswith("  ") and ":" not in sense:
            words = re.split(r"[,;]", re.sub(r"^\s*\d+\.", "", _without_asides(sense)))
            yield from (Translation(headword, _tidy(word), pos) for word in words)


def _dicovalence(path: Path) -> Records:
    for record in dicovalence.read_records(path):
        pronominal = record.lemma and re.search(r"pseudo[_-]se\b", record.first("VTYPE"))
        verb = reflexive_lemma(record.lemma, "fr") if pronominal else record.lemma
        glosses = re.split(r"[,;]", _without_asides(record.first("TR_EN")))
        yield [Translation(_english(gloss), verb, "v") for gloss in glosses]


def _table(path: Path) -> Records:
    """English is the column that a header calls so, and else the first. A third can give the part of speech."""
    rows = read_rows(path)
    first = next((place for place, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), None)
    names = [] if first is None else [fold(cell) for cell in rows[first].cells]
    english_names = _ENGLISH | _ENGLISH_CODES if any(map(_OTHER_CODE.fullmatch, names)) else _ENGLISH
    english = next((column for column, name in enumerate(names) if name in english_names), None)
    for row in rows if first is None or english is None else rows[first + 1 :]:
        cells = row.cells + [""] * (len(names) + 3)
        source = cells.pop(english or 0)
        yield [Translation(_english(source), _tidy(cells[0]), framenet_pos(cells[1]) * is_pos(cells[1]))]
