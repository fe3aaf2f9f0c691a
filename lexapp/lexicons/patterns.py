"""Valence patterns: which frame element stands in which slot, as in `SUJ:NP=Buyer,OBJ:NP=Goods`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from lexapp.errors import InputError
from lexapp.lexicons.notation import FIXED_PREPOSITIONS, FUNCTIONS, PREPOSITION, REFLEXIVE, Slot, parse_frame

MOST_LINES = 50
"""Of a sense, beside its examples."""
AUTOMATIC, CORRECTED, CONFIRMED, REJECTED = "automatic", "corrected", "confirmed", "rejected"
POSSESSIVE, GENITIVE = Slot("POSS", "Det"), Slot("POSS", "NP")
COMPOUND, ADJECTIVE, ADVERB = Slot("MOD", "NP"), Slot("MOD", "AP"), Slot("MOD", "AdvP")
WORDINGS = {
    **{
        "SUJ:NP": "as subject",
        "OBJ:NP": "as object",
        "AOBJ:NP": "in the dative",
        "DEOBJ:NP": "in the genitive",
    },
    **{"OBJ:VPinf": "as an infinitive", "OBJ:Ssub": "as a clause", "ATS:NP": "as a predicative noun"},
    **{"ATS:AP": "as a predicative adjective", "ATO:NP": "as a noun said of the object"},
    **{"ATO:AP": "as an adjective said of the object", str(POSSESSIVE): "as a possessive"},
    **{str(GENITIVE): "as a genitive", str(COMPOUND): "as a bare noun", str(ADJECTIVE): "as an adjective"},
    str(ADVERB): "as an adverb",
}
_CATEGORIES = {"VPinf": "an infinitive", "Ssub": "a clause", "VPpart": "a participle", "AdvP": "an adverb"}
_OWN = {str(slot).lower(): slot for slot in (POSSESSIVE, GENITIVE, COMPOUND, ADJECTIVE, ADVERB)}
_RANKS = {name: rank for rank, name in enumerate(["POSS", *FUNCTIONS[:-1], "MOD", FUNCTIONS[-1]])}
_SLOT = re.compile(r"(\w+):(\w+)(?:\[(.*)\])?")


class RoleSpan(NamedTuple):
    """A stretch of a sentence."""

    role: str
    """Empty for an argument that has none."""
    start: int
    end: int
    slot: str


class Valence(NamedTuple):
    slot: Slot
    role: str

    @property
    def wording(self) -> str:
        return f"{self.role} {slot_in_words(self.slot)}" if self.role else "reflexive"


def pattern_of(labels: Iterable[RoleSpan]) -> str:
    """Empty where nothing has a role."""
    valences = {
        Valence(read_slot(each.slot), each.role)
        for each in labels
        if each.role or each.slot == str(REFLEXIVE)
    }
    if not any(each.role for each in valences):
        return ""
    ordered = sorted(valences, key=lambda each: (_RANKS.get(each.slot.function, len(_RANKS)), each))
    return ",".join(f"{slot}={role}".removesuffix("=") for slot, role in ordered)


@lru_cache(maxsize=1 << 14)
def valences_of(pattern: str) -> tuple[Valence, ...]:
    parts = (part.partition("=") for part in pattern.split(",") if part)
    return tuple(Valence(read_slot(slot), role) for slot, _, role in parts)


@lru_cache(maxsize=1 << 12)
def read_slot(text: str) -> Slot:
    """One that lexapp wrote."""
    match = _SLOT.fullmatch(text)
    assert match
    return Slot(*match.groups(""))


def typed_slot(text: str) -> Slot:
    """A checked one. A bare preposition stands for its phrase."""
    text = text.strip().replace("’", "'")
    if text.lower() in _OWN:
        return _OWN[text.lower()]
    slot, *others = parse_frame(f"POBJ:PP[{text}]" if PREPOSITION.fullmatch(text) else text)
    if others:
        raise InputError(f"“{text[:60]}” is more than one slot")
    return slot


def pattern_in_words(pattern: str) -> str:
    return ", ".join(each.wording for each in valences_of(pattern))


def labels_in_words(sentence: str, labels: Iterable[RoleSpan]) -> str:
    return "; ".join(
        f"{Valence(read_slot(slot), role).wording}: {sentence[start:end]}"
        for role, start, end, slot in labels
        if role
    )


def offsets_of(labels: Iterable[RoleSpan]) -> str:
    return ";".join(f"{role}:{start}-{end}" for role, start, end, _ in labels if role)


def slot_in_words(slot: Slot) -> str:
    if str(slot) in WORDINGS:
        return WORDINGS[str(slot)]
    category = _CATEGORIES.get(slot.category, "")
    if preposition := preposition_of(slot):
        return f"with “{preposition}”" + (category and f" and {category}")
    return f"as {category or 'a phrase'}" + " that is the subject" * (slot.function == "SUJ")


def preposition_of(slot: Slot) -> str:
    return slot.preposition or ("" if slot.category == "NP" else FIXED_PREPOSITIONS.get(slot.function, ""))
