"""A frame in plain words, as a dictionary would give it."""

from typing import NamedTuple

from lexapp.induction.valency.conjugation import present_tense
from lexapp.induction.valency.general import CASE_NAMES
from lexapp.lexicons.notation import (
    ANY_PLACE,
    FIXED_PREPOSITIONS,
    IMPERSONAL,
    OBJECT,
    REFLEXIVE,
    SUBJECT,
    Frame,
    Slot,
    parse_frame,
)


class _Wording(NamedTuple):
    categories: dict[str, str]
    """What stands for each category; for PP, what follows the preposition."""
    slots: dict[str, str]
    """Slots that do not read as their category does."""
    some_preposition: str
    subject: str


_WORDINGS = {
    "fr": _Wording(
        {
            **dict.fromkeys(["NP", "PP"], "quelque chose"),
            **{"VPinf": "faire quelque chose", "Ssub": "que…", "VPpart": "(participe)"},
            **{"AP": "(adjectif)", "AdvP": "(adverbe)", "XP": "(attribut)"},
        },
        {
            **{"SUJ:NP": "quelqu'un", "SUJ:Ssub": "le fait que…", "OBJ:VPinf": "(de) faire quelque chose"},
            **{"AOBJ:PP[à]": "à quelqu'un", "AOBJ:VPinf": "à faire quelque chose", "AOBJ:Ssub": "à ce que…"},
            **{"DEOBJ:VPinf": "de faire quelque chose", "DEOBJ:Ssub": "(de ce) que…"},
            **{f"POBJ:PP[{ANY_PLACE}]": "quelque part", "POBJ:PP[chez]": "chez quelqu'un"},
            **dict.fromkeys(["ATS:NP", "ATO:NP"], "(nom attribut)"),
        },
        "(préposition)",
        "sujet :",
    ),
    "de": _Wording(
        {
            **dict.fromkeys(["NP", "PP"], "etwas"),
            **{"VPinf": "etwas (zu) tun", "Ssub": "(dass …)", "VPpart": "(Partizip)"},
            **{"AP": "(Adjektiv)", "AdvP": "(Adverb)", "XP": "(Prädikativ)"},
        },
        {"AOBJ:NP": "jemandem", "DEOBJ:NP": "einer Sache (Genitiv)", "DUMMY:REFL": "sich", "DUMMY:il": "es"},
        "(Präposition)",
        "Subjekt:",
    ),
    "en": _Wording(
        {
            **dict.fromkeys(["NP", "PP"], "something"),
            **{"VPinf": "(to) do something", "Ssub": "that…", "VPpart": "doing something"},
            **{"AP": "(adjective)", "AdvP": "(adverb)", "XP": "(predicative)"},
        },
        {"AOBJ:NP": "someone", "DUMMY:REFL": "oneself", "DUMMY:il": "it"},
        "(preposition)",
        "subject:",
    ),
}
_NAMES = {
    **{"SUJ:NP": "subject", "OBJ:NP": "object", "AOBJ:NP": "indirect object", "DUMMY:REFL": "reflexive"},
    **{"DUMMY:il": "empty subject", "NP": "noun", "PP": "noun", "VPinf": "infinitive", "Ssub": "clause"},
    **{"VPpart": "participle", "AP": "adjective", "AdvP": "adverb", "XP": "phrase"},
}
_CLITICS = {"neg": "ne", "REFL": "se", "le": "le", "la": "la", "les": "les", "y": "y", "en": "en"}
_VOWELS = tuple("aàâeéèêiîoôuy")


def in_words(lemma: str, frame: str, language: str) -> str:
    """French is a clause where the verb's form is certain. All else is the infinitive pattern."""
    slots = parse_frame(frame)
    if language not in _WORDINGS:
        return _as_pattern(lemma, slots)
    wording = _WORDINGS[language]
    subjects = [slot for slot in slots if slot.function == "SUJ" or slot.category in ("il", "ça")]
    subject = _phrase(subjects[0], wording) if subjects else ""
    others = [slot for slot in slots if slot not in subjects]
    if language == "fr":
        verb, *noun = lemma.split(" ", 1)
        form = present_tense(verb) if subject else None
        words = [_with_clitics(form or verb, slots), *noun, *_french_complements(others, wording)]
        if form:
            return " ".join([subject, *words])
    else:
        others.sort(key=lambda slot: (slot != REFLEXIVE, slot != Slot("AOBJ", "NP")))
        complements = [_phrase(slot, wording) for slot in others]
        words = [*complements, lemma] if language == "de" else ["to", lemma, *complements]
    return " ".join(words) + (f" ({wording.subject} {subject})" if subjects not in ([], [SUBJECT]) else "")


def _as_pattern(lemma: str, slots: Frame) -> str:
    """For any language: its own verb and prepositions, and the rest named in brackets."""

    def named(slot: Slot) -> str:
        name = _NAMES.get(str(slot)) or _NAMES.get(slot.category, slot.category)
        if slot.function in ("SUJ", "ATS", "ATO") and str(slot) not in _NAMES:
            name = f"{name} as {'subject' if slot.function == 'SUJ' else 'predicative'}"
        if slot.preposition in CASE_NAMES:
            return f"[{name} in the {slot.preposition}]"
        implied = "" if slot.category == "NP" else FIXED_PREPOSITIONS.get(slot.function, "")
        return f"{slot.preposition or implied} [{name}]".strip()

    before = [slot for slot in slots if slot.function == "SUJ" or slot == IMPERSONAL]
    after = sorted((slot for slot in slots if slot not in before), key=lambda slot: slot != REFLEXIVE)
    return " ".join([*map(named, before), lemma, *map(named, after)])


def _phrase(slot: Slot, wording: _Wording) -> str:
    if str(slot) in wording.slots:
        return wording.slots[str(slot)]
    unnamed = slot.category == "PP" or (slot.function == "POBJ" and slot.category != "AdvP")
    preposition = slot.preposition or (wording.some_preposition if unnamed else "")
    return f"{preposition} {wording.categories.get(slot.category, slot.category)}".strip()


def _french_complements(slots: list[Slot], wording: _Wording) -> list[str]:
    complements = [slot for slot in slots if slot.function != "DUMMY" or slot.category == "là"]
    clausal = [slot for slot in complements if slot.category in ("VPinf", "Ssub")]
    phrases = [
        # The object is who does what the infinitive says: *obliger quelqu'un à faire*.
        "quelqu'un" if slot == OBJECT and clausal else _phrase(slot, wording)
        for slot in sorted(complements, key=lambda slot: slot in clausal)
    ]
    return ["pas"] * (Slot("DUMMY", "neg") in slots) + phrases


def _with_clitics(verb: str, slots: Frame) -> str:
    for name, clitic in reversed(_CLITICS.items()):
        if Slot("DUMMY", name) not in slots:
            continue
        if clitic[-1] in "ae" and verb.startswith(_VOWELS):
            verb = f"{clitic[0]}'{verb}"
        elif clitic[-1] in "ae" and verb.startswith("h"):
            # Spelling does not tell *s'habiller* from *se hâter*.
            verb = f"{clitic}/{clitic[0]}'{verb}"
        else:
            verb = f"{clitic} {verb}"
    return verb
