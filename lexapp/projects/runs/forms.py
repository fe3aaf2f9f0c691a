from typing import Any

from django import forms

from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.valency.settings import OBLIQUES, ValencySettings
from lexapp.projects.models import Method, Project
from lexapp.projects.runs.starting import RECIPES, RunPlan

_INPUT_LABELS = {
    "corpus": "Corpus",
    "framenet": "FrameNet",
    "dictionary": "Dictionary",
    "reference": "Lexicon to learn from",
    "other_references": "Lexicons for the frame filter",
}
_OPTIONAL_HELP = {
    "corpus": "Gives the annotators a concordance.",
    "dictionary": "Raises the score of the candidates that it confirms.",
    "other_references": "A frame that none of the run’s lexicons lists for any verb is dropped.",
}


class FrameSettingsForm(forms.Form):
    minimum_pairs = forms.IntegerField(
        min_value=1,
        max_value=1_000_000,
        initial=FrameSettings.minimum_pairs,
        help_text="A word with fewer links to English lexical units gives no candidates.",
    )
    multiword_units = forms.BooleanField(
        label="English multiword units (give up)", required=False, initial=FrameSettings.multiword_units
    )
    separable_verbs = forms.BooleanField(
        label="Separable verbs (schlägt … vor)", required=False, initial=FrameSettings.separable_verbs
    )
    reflexive_verbs = forms.BooleanField(
        label="Reflexive verbs (se plaindre)", required=False, initial=FrameSettings.reflexive_verbs
    )


class ValencySettingsForm(forms.Form):
    threshold = forms.FloatField(
        min_value=0,
        max_value=1,
        required=False,
        help_text="A frame’s least share of its verb’s uses (EasyLex) or least probability (learned filter). "
        "Leave it empty for the method’s default.",
    )
    obliques = forms.ChoiceField(
        label="Prepositional phrases that count", choices=OBLIQUES, initial=ValencySettings.obliques
    )
    minimum_count = forms.IntegerField(
        min_value=1,
        max_value=1_000_000,
        initial=ValencySettings.minimum_count,
        help_text="Verbs that occur less often are left out.",
    )
    seed = forms.IntegerField(min_value=0, max_value=2**31 - 1, initial=ValencySettings.seed)


SETTINGS_FORMS: dict[type | None, type[forms.Form]] = {
    FrameSettings: FrameSettingsForm,
    ValencySettings: ValencySettingsForm,
    None: forms.Form,
}


class RunForm(forms.Form):
    """Asks for the inputs that the method reads."""

    def __init__(self, project: Project, method: str, data: Any) -> None:
        super().__init__(data)
        self.method, recipe = method, RECIPES[method]
        self.settings = SETTINGS_FORMS[recipe.settings](data)
        self.lacking = [types[0] for types in recipe.needs.values() if not project.resources.usable(*types)]
        if method == Method.RERANKED:
            runs = project.runs.finished().filter(method=Method.PARALLEL)
            self.fields["parent"] = forms.ModelChoiceField(runs, label="Run to rank anew", empty_label=None)
        for name, types in recipe.inputs.items():
            resources, label = project.resources.usable(*types), _INPUT_LABELS[name]
            if name in recipe.needs:
                newest_if_corpus = resources.last() if name == "corpus" else None
                self.fields[name] = forms.ModelChoiceField(
                    resources, label=label, empty_label=None, initial=newest_if_corpus
                )
            elif resources and name == "other_references":
                self.fields[name] = forms.ModelMultipleChoiceField(
                    resources,
                    label=label,
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                    initial=() if "reference" in recipe.needs else resources.filter(type=types[0]),
                    help_text=_OPTIONAL_HELP[name],
                )
            elif resources:
                self.fields[name] = forms.ModelChoiceField(
                    resources,
                    label=label,
                    required=False,
                    empty_label="None",
                    initial=resources.last() if name == "corpus" else None,
                    help_text=_OPTIONAL_HELP[name],
                )
        self.fields["name"] = forms.CharField(max_length=200, required=False, help_text="Optional.")

    def is_valid(self) -> bool:
        return super().is_valid() and self.settings.is_valid()

    def plan(self) -> RunPlan:
        return RunPlan(self.method, **self.cleaned_data, settings=self.settings.cleaned_data)
