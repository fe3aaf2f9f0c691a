from typing import Any

from django import forms

from lexapp.projects.kinds import KINDS
from lexapp.projects.languages import language_choices


class NameForm(forms.Form):
    name = forms.CharField(max_length=120, widget=forms.TextInput({"autofocus": True}))


class ProjectForm(NameForm):
    kind = forms.ChoiceField(
        choices=[(kind.id, f"{kind.name}: {kind.description}") for kind in KINDS.values()],
        widget=forms.RadioSelect,
        initial=next(iter(KINDS)),
    )
    language = forms.ChoiceField(
        label="Language of the lexicon",
        choices=lambda: [("", "Choose…"), *language_choices()],
        required=False,
    )
    other_language = forms.CharField(
        label="Or its ISO 639 code",
        required=False,
        max_length=3,
        help_text="For a language that is not in the list. Its text may have to come analysed, as CoNLL-U.",
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        values["language"] = values.get("other_language", "").lower() or values.get("language")
        if not values["language"]:
            self.add_error("language", "Choose the language whose words the lexicon will list.")
        return values
