"""Tells a corpus file's format from its first lines. Only a workbook goes by its name."""

import re
from enum import StrEnum
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files.tables import is_workbook
from lexapp.files.text import read_opening


class Format(StrEnum):
    CONLLU = "CoNLL-U"
    EASY = "EASy XML"
    GIZA = "GIZA++ A3.final"
    TMX = "TMX"
    TREETAGGER = "TreeTagger"
    WORKBOOK = "an Excel workbook"
    PLAIN = "plain text"


_CONLLU_WORD = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){5}|\d+ +(\S+ +){5}(\d+|_) +\S+ +\S+ +\S+$")
_TREETAGGER_WORD = re.compile(r"[^\t]+\t[^\t ]+\t[^\t]+(\t|$)")
MARKUP = re.compile(r"<[^\t]*>$")


def detect_format(path: Path) -> Format:
    if is_workbook(path):
        return Format.WORKBOOK
    opening = read_opening(path).strip()
    if opening.startswith(("%PDF", "PK\x03\x04", "{\\rtf")):
        raise InputError(
            "is a document or an archive; save it as plain text, or give a zip that ends in .zip", path
        )
    if opening.startswith("<") and re.search(r"<tmx\b", opening):
        return Format.TMX
    if opening.startswith("<") and re.search(r"<DOCUMENT\b", opening):
        return Format.EASY
    if opening.startswith("# Sentence pair"):
        return Format.GIZA
    lines = [line for line in map(str.strip, opening.splitlines()) if line and not MARKUP.match(line)]
    words = [line for line in lines if not line.startswith("#")]
    if _most_match(_CONLLU_WORD, words) or re.search(r"^# ?(sent_id|global\.columns) ?=", opening, re.M):
        return Format.CONLLU
    if _most_match(_TREETAGGER_WORD, lines):
        return Format.TREETAGGER
    if re.match(r"<(\?xml|!DOCTYPE|html)", opening, re.IGNORECASE):
        raise InputError("is XML or HTML, but neither TMX nor EASy; save its text as plain text", path)
    return Format.PLAIN


def _most_match(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return 2 * sum(bool(pattern.match(line)) for line in lines) > len(lines)
