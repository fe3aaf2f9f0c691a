from typing import Any

from django import forms

from annotation.kinds.describing import CATEGORY_NAMES, FUNCTION_NAMES
from annotation.models import Item
from annotation.queue.judging import COMMENT_CHARACTERS, LEMMA_CHARACTERS
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import ALLOWED_CATEGORIES, FUNCTIONS, format_frame, make_slot, takes_preposition
from lexapp.projects.kinds import FRAMES, VALENCY

PARTS_OF_SPEECH = [
    ("v", "verb"),
    ("n", "noun"),
    ("a", "adjective"),
    ("adv", "adverb"),
    ("prep", "preposition"),
]


class ProposalForm(forms.Form):
    comment = forms.CharField(label="An example or a comment", max_length=COMMENT_CHARACTERS, required=False)

    def entry(self, beside: Item) -> Entry:
        raise NotImplementedError


class UnitForm(ProposalForm):
    lemma = forms.CharField(label="Lemma or expression", max_length=LEMMA_CHARACTERS)
    pos = forms.ChoiceField(
        label="Part of speech", choices=[("", "Choose…"), *PARTS_OF_SPEECH], required=False
    )
    field_order = ["lemma", "pos"]

    def entry(self, beside: Item) -> Entry:
        return Entry(beside.frame, self.cleaned_data["lemma"], self.cleaned_data["pos"])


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


PROPOSAL_FORMS: dict[str, type[ProposalForm]] = {FRAMES.id: UnitForm, VALENCY.id: SlotsForm}
