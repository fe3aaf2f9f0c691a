"""From a clause to its frame: Gardent's symbolic filter and her treatment of clitics and relatives."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from lexapp.induction.valency.clauses import Clause, Dependent, Form
from lexapp.induction.valency.grammars import Grammar
from lexapp.induction.valency.rivals import rival_frame
from lexapp.lexicons.notation import IMPERSONAL, OBJECT, REFLEXIVE, SUBJECT, Slot, format_frame, prepositional

ADJECTIVAL = "participles used as adjectives"
CAUSATIVE = "infinitives in a causative"
DOUBTFUL = "verbs that may have an object which the parse does not show"
STRANDED = "finite verbs without subject or complement"
ENCLITIC = "verbs with a pronoun attached, which the parse does not show"
REPORTING = "verbs that report a quotation"

Slots = list[Slot | None]
"""What each of a clause's dependents fills."""


class Reading(NamedTuple):
    frame: str = ""
    slots: tuple[Slot | None, ...] = ()
    """What each dependent fills, as in the active voice."""
    passive: bool = False
    rival: str = ""
    """Another frame that the same words could show."""
    unusable: str = ""
    """Why the clause shows no frame, as a plural noun."""

    @property
    def roles(self) -> list[str]:
        """The function of each dependent; empty for one that is no argument."""
        return [slot.function if slot else "" for slot in self.slots]


def read_clause(clause: Clause, grammar: Grammar, even_if_doubtful: bool = False) -> Reading:
    """A clause that is no evidence for a frame may still have arguments that one can see."""
    slots = [_slot(dependent, clause, grammar) for dependent in clause.dependents]
    if not even_if_doubtful and (unusable := _unusable(clause, slots, grammar)):
        return Reading(unusable=unusable)
    passive = _is_passive(clause, slots, grammar)
    if _is_impersonal(clause, slots, grammar):
        slots = _without_subject(clause, slots, grammar)
        unsaid = [IMPERSONAL]
    else:
        unsaid = [SUBJECT]
    if passive:
        slots = _active(clause, slots, grammar)
        is_clausal = any(dependent.relation.startswith("csubj") for dependent in clause.dependents)
        has_object = any(_is_complement(slot) for slot in slots) and (IMPERSONAL in unsaid or is_clausal)
        unsaid = [SUBJECT] if has_object or clause.noun_is_object else [SUBJECT, OBJECT]
        slots = [None if slot == IMPERSONAL else slot for slot in slots]
    elif clause.relative_object and not any(map(_is_complement, slots)) and _can_have_object(clause, grammar):
        unsaid.append(OBJECT)
    filled, frame, name = _framed(tuple(_settle_objects(clause, slots, unsaid, grammar)), tuple(unsaid))
    return Reading(name, filled, passive, rival_frame(clause, filled, frame, grammar))


@lru_cache(maxsize=1 << 14)
def _framed(
    slots: tuple[Slot | None, ...], unsaid: tuple[Slot, ...]
) -> tuple[tuple[Slot | None, ...], frozenset[Slot], str]:
    filled = tuple(_once_each(slots))
    functions = {slot.function for slot in filled if slot}
    understood = [slot for slot in unsaid if slot.function not in functions or slot == IMPERSONAL]
    frame = frozenset([*filter(None, filled), *understood])
    return filled, frame, format_frame(frame)


def _slot(dependent: Dependent, clause: Clause, grammar: Grammar) -> Slot | None:
    """What a dependent fills as the clause stands, and taken by itself."""
    relation, category, word, marker, _, _ = dependent
    base = relation.partition(":")[0]
    if word and _is_object_clitic(dependent, clause, grammar):
        return REFLEXIVE if _agrees(word, clause, grammar) else OBJECT
    if base in ("nsubj", "csubj") and grammar.reflexives.get(word) != "any":
        return Slot("SUJ", _clause_or_noun(category))
    if not marker and _is_reflexive(dependent, clause, grammar):
        return REFLEXIVE
    if base == "expl" or (
        (clause.verb, word) in grammar.fixed_clitics and clause.subject not in grammar.persons
    ):
        return Slot("DUMMY", word) if word in grammar.dummy_clitics else None
    if category in ("VPinf", "Ssub"):
        return _clausal(category, marker, clause, grammar)
    if grammar.is_general and (slot := _by_marker(dependent, grammar)):
        return slot
    if base == "xcomp" or marker in grammar.attribute_markers:
        return _attribute(category, marker, clause, grammar)
    if base == "obj" and not (word in grammar.clitics and word not in grammar.dummy_clitics):
        return _object(dependent, clause, grammar)
    if marker:
        return prepositional(marker)
    if word in grammar.clitics:
        return prepositional(grammar.clitics[word])
    if base == "iobj" or (
        relation == "obl:arg" and (word in grammar.reflexives or not grammar.dative_preposition)
    ):
        return _dative(grammar)
    return None


def _by_marker(dependent: Dependent, grammar: Grammar) -> Slot | None:
    """Where the language marks its objects or datives with an adposition."""
    if dependent.relation == "obj" and dependent.marker in grammar.object_markers:
        return OBJECT
    if dependent.relation in ("iobj", "obl:arg") and dependent.marker in grammar.dative_markers:
        return _dative(grammar)
    return prepositional(dependent.marker) if dependent.relation == "obj" and dependent.marker else None


def _clause_or_noun(category: str) -> str:
    return category if category in ("VPinf", "Ssub") else "NP"


def _dative(grammar: Grammar) -> Slot:
    return prepositional(grammar.dative_preposition) if grammar.dative_preposition else Slot("AOBJ", "NP")


def _agrees(word: str, clause: Clause, grammar: Grammar) -> bool:
    return grammar.reflexives[word] in ("any", grammar.persons.get(clause.subject))


def _is_object_clitic(dependent: Dependent, clause: Clause, grammar: Grammar) -> bool:
    """After the subject, *nous* is no second subject and no mere expletive: *ce sujet nous préoccupe*."""
    if dependent.word not in grammar.reflexives or not dependent.precedes or dependent.marker:
        return False
    relations = [other.relation for other in clause.dependents if other.precedes]
    follows_subject = relations[0].startswith("nsubj") and len(relations) > 1
    is_subject = dependent == clause.dependents[0] and clause.dependents.count(dependent) == 1
    return follows_subject and not is_subject and dependent.relation.startswith(("nsubj", "expl:comp"))


def _is_reflexive(dependent: Dependent, clause: Clause, grammar: Grammar) -> bool:
    if dependent.relation == "expl:pv":
        return dependent.word not in grammar.dummy_clitics
    if dependent.word not in grammar.reflexives or dependent.relation == "expl:subj":
        return False
    return _agrees(dependent.word, clause, grammar) or dependent.relation.startswith("expl")


def _clausal(category: str, marker: str, clause: Clause, grammar: Grammar) -> Slot:
    if category == "Ssub" and not grammar.is_general:
        # Of *à ce que* the preposition counts. Any other conjunction opens an indirect question.
        opening = marker.partition(" ")[0]
        marker = opening if prepositional(opening).function != "POBJ" else ""
    elif marker in grammar.bare_infinitive_markers or marker.rpartition(" ")[2] in grammar.complementisers:
        marker = ""
    if clause.verb == grammar.to_be and marker in ("", "de"):
        return Slot("ATS", category)
    return prepositional(marker, category) if marker else Slot("OBJ", category)


def _attribute(category: str, marker: str, clause: Clause, grammar: Grammar) -> Slot:
    oblique = prepositional(marker)
    if oblique.function != "POBJ" and category == "NP" and clause.verb not in grammar.copulas:
        return oblique
    return Slot("ATS", "PP", marker) if marker else Slot("ATS", category)


def _object(dependent: Dependent, clause: Clause, grammar: Grammar) -> Slot:
    # The *de* of *ne pas avoir de raison* is an article.
    if dependent.marker not in ("", *["de"] * (not clause.noun_is_object), *grammar.complementisers):
        return prepositional(dependent.marker)
    if grammar.clitics.get(dependent.word) == grammar.dative_preposition:
        return _dative(grammar)
    if clause.verb in grammar.copulas and not any(
        other.relation == "expl:subj" for other in clause.dependents
    ):
        return Slot("ATS", "AP" if dependent.category == "AP" else "NP")
    return OBJECT


def _is_complement(slot: Slot | None) -> bool:
    return slot is not None and (slot.function == "OBJ" or slot.category in ("VPinf", "Ssub"))


def _is_agent(dependent: Dependent, grammar: Grammar) -> bool:
    return dependent.relation == "obl:agent" or (
        dependent.marker in grammar.agent_prepositions and dependent.category != "VPinf"
    )


def _unusable(clause: Clause, slots: Slots, grammar: Grammar) -> str:
    if clause.has_enclitic:
        return ENCLITIC
    if clause.causative:
        return CAUSATIVE
    if clause.is_adjective or (clause.form == Form.PAST_PARTICIPLE and not any(slots)):
        return ADJECTIVAL
    # Without a list of the verbs that have no passive, *nacido en Lima* would show an object.
    if grammar.is_general and clause.form == Form.PAST_PARTICIPLE and not clause.passive_auxiliary:
        return ADJECTIVAL
    if clause.form == Form.FINITE and not any(slots) and not clause.is_main:
        return STRANDED
    # The "object" of *vient ensuite la question* is its subject.
    is_inverted = clause.verb in grammar.never_passive and not clause.subject
    if (clause.noun_is_object or is_inverted) and OBJECT in slots:
        return DOUBTFUL
    is_transitive = any(map(_is_complement, slots)) or clause.relative_object
    if is_transitive or REFLEXIVE in slots or _is_passive(clause, slots, grammar):
        return ""
    if clause.doubtful_object and (clause.noun_is_object or _can_have_object(clause, grammar)):
        return DOUBTFUL
    inverted = (dependent.relation == "nsubj" and not dependent.precedes for dependent in clause.dependents)
    return REPORTING if clause.is_parenthetical and any(inverted) else ""


def _is_passive(clause: Clause, slots: Slots, grammar: Grammar) -> bool:
    if REFLEXIVE in slots or clause.verb in grammar.never_passive:
        return False
    if clause.verb in grammar.sometimes_passive:
        marked = any(dependent.relation.endswith((":pass", ":agent")) for dependent in clause.dependents)
        return marked and clause.passive_auxiliary
    return clause.passive_auxiliary or (clause.form == Form.PAST_PARTICIPLE and OBJECT not in slots)


def _is_impersonal(clause: Clause, slots: Slots, grammar: Grammar) -> bool:
    if clause.verb in grammar.impersonal_verbs:
        return True
    if not any(map(attrgetter("word"), clause.dependents)):
        return False
    # In *le Conseil a-t-il répondu* the pronoun only repeats the subject.
    if any(
        slot == SUBJECT and dependent.precedes and dependent.word not in grammar.impersonal_subjects
        for dependent, slot in zip(clause.dependents, slots, strict=True)
    ):
        return False
    if any((clause.verb, dependent.word) in grammar.fixed_clitics for dependent in clause.dependents):
        return True
    # In *il convient de partir* it only holds the place of the subject.
    if any(dependent.relation.startswith("csubj") for dependent in clause.dependents):
        return False
    # In *il peut arriver* it belongs to the infinitive.
    if any(dependent[:4] == ("xcomp", "VPinf", "", "") for dependent in clause.dependents):
        return False
    return any(
        dependent.relation.startswith("expl") and dependent.word in grammar.impersonal_subjects
        for dependent in clause.dependents
    )


def _without_subject(clause: Clause, slots: Slots, grammar: Grammar) -> Slots:
    """What follows an impersonal verb is its object, as in Dicovalence."""

    def refilled(dependent: Dependent, slot: Slot | None) -> Slot | None:
        if dependent.word in grammar.impersonal_subjects:
            return IMPERSONAL
        return _subject_as_object(slot)

    return list(map(refilled, clause.dependents, slots))


def _active(clause: Clause, slots: Slots, grammar: Grammar) -> Slots:
    def refilled(dependent: Dependent, slot: Slot | None) -> Slot | None:
        if _is_agent(dependent, grammar):
            return SUBJECT
        return _subject_as_object(slot)

    return list(map(refilled, clause.dependents, slots))


def _subject_as_object(slot: Slot | None) -> Slot | None:
    return Slot("OBJ", slot.category) if slot and slot.function == "SUJ" else slot


def _can_have_object(clause: Clause, grammar: Grammar) -> bool:
    return not (
        clause.noun_is_object or clause.verb in grammar.never_passive or clause.verb in grammar.copulas
    )


def _settle_objects(clause: Clause, given: Slots, unsaid: list[Slot], grammar: Grammar) -> Slots:
    """Functions that depend on whether the verb has a direct object."""
    slots = list(given)
    objects = [place for place, slot in enumerate(slots) if slot and slot.function == "OBJ"]
    for place in objects:
        # In *que je viens de citer* it is the infinitive's.
        is_relative = clause.dependents[place].word in grammar.relative_objects
        if is_relative and any(slot and slot.category == "VPinf" for slot in given):
            slots[place] = None
    for place in objects if len(objects) > 1 else []:
        word = clause.dependents[place].word
        # Beside another object, *me* is a dative, and *en* belongs to that object: *il en prend trois*.
        is_personal = word in grammar.reflexives and grammar.dative_preposition
        if is_personal and not clause.dependents[place].relation.startswith("nsubj"):
            perceived = Slot("OBJ", "VPinf") in slots
            slots[place] = slots[place] if perceived else _dative(grammar)
        elif word in grammar.dummy_clitics:
            slots[place] = None
    is_affected = (slot.function == "ATS" or slot.category in ("VPinf", "Ssub") for slot in slots if slot)
    if OBJECT not in (*slots, *unsaid) or not any(is_affected):
        return slots
    # *Le convaincre que* is real. After a noun, the clause is far more often that noun's own.
    after_noun = any(
        slot == OBJECT and dependent.relation == "obj" and not dependent.word
        for dependent, slot in zip(clause.dependents, slots, strict=True)
    )
    second_clause = Slot("DEOBJ" if grammar.dative_preposition else "ATO", "Ssub")
    beside_object = {
        Slot("OBJ", "VPinf"): Slot("ATO", "VPinf"),
        Slot("OBJ", "Ssub"): None if after_noun else second_clause,
    }
    return [
        slot and (slot._replace(function="ATO") if slot.function == "ATS" else beside_object.get(slot, slot))
        for slot in slots
    ]


def _once_each(slots: Sequence[Slot | None]) -> Slots:
    """A function is filled once; POBJ once for each preposition. A repeat keeps its mark only if it is alike."""
    first: dict[object, Slot] = {}

    def place(slot: Slot) -> object:
        return slot if slot.function in ("POBJ", "DUMMY") else slot.function

    return [slot if slot and first.setdefault(place(slot), slot) == slot else None for slot in slots]
