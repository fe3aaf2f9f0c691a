"""What a lead says of a table of judgements on the import pages."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms

from annotation.imports.people import NO_ACCOUNT
from annotation.imports.plan import ImportOptions, ImportPreview
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.judgements.table import Layout
from lexapp.projects.models import Project, Resource, Run

COLUMN_USES = {
    "": "As its name or cells suggest",
    "item": "Says what was judged",
    "annotators": "One person’s labels",
    "annotator": "Says who judged",
    "label": "The label of whoever judged",
    "comments": "Comments",
    "ignore": "Leave out",
}


class UploadForm(forms.Form):
    table = forms.FileField(help_text="CSV, TSV or XLSX. You see a preview before any judgement is stored.")

    def clean_table(self) -> Any:
        if self.cleaned_data["table"].size > limits.TABLE_BYTES:
            raise forms.ValidationError(f"A table can have {limits.TABLE_BYTES // limits.MIB} MB at most.")
        return self.cleaned_data["table"]


class TableCampaignForm(UploadForm):
    run = forms.ModelChoiceField(
        Run.objects.none(), empty_label=None, help_text="It supplies the concordances."
    )
    reference = forms.ModelChoiceField(
        Resource.objects.none(), required=False, empty_label="None", help_text="The gold standard amends it."
    )

    def __init__(self, project: Project, *sent: Any) -> None:
        super().__init__(*sent)
        self.fields["run"].queryset = project.runs.finished()  # type: ignore[attr-defined]
        self.fields["reference"].queryset = project.resources.lexicons()  # type: ignore[attr-defined]
        if not project.kind.amending:
            del self.fields["reference"]


class PersonRow(NamedTuple):
    name: str
    """As the table has it."""
    chosen: int | None
    """None while the lead has yet to say."""
    typed: str
    unnamed: bool
    changes: int


class Choices:
    """The preview's menus, each named after what it is about: `label:yes`, `person:Anna`, `column:notes`."""

    def __init__(self, sent: Mapping[str, Any]) -> None:
        by_kind: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for key, value in sent.items():
            kind, _, subject = key.partition(":")
            by_kind[kind][subject] = value
        self.labels, self.names, self.columns = by_kind["label"], by_kind["name"], by_kind["column"]
        self.in_rows = bool(sent.get("in_rows"))
        self.people = {
            name: int(value)
            for name, value in by_kind["person"].items()
            if value.isdecimal() and len(value) < 18
        }

    def options(self) -> ImportOptions:
        used: dict[str, Any] = {
            use: [name for name, chosen in self.columns.items() if chosen == use]
            for use in COLUMN_USES
            if use
        }
        for use in ("annotator", "label"):
            if len(used[use]) > 1:
                raise InputError(f"Choose “{COLUMN_USES[use]}” for one column only.")
            used[use] = next(iter(used[use]), None)
        return ImportOptions(
            Layout(annotators_in_rows=self.in_rows, **used), self.labels, self.people, self.names
        )

    def person_rows(self, found: ImportPreview) -> list[PersonRow]:
        return [
            PersonRow(
                name,
                None if name in found.unnamed and self.people.get(name) != NO_ACCOUNT else person,
                self.names.get(name, ""),
                name in found.unnamed,
                found.changes.get(name, 0),
            )
            for name, person in found.people.items()
        ]
