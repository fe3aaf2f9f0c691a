"""Dicovalence 2.0 (van den Eynde and Mertens), whose records each stand for several frames."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files.survey import TABLE
from lexapp.files.text import read_lines
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.notation import (
    ANY_PLACE,
    OBJECT,
    REFLEXIVE,
    SUBJECT,
    Slot,
    format_frame,
    make_slot,
    prepositional,
    verb_spelling,
)

RECORD_START = re.compile(r"^[ \t]*VAL\$", re.MULTILINE)
_FIELD = re.compile(r"(\w+)\$(.*)")
_ITEM = re.compile(r"(\?)?\s*(\w+)(?:<([^<>]*)>)?(?::([\w|]+))?")
_CATEGORIES = {
    **dict.fromkeys(["pron", "n", "adv"], "NP"),
    **dict.fromkeys(["inf", "de_inf", "à_inf"], "VPinf"),
    **dict.fromkeys(["compl", "si_compl", "indirq", "à_ce_que_compl", "de_ce_que_compl"], "Ssub"),
}
_IMPLIED_PREPOSITIONS = {"objà": "à", "objde": "de", "deloc": "de", "loc": ANY_PLACE}
_ADVERBIAL = Slot("POBJ", "AdvP")
_IMPERSONAL = {Slot("DUMMY", "il"), Slot("DUMMY", "ça")}

Choice = list[Slot | None]
"""The ways to fill one place of a record. None leaves it out."""


@dataclass(frozen=True)
class Record:
    line: int
    fields: dict[str, list[str]]

    def first(self, name: str) -> str:
        return self.fields.get(name, [""])[0]

    @property
    def lemma(self) -> str:
        return verb_spelling(self.first("VERB").rpartition("/")[2])


def read_records(path: Path) -> list[Record]:
    records: list[Record] = []
    for number, line in enumerate(map(str.strip, read_lines(path, TABLE)), 1):
        field = _FIELD.fullmatch(line)
        if field and field[1] == "VAL":
            records.append(Record(number, {}))
        if field and records:
            records[-1].fields.setdefault(field[1], []).append(field[2].strip())
        elif records and line and not line.startswith("#"):
            raise InputError("is not a Dicovalence field, which reads NAME$, a tab and a value", path, number)
    if not records:
        raise InputError("holds no Dicovalence record; each starts with VAL$", path)
    return records


def read_dicovalence(path: Path) -> Lexicon:
    records = read_records(path)
    entries: dict[Entry, None] = {}
    skipped = []
    for record in records:
        try:
            frames = unfold(record)
        except InputError as error:
            raise InputError(error.cause, path, record.line) from error
        entries.update(dict.fromkeys(Entry(frame, record.lemma, "v") for frame in frames))
        if not frames:
            use = record.first("VTYPE").split()[0]
            skipped.append(
                f"line {record.line}: this use of {record.lemma} ({use}) has no valency of its own"
            )
    if not entries:
        raise InputError("holds no record with a valency frame", path)
    return Lexicon(list(entries), "Dicovalence", len(records), skipped)


def unfold(record: Record) -> list[str]:
    """Every frame of a record: with and without each optional argument, in each of its realisations."""
    if not (record.lemma and record.first("VTYPE") and "FRAME" in record.fields):
        raise InputError("this record lacks its VERB$, VTYPE$ or FRAME$")
    kind, *properties = record.first("VTYPE").replace("pseudo-se", "pseudo_se").split()
    if kind in ("auxiliary", "dispositive"):
        return []
    items = list(_items(record.first("FRAME")))
    resultative = "être_PPE" in (kind, *properties)
    transitive = resultative or any(item[2] == "obj" for item in items)
    choices = [_choice(item, transitive) for item in items]
    choices += _marks(record, properties, {slot for choice in choices for slot in choice})
    choices += _complements(record, kind, properties, transitive)
    if "pseudo_se_opt" in properties:
        choices = [[REFLEXIVE, None] if choice == [REFLEXIVE] else choice for choice in choices]
    frames = ({slot for slot in slots if slot} for slots in product(*choices))
    return list(dict.fromkeys(format_frame(_with_subject(slots, resultative)) for slots in frames))


def _items(frame: str) -> Iterator[re.Match[str]]:
    for text in re.findall(r"(?:[^,<]|<[^>]*>)+", re.sub(r":\[[^\]]*\]", "", frame)):
        if item := _ITEM.fullmatch(text.strip()):
            yield item
        elif text.strip():
            raise InputError(f"“{text.strip()[:60]}” in this record's FRAME$ cannot be read")


def _choice(item: re.Match[str], transitive: bool) -> Choice:
    optional, function, named, realisations = item.groups("")
    prepositions = re.split("[,/]", named.replace("(jusqu')à", "à,jusqu'à").replace("jusque", "jusqu'à"))
    slots = [
        _slot(function, preposition.strip(), realisation, transitive)
        for preposition in prepositions
        for realisation in (realisations or "n").split("|")
    ]
    return [*dict.fromkeys(slots), *([None] if optional else [])]


def _slot(function: str, preposition: str, realisation: str, transitive: bool) -> Slot:
    if realisation not in _CATEGORIES:
        raise InputError(f"“{realisation}” in this record's FRAME$ is not a realisation")
    category = _CATEGORIES[realisation]
    preposition = preposition or _IMPLIED_PREPOSITIONS.get(function, "")
    if function in ("attr_subj", "attr_obj", "attr"):
        of_object = function == "attr_obj" or (function == "attr" and transitive)
        return make_slot("ATO" if of_object else "ATS", "PP" if preposition else "XP", preposition)
    if preposition or realisation == "à_inf":
        return make_slot("POBJ", "PP" if category == "NP" else category, preposition or "à")
    match function:
        case "subj":
            return Slot("SUJ", category)
        case "obj":
            return Slot("OBJ", category)
        case "px":
            return Slot("ATO", "NP") if transitive else OBJECT
        case "quant" if not transitive:
            return OBJECT
        case "quant" | "man" | "eval" | "temp":
            return _ADVERBIAL
        case _ if function.startswith("pseudo_"):
            return _dummy(function)
    raise InputError(f"“{function}” in this record's FRAME$ is not a function, or lacks its preposition")


def _dummy(name: str) -> Slot:
    return REFLEXIVE if name == "pseudo_se" else make_slot("DUMMY", name.removeprefix("pseudo_"))


def _marks(record: Record, properties: list[str], present: set[Slot | None]) -> list[Choice]:
    """Clitics that only the type or the headword shows."""
    marks = {
        _dummy(name) for name in properties if name in ("pseudo_se", "pseudo_il", "pseudo_en", "pseudo_y")
    }
    if re.match("se |s'", record.first("VAL")):
        marks.add(REFLEXIVE)
    return [[mark] for mark in sorted(marks - present)]


def _complements(record: Record, kind: str, properties: list[str], transitive: bool) -> list[Choice]:
    """What FRAME leaves out for copulas and for verbs that govern an infinitive."""
    augmenting = "augmenting" in properties
    if kind == "intro":
        return [[Slot("OBJ", "Ssub")]]
    if kind == "copula":
        if record.first("VAL").partition(":")[0].endswith(" pour"):
            return [[Slot("ATS", "PP", "pour")]]
        # An augmenting copula with a subject of its own predicates of its object: *rendre quelqu'un heureux*.
        if augmenting and "subj" in record.first("FRAME"):
            return [[OBJECT], [Slot("ATO", "XP")]]
        return [[Slot("ATS", "XP")]]
    if kind == "adjunct_verb:p":
        return [[Slot("ATS", "VPpart")]]
    if not kind.startswith("adjunct_verb"):
        return []
    marker = next((name.partition(":")[2] for name in properties if name.startswith("adjunct_prep:")), "")
    if marker and not marker.startswith("("):
        return [[prepositional(marker, "VPinf")]]
    # *Envoyer quelqu'un chercher*: the infinitive's subject is this verb's object. Not so with causative *faire*.
    if transitive:
        return [[Slot("ATO", "VPinf")]]
    if augmenting and record.lemma != "faire" and "objà" not in record.first("FRAME"):
        return [[OBJECT], [Slot("ATO", "VPinf")]]
    return [[Slot("OBJ", "VPinf")]]


def _with_subject(slots: set[Slot], resultative: bool) -> set[Slot]:
    """A resultative (*être débordé de*) becomes active, as the passives of a corpus do."""
    subject = next((slot for slot in slots if slot.function == "SUJ"), SUBJECT)
    if resultative:
        return slots - {subject} | {SUBJECT, Slot("OBJ", subject.category)}
    return slots if slots & _IMPERSONAL else slots | {subject}
