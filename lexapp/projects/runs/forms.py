from typing import Any

from django import forms
from django.db.models import QuerySet

from lexapp.pages.fields import form_field
from lexapp.projects.models import Project, Resource, ResourceType
from lexapp.projects.runs.methods import Input, Method
from lexapp.projects.runs.starting import RunPlan, rankable_runs


class RunForm(forms.Form):
    """Asks for the inputs and settings that the method declares."""

    def __init__(self, project: Project, method: Method, data: Any) -> None:
        super().__init__(data)
        self.method, self.settings = method, forms.Form(data)
        self.settings.fields.update({name: form_field(option) for name, option in method.options.items()})
        self.lacking: list[tuple[str, ResourceType]] = []
        if method.reranks:
            runs = rankable_runs(project, method)
            self.fields["parent"] = forms.ModelChoiceField(runs, label="Run to rank anew", empty_label=None)
        for each in method.inputs:
            resources = project.resources.usable(*each.types)
            if each.lacking and not resources:
                self.lacking.append((each.lacking, ResourceType(each.types[0])))
            if each.lacking or resources:
                self.fields[each.role] = _input_field(each, resources)
        self.fields["name"] = forms.CharField(max_length=200, required=False, help_text="Optional.")

    def is_valid(self) -> bool:
        return super().is_valid() and self.settings.is_valid()

    def plan(self) -> RunPlan:
        given = self.cleaned_data
        inputs = {each.role: given.get(each.role) for each in self.method.inputs}
        return RunPlan(self.method, inputs, given["name"], given.get("parent"), self.settings.cleaned_data)


def _input_field(wanted: Input, resources: QuerySet[Resource]) -> forms.Field:
    shown: dict[str, Any] = {
        "label": wanted.label,
        "help_text": wanted.help,
        "required": bool(wanted.lacking),
    }
    if wanted.several:
        ticked = resources.filter(type=wanted.types[0]) if wanted.preselected else ()
        return forms.ModelMultipleChoiceField(
            resources, widget=forms.CheckboxSelectMultiple, initial=ticked, **shown
        )
    newest = resources.last() if wanted.preselected else None
    return forms.ModelChoiceField(
        resources, empty_label=None if wanted.lacking else "None", initial=newest, **shown
    )
