from typing import Any

from django import forms

from lexapp.errors import InputError
from lexapp.projects.models import Run
from lexapp.projects.runs.candidates import SORTS, Selection


class SelectionForm(forms.Form):
    """The query string of a run's page and of its downloads."""

    search = forms.CharField(required=False, max_length=200)
    frame = forms.CharField(required=False)
    lemma = forms.CharField(required=False)
    kept_only = forms.BooleanField(required=False)
    minimum_score = forms.FloatField(required=False)
    sort = forms.ChoiceField(choices=[(sort, sort) for sort in SORTS], required=False)

    def __init__(self, run: Run, data: Any) -> None:
        super().__init__(data)
        self.run, rules = run, run.project.kind.filters
        self.fields["filters"] = forms.MultipleChoiceField(
            choices=[(rule.id, rule.name) for rule in rules], required=False
        )
        for rule in rules:
            if rule.takes_threshold:
                self.fields[rule.id] = forms.FloatField(required=False, min_value=0)

    def selection(self) -> Selection:
        if not self.is_valid():
            name, causes = next(iter(self.errors.items()))
            raise InputError(f"{name}: {causes[0]}")
        return Selection.of(self.run, self.cleaned_data)
