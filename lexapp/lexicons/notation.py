"""Valency frames in the notation of the Paris 7 treebank: `SUJ:NP,OBJ:NP,AOBJ:PP[à]`."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from lexapp.errors import InputError

_ATTRIBUTES = ("AP", "NP", "PP", "VPinf", "VPpart", "AdvP", "Ssub", "XP")
ALLOWED_CATEGORIES: dict[str, tuple[str, ...]] = {
    "SUJ": ("NP", "VPinf", "Ssub"),
    "OBJ": ("NP", "VPinf", "Ssub", "AdvP"),
    "ATS": _ATTRIBUTES,
    "ATO": _ATTRIBUTES,
    "ATB": _ATTRIBUTES,
    "AOBJ": ("PP", "VPinf", "Ssub", "NP"),
    "DEOBJ": ("PP", "VPinf", "Ssub", "NP"),
    "POBJ": ("PP", "VPinf", "Ssub", "AdvP"),
    "DUMMY": ("il", "ça", "REFL", "en", "y", "le", "la", "les", "là", "neg"),
}
"""From the least oblique function to the most. ATB is ATS or ATO, in lexicons that do not tell them apart."""
FUNCTIONS = tuple(function for function in ALLOWED_CATEGORIES if function != "ATB")
OBLIQUES = ("AOBJ", "DEOBJ", "POBJ")
FIXED_PREPOSITIONS = {"AOBJ": "à", "DEOBJ": "de"}
ANY_PLACE = "loc"
"""Stands for whichever preposition of place suits the noun: *mettre quelque chose quelque part*."""

_RANKS = {function: rank for rank, function in enumerate(ALLOWED_CATEGORIES)}
_SLOT = re.compile(r"([\w -]+):\s*(\w+)\s*(?:\[([^\[\]:,]*)\])?")
# With the accents and vowel signs that `\w` leaves out.
LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05bd\u064b-\u0652\u0900-\u0963\u0981-\u0e4e])"
PREPOSITION = re.compile(rf"{LETTER}+(?:[ '-]+{LETTER}+)*'?")
_OTHER_SPELLINGS = {"sn": "np", "sp": "pp", "sa": "ap", "sinf": "vpinf", "propsub": "ssub", "ca": "ça"}
_OTHER_FUNCTIONS = {"ATTS": "ATS", "ATTO": "ATO", "REF": "DUMMY", "SUBJ": "SUJ"}


class Slot(NamedTuple):
    function: str
    category: str
    preposition: str = ""

    def __str__(self) -> str:
        return f"{self.function}:{self.category}" + (f"[{self.preposition}]" if self.preposition else "")


Frame = tuple[Slot, ...]
SUBJECT, OBJECT, REFLEXIVE = Slot("SUJ", "NP"), Slot("OBJ", "NP"), Slot("DUMMY", "REFL")
IMPERSONAL = Slot("DUMMY", "il")


class Detail(IntEnum):
    """How much a lexicon records. Of two levels, the smaller is the coarser."""

    COARSE = 1
    NO_PREPOSITIONS = 2
    FULL = 3

    @property
    def description(self) -> str:
        return {
            Detail.COARSE: "coarse detail (no prepositions, one kind of attribute, no DUMMY but REFL)",
            Detail.NO_PREPOSITIONS: "functions and categories, without prepositions",
            Detail.FULL: "full detail (functions, categories and prepositions)",
        }[self]


def takes_preposition(function: str, category: str) -> bool:
    """Whether the slot leaves a preposition to be chosen. Those of AOBJ and DEOBJ go without saying."""
    if function == "POBJ":
        return category != "AdvP"
    return category == "PP" and function not in FIXED_PREPOSITIONS


def prepositional(preposition: str, category: str = "PP") -> Slot:
    """The oblique slot that a preposition introduces."""
    for function, fixed in FIXED_PREPOSITIONS.items():
        if preposition == fixed:
            return Slot(function, category, fixed if category == "PP" else "")
    return Slot("POBJ", category, preposition)


def make_slot(function: str, category: str, preposition: str = "") -> Slot:
    """A checked slot in its one spelling, from parts as people type them."""
    name = re.sub(r"[\s_-]", "", function).upper()
    name = _OTHER_FUNCTIONS.get(name, name)
    if name not in ALLOWED_CATEGORIES:
        raise InputError(f"“{function.strip()}” is not a function; use {', '.join(FUNCTIONS)}")
    allowed = {known.lower(): known for known in ALLOWED_CATEGORIES[name]}
    kind = allowed.get(_OTHER_SPELLINGS.get(category.lower(), category.lower()))
    if kind is None:
        raise InputError(f"{name} cannot be “{category}”; use {', '.join(allowed.values())}")
    preposition = " ".join(preposition.lower().replace("’", "'").replace("_", " ").split())
    if preposition and not PREPOSITION.fullmatch(preposition):
        raise InputError(f"“{preposition}” is not a preposition")
    if name in FIXED_PREPOSITIONS:
        fixed = FIXED_PREPOSITIONS[name]
        if preposition not in ("", fixed, fixed.replace("à", "a")):
            raise InputError(f"{name} goes with “{fixed}”; for “{preposition}” use POBJ")
        return prepositional(fixed, kind)
    if name == "POBJ" and kind != "AdvP":
        return prepositional(preposition, kind)
    if preposition and not takes_preposition(name, kind) and kind != "VPinf":
        raise InputError(f"{name}:{kind} takes no preposition")
    return Slot(name, kind, preposition if kind == "PP" else "")


@lru_cache(maxsize=1 << 14)
def parse_frame(text: str) -> Frame:
    slots = []
    for part in filter(None, (part.strip() for part in re.split("[,;]", text))):
        match = _SLOT.fullmatch(part)
        if match is None:
            raise InputError(
                f"“{part[:60]}” is not a slot; write FUNCTION:CATEGORY, as in SUJ:NP,POBJ:PP[sur]"
            )
        slots.append(make_slot(*match.groups("")))
    if not slots:
        raise InputError("the frame is empty; it needs at least one slot, such as SUJ:NP")
    return in_order(slots)


def in_order(slots: Iterable[Slot]) -> Frame:
    def rank(slot: Slot) -> tuple[int, int, str]:
        return _RANKS[slot.function], ALLOWED_CATEGORIES[slot.function].index(slot.category), slot.preposition

    return tuple(sorted(slots, key=rank))


def format_frame(slots: Iterable[Slot]) -> str:
    return _formatted(tuple(slots))


@lru_cache(maxsize=1 << 14)
def _formatted(slots: Frame) -> str:
    return ",".join(map(str, in_order(slots)))


def verb_spelling(lemma: str) -> str:
    """The one spelling under which lexicons and corpora meet: Dicovalence writes *oeuvrer* for *œuvrer*."""
    plain = unicodedata.normalize("NFKC", lemma)
    return " ".join(plain.lower().replace("oeu", "œu").replace("’", "'").split())


def is_idiom(lemma: str) -> bool:
    """Or a phrasal verb, which lexicons without idioms lack as well."""
    return " " in lemma


def is_valency_frame(text: str) -> bool:
    """Tells a frame in this notation, even a misspelt one, from the name of a FrameNet frame."""
    return ":" in text


def detail_of(frames: Iterable[str]) -> Detail:
    slots = [slot for frame in set(frames) for slot in parse_frame(frame)]
    functions = {slot.function for slot in slots}
    named = [bool(slot.preposition) for slot in slots if slot[:2] == ("POBJ", "PP")]
    if "ATB" in functions:
        return Detail.COARSE
    if 2 * sum(named) >= len(named):
        return Detail.FULL
    return Detail.NO_PREPOSITIONS if functions & {"ATS", "ATO"} else Detail.COARSE


@lru_cache(maxsize=1 << 14)
def at_detail(frame: str, detail: Detail) -> str:
    slots = list(parse_frame(frame))
    if detail < Detail.FULL:
        slots = [slot if slot.function in FIXED_PREPOSITIONS else Slot(*slot[:2]) for slot in slots]
    if detail is Detail.COARSE:
        slots = [Slot("ATB", "XP") if slot.function.startswith("AT") else slot for slot in slots]
        # *Pleuvoir* has nothing but its DUMMY:il.
        slots = [slot for slot in slots if slot.function != "DUMMY" or slot == REFLEXIVE] or slots
    return format_frame(slots)
