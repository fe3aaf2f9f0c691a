"""Another frame that the words of a clause could show. The verb's other sentences decide between the two."""

from collections.abc import Sequence
from functools import lru_cache

from lexapp.induction.valency.clauses import Clause, Dependent
from lexapp.induction.valency.grammars import Grammar
from lexapp.lexicons.notation import IMPERSONAL, OBJECT, SUBJECT, Slot, format_frame, prepositional

ANY_LONGER = "?"
"""In place of a frame: the parse may have lost a complement, but nothing tells which."""
_DATIVE, _DE, _DE_INFINITIVE = prepositional("à"), prepositional("de"), Slot("DEOBJ", "VPinf")


def rival_frame(
    clause: Clause, slots: Sequence[Slot | None], frame: frozenset[Slot], grammar: Grammar
) -> str:
    if grammar.dative_preposition and (rival := _french_rival(clause, slots, frame, grammar)):
        return format_frame(rival)
    is_bare = (slot.function in ("SUJ", "DUMMY") and slot.category not in ("VPinf", "Ssub") for slot in frame)
    return ANY_LONGER if clause.goes_on and all(is_bare) else ""


def _french_rival(
    clause: Clause, slots: Sequence[Slot | None], frame: frozenset[Slot], grammar: Grammar
) -> frozenset[Slot]:
    complete = _is_complete(frame)
    if clause.may_have_infinitive and not complete and _DATIVE in frame:
        return frame | {_DE_INFINITIVE}
    for dependent, slot in zip(clause.dependents, slots, strict=True):
        if (dependent.word or dependent.partitive) and (
            rival := _other_function(dependent, slot, frame, grammar)
        ):
            return rival
    if clause.may_share_object and not complete:
        return frame | {OBJECT}
    # The *il* of *il existe un moyen* looks like any other.
    if clause.subject in grammar.impersonal_subjects and SUBJECT in frame and len(frame) > 1:
        return frame - {SUBJECT} | {IMPERSONAL}
    return frozenset()


@lru_cache(maxsize=1 << 14)
def _is_complete(frame: frozenset[Slot]) -> bool:
    return any(slot.function == "OBJ" or slot.category in ("VPinf", "Ssub") for slot in frame)


def _other_function(
    dependent: Dependent, slot: Slot | None, frame: frozenset[Slot], grammar: Grammar
) -> frozenset[Slot]:
    functions = {each.function for each in frame}
    # *Nous* looks the same as an object and as a dative.
    if dependent.word in grammar.reflexives and not dependent.marker:
        if slot == _DATIVE and "OBJ" not in functions:
            return frame - {_DATIVE} | {OBJECT}
        if slot == _DATIVE and Slot("OBJ", "Ssub") in frame and "DEOBJ" not in functions:
            return frame - {_DATIVE, Slot("OBJ", "Ssub")} | {OBJECT, Slot("DEOBJ", "Ssub")}
        if slot == OBJECT and not functions & {"AOBJ", "ATO"}:
            return frame - {OBJECT} | {_DATIVE}
    # In *parler des faits* and *créer des emplois*, *des* may hold a preposition or be an article.
    if dependent.partitive:
        if slot == OBJECT and not functions & {"DEOBJ", "ATO"}:
            return frame - {OBJECT} | {_DE}
        if slot == _DE and "OBJ" not in functions:
            return frame - {_DE} | {OBJECT}
    return frozenset()
