from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from annotation import judgement_import as importing
from annotation.access import campaign_for
from annotation.import_people import NO_ACCOUNT, judging_members
from annotation.judgement_import import ImportOptions
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.metrics.judgement_table import Layout
from lexapp.projects.access import LEADS, project_for, user_of
from lexapp.projects.kinds import VALENCY
from lexapp.projects.models import Project, Resource, Run
from lexapp.projects.rendering import errors_on

_LABEL, _PERSON = "label:", "person:"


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
        if project.kind is not VALENCY:
            del self.fields["reference"]


class LayoutForm(forms.Form):
    """Its fields are named as the options of `lexapp agreement` are, which the reader's messages mention."""

    item = forms.CharField(required=False, help_text="--item: the columns that say what was judged.")
    annotators = forms.CharField(required=False, help_text="--annotators: their columns, if each has one.")
    annotator = forms.CharField(
        required=False, help_text="--annotator: who judged, with a row per judgement."
    )
    label = forms.CharField(required=False, help_text="--label: the label, with a row per judgement.")
    ignore = forms.CharField(required=False, help_text="--ignore: columns to leave out.")
    no_answer = forms.CharField(required=False, help_text="--no-answer: values that are no label, such as ?.")

    def layout(self) -> Layout:
        if not self.is_valid():
            raise InputError("The names of the columns cannot be read. Type them again.")
        names = {
            field: [name.strip() for name in text.split(",") if name.strip()]
            for field, text in self.cleaned_data.items()
        }
        return Layout(
            item=names["item"],
            annotators=names["annotators"],
            annotator=self.cleaned_data["annotator"] or None,
            label=self.cleaned_data["label"] or None,
            ignore=names["ignore"],
            no_answer=names["no_answer"] or None,
        )


@require_http_methods(["GET", "HEAD", "POST"])
def new_campaign(request: HttpRequest, project_id: int) -> HttpResponse:
    user = user_of(request)
    project = project_for(user, project_id, LEADS)
    form = TableCampaignForm(project, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        with errors_on(form):
            table, run = form.cleaned_data["table"], form.cleaned_data["run"]
            reference = form.cleaned_data.get("reference")
            stored = importing.campaign_from_table(user, run, table.name, table.chunks(), reference)
            return redirect("judgement_import_preview", stored.campaign_id, stored.id)
    return render(request, "adjudication/table_campaign.html", {"project": project, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_for(user_of(request), campaign_id, LEADS)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with errors_on(form):
            table = form.cleaned_data["table"]
            stored = importing.upload_judgements(user_of(request), campaign, table.name, table.chunks())
            return redirect("judgement_import_preview", campaign.id, stored.id)
    imports = campaign.imports.select_related("created_by")
    context = {"campaign": campaign, "project": campaign.project, "form": form, "imports": imports}
    return render(request, "adjudication/import.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, campaign_id: int, import_id: int) -> HttpResponse:
    """The choices are in the query, so what is confirmed is what was previewed."""
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS)
    stored = get_object_or_404(campaign.imports, id=import_id)
    if "discard" in request.POST:
        importing.discard_import(user, stored)
    if "discard" in request.POST or stored.stored is not None:
        return redirect("judgement_import", campaign.id)
    form, found = LayoutForm(request.GET), None
    with errors_on(form):
        options = _options(form, request.GET)
        if request.method == "POST":
            count = importing.confirm_import(user, stored, options)
            messages.success(request, f"Judgements added from {stored}: {count:,}.")
            return redirect("agreement", campaign.id)
        found = importing.preview_import(user, stored, options)
    context = {
        "campaign": campaign,
        "project": campaign.project,
        "upload": stored,
        "form": form,
        "found": found,
        "members": judging_members(campaign.project),
        "no_account": NO_ACCOUNT,
    }
    return render(request, "adjudication/import_preview.html", context)


def _options(form: LayoutForm, query: QueryDict) -> ImportOptions:
    labels, people = (
        {key.removeprefix(prefix): query.get(key, "") for key in query if key.startswith(prefix)}
        for prefix in (_LABEL, _PERSON)
    )
    ids = {name: int(value) for name, value in people.items() if value.isdecimal() and len(value) < 18}
    return ImportOptions(form.layout(), labels, ids)
