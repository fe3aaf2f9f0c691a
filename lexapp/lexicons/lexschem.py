"""LexSchem (Messiant), a valency lexicon that was extracted from a corpus."""

import re
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files.survey import TABLE
from lexapp.files.text import read_lines
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.notation import format_frame, parse_frame, verb_spelling

RECORD_START = re.compile(r"^[ \t]*\*\*\*\s+Entr", re.MULTILINE)
_VERB = re.compile(r"Verbe\s*:\s*([^(]*[^(\s])")
_FRAME = re.compile(r"Schéma[^:]*:\s*\[<(.*)>\]")
_PREPOSITIONAL = re.compile(r"SP<([^+<>]*)\+(\w+)>")


def read_lexschem(path: Path) -> Lexicon:
    entries = []
    start, lemma = 0, ""
    for number, line in enumerate(map(str.strip, read_lines(path, TABLE)), 1):
        if RECORD_START.match(line):
            _refuse_unfinished(start, path)
            start, lemma = number, ""
        elif start and (verb := _VERB.match(line)):
            lemma = verb_spelling(verb[1])
        elif start and lemma and (frame := _FRAME.match(line)):
            try:
                entries.append(Entry(_in_paris_notation(frame[1]), lemma, "v"))
            except InputError as error:
                raise InputError(error.cause, path, number) from error
            start = 0
        elif (start or entries) and line and not line.startswith("#"):
            raise InputError(
                "is out of place: a LexSchem entry is *** Entrée, Verbe and Schéma", path, number
            )
    _refuse_unfinished(start, path)
    return Lexicon(list(dict.fromkeys(entries)), "LexSchem", len(entries))


def _refuse_unfinished(start: int, path: Path) -> None:
    if start:
        raise InputError("this LexSchem entry has no frame (Schéma)", path, start)


def _in_paris_notation(frame: str) -> str:
    def rewrite(phrase: re.Match[str]) -> str:
        preposition = phrase[1].replace(",", " ").replace("jusque à", "jusqu'à")
        return f"{'PP' if phrase[2] == 'SN' else phrase[2]}[{preposition}]"

    return format_frame(parse_frame(_PREPOSITIONAL.sub(rewrite, frame)))
