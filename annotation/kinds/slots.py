"""A valency frame's slots, in words and as a form."""

from typing import Any

from django import forms

from annotation.kinds.judging import ProposalForm
from annotation.models import Item
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import (
    ALLOWED_CATEGORIES,
    FUNCTIONS,
    Slot,
    format_frame,
    make_slot,
    takes_preposition,
)

FUNCTION_NAMES = {
    "SUJ": "subject",
    "OBJ": "object",
    "ATS": "attribute of the subject",
    "ATO": "attribute of the object",
    "ATB": "attribute",
    "AOBJ": "indirect object",
    "DEOBJ": "genitive or de-object",
    "POBJ": "prepositional object",
    "DUMMY": "fixed word",
}
CATEGORY_NAMES = {
    "NP": "noun phrase",
    "PP": "prepositional phrase",
    "VPinf": "infinitive",
    "VPpart": "participle",
    "Ssub": "clause",
    "AP": "adjective",
    "AdvP": "adverb",
    "XP": "any phrase",
    "REFL": "reflexive pronoun",
    "il": "impersonal subject",
    "neg": "negation",
}


def gloss(slot: Slot) -> str:
    category = CATEGORY_NAMES.get(slot.category, f"“{slot.category}”")
    preposition = f" with “{slot.preposition}”" if slot.preposition else ""
    return f"{FUNCTION_NAMES[slot.function]}: {category}{preposition}"


class SlotsForm(ProposalForm):
    """A row for each slot that a frame can have."""

    ROWS = {function: function for function in FUNCTIONS[:-1]} | {
        "POBJ2": "POBJ",
        "DUMMY": "DUMMY",
        "DUMMY2": "DUMMY",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, function in self.ROWS.items():
            categories = [each for each in ALLOWED_CATEGORIES[function] if each != "XP"]
            titles = [
                f"{each} – {CATEGORY_NAMES[each]}" if each in CATEGORY_NAMES else each for each in categories
            ]
            self.fields[name] = forms.ChoiceField(
                label=f"{function}, {'' if name == function else 'second '}{FUNCTION_NAMES[function]}",
                choices=[("", "–"), *zip(categories, titles, strict=True)],
                initial="NP" if function == "SUJ" else "",
                required=False,
            )
            if any(takes_preposition(function, each) for each in categories):
                described = {"placeholder": "preposition", "aria-label": f"Preposition of {name}"}
                self.fields[f"{name}_preposition"] = forms.CharField(
                    max_length=40, required=False, widget=forms.TextInput(described)
                )

    def rows(self) -> list[list[forms.BoundField]]:
        return [
            [self[each] for each in (name, f"{name}_preposition") if each in self.fields]
            for name in self.ROWS
        ]

    def entry(self, beside: Item) -> Entry:
        given = self.cleaned_data
        for name, function in self.ROWS.items():
            if (preposition := given.get(f"{name}_preposition")) and not given[name]:
                raise InputError(
                    f"Choose what follows “{preposition}” in {function}, or remove the preposition."
                )
        slots = {
            make_slot(function, given[name], given.get(f"{name}_preposition", ""))
            for name, function in self.ROWS.items()
            if given[name]
        }
        return Entry(format_frame(slots), beside.lemma, beside.pos)
