"""The English positions that each slot may stand for."""

from lexapp.induction.roles.prepositions import in_english
from lexapp.lexicons import framenet_roles as english
from lexapp.lexicons.framenet_roles import PREPOSITIONAL
from lexapp.lexicons.notation import FIXED_PREPOSITIONS, Slot
from lexapp.lexicons.patterns import ADJECTIVE, COMPOUND, GENITIVE, POSSESSIVE

ANY_PREPOSITION = PREPOSITIONAL
Positions = dict[str, float]
"""How readily an English phrase in each position is translated by the slot."""

_UNLIKE = 0.05
_OF = f"{PREPOSITIONAL}of"
_OF_A_NOUN = {
    _OF: 1.0,
    english.POSSESSOR: 0.5,
    english.COMPOUND: 0.5,
    english.OBJECT: 0.3,
    english.SUBJECT: 0.1,
}
_OWN = {
    POSSESSIVE: {english.POSSESSOR: 1.0, _OF: 0.1, english.SUBJECT: 0.2, english.OBJECT: 0.1},
    GENITIVE: _OF_A_NOUN,
    COMPOUND: {english.COMPOUND: 1.0, _OF: 0.2},
    ADJECTIVE: {english.ADJECTIVE: 1.0, english.COMPOUND: 0.3},
}
_SUBJECTS = {
    "v": {english.SUBJECT: 1.0, english.BEARER: 0.1, english.POSSESSOR: 0.02},
    "n": {english.SUPPORTED: 1.0, english.SUBJECT: 0.1, english.BEARER: 0.1},
    # A tagger takes many a passive participle for an adjective.
    "a": {english.BEARER: 1.0, english.OBJECT: 0.2, english.SUBJECT: 0.05},
}
_CLAUSES = {
    "Ssub": {english.CLAUSE: 1.0, english.INFINITIVE: 0.2, english.OBJECT: 0.05},
    "VPinf": {english.INFINITIVE: 1.0, english.CLAUSE: 0.3, english.OBJECT: 0.05},
}


def english_positions(language: str, slot: Slot, pos: str, reflexive: bool, has_clause: bool) -> Positions:
    """`has_clause` tells whether the word has a clause or an infinitive as a complement."""
    positions = _positions(slot, pos, reflexive, language)
    as_object = positions.get(english.OBJECT, 0)
    alone, beside = (_UNLIKE, 1.0) if has_clause and slot.category not in _CLAUSES else (1.0, _UNLIKE)
    return positions | {english.OBJECT: alone * as_object, english.OBJECT_BESIDE_CLAUSE: beside * as_object}


def _positions(slot: Slot, pos: str, reflexive: bool, language: str) -> Positions:
    if slot in _OWN:
        return _OWN[slot]
    if slot.function == "SUJ":
        # *Se vendre* is a passive in all but form.
        return _SUBJECTS[pos] | ({english.OBJECT: 0.5} if reflexive else {})
    preposition = slot.preposition or FIXED_PREPOSITIONS.get(slot.function, "")
    translated = {PREPOSITIONAL + each: weight for each, weight in in_english(preposition, language).items()}
    if slot.category in _CLAUSES:
        return {each: weight / 2 for each, weight in translated.items()} | _CLAUSES[slot.category]
    if slot.function == "OBJ":
        return {english.OBJECT: 1.0, english.CLAUSE: 0.1, _OF: 0.05, ANY_PREPOSITION: 0.03}
    if slot.function in ("ATS", "ATO"):
        return {
            english.ATTRIBUTE: 1.0,
            f"{PREPOSITIONAL}as": 1.0,
            english.INFINITIVE: 0.1,
            english.OBJECT: 0.05,
        }
    unknown = {ANY_PREPOSITION: 0.03 if translated else 1.0}
    if pos == "n" and translated.get(_OF) == 1:
        return unknown | translated | _OF_A_NOUN
    if translated.get(f"{PREPOSITIONAL}by") == 1:
        unknown[english.SUBJECT] = 0.3
    # English often has an object where other languages have a dative: *répondre à*.
    return unknown | {english.OBJECT: 0.1 if slot.function == "AOBJ" else 0.02} | translated
