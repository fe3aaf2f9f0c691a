from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from annotation.access import campaign_for
from annotation.imports import importing
from annotation.imports.forms import COLUMN_USES, Choices, TableCampaignForm, UploadForm
from annotation.imports.people import NO_ACCOUNT, judging_members, stand_ins
from annotation.imports.plan import NO_ANSWER
from annotation.imports.withdrawal import judgements_of, obstacle, start_withdrawal
from annotation.models import JudgementImport
from lexapp.accounts.models import User
from lexapp.accounts.visitors import user_of
from lexapp.errors import InputError
from lexapp.judgements.questions import Remedy, answered_at
from lexapp.pages.rendering import errors_on
from lexapp.pages.requests import HtmxRequest
from lexapp.projects.access import LEADS, project_for
from lexapp.projects.jobs.polling import follow


@require_http_methods(["GET", "HEAD", "POST"])
def new_campaign(request: HttpRequest, project_id: int) -> HttpResponse:
    user = user_of(request)
    project = project_for(user, project_id, LEADS)
    form = TableCampaignForm(project, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        with errors_on(form):
            table, run = form.cleaned_data["table"], form.cleaned_data["run"]
            reference = form.cleaned_data.get("reference")
            return follow(
                request, importing.start_campaign_from_table(user, run, table.name, table.chunks(), reference)
            )
    return render(request, "adjudication/table_campaign.html", {"project": project, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_for(user_of(request), campaign_id, LEADS)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with errors_on(form):
            table = form.cleaned_data["table"]
            stored = importing.upload_judgements(user_of(request), campaign, table.name, table.chunks())
            return redirect(stored)
    imports = [
        (each, _whose(each), obstacle(each))
        for each in campaign.imports.select_related("created_by", "withdrawn_by")
    ]
    context = {"campaign": campaign, "project": campaign.project, "form": form, "imports": imports}
    return render(request, "adjudication/import.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HtmxRequest, campaign_id: int, import_id: int) -> HttpResponse:
    """The choices stay in the query, so they outlast a reload."""
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS)
    stored = get_object_or_404(campaign.imports, id=import_id)
    if "action" in request.POST:
        return _act(request, stored)
    if stored.stored is not None:
        if request.method == "POST":
            messages.warning(request, f"{stored} had already been imported. Nothing was added.")
        return _leave(request, stored)
    choices = Choices(request.GET.dict() | request.POST.dict())
    context: dict[str, Any] = {}
    campaign.require_whole()
    if request.method == "POST":
        with _error_into(context):
            return follow(request, importing.start_import(user, stored, choices.options()))
    with _error_into(context):
        context |= _previewed(user, stored, choices)
    context |= {
        "campaign": campaign,
        "project": campaign.project,
        "upload": stored,
        "choices": choices,
        "columns": [(name, choices.columns.get(name, "")) for name in importing.column_names(user, stored)],
        "column_uses": COLUMN_USES,
    }
    return render(request, "adjudication/import_preview.html", context)


@contextmanager
def _error_into(context: dict[str, Any]) -> Iterator[None]:
    try:
        with answered_at(_on_the_page):
            yield
    except InputError as error:
        context["error"] = str(error)


def _previewed(user: User, stored: JudgementImport, choices: Choices) -> dict[str, Any]:
    found, project = importing.preview_import(user, stored, choices.options()), stored.campaign.project
    unknown = [note for note in found.preview.notes if note.startswith("Line ")]
    return {
        "found": found,
        "reading": found.preview.notes[: len(found.preview.notes) - len(unknown)],
        "preview": replace(found.preview, notes=unknown),
        "person_rows": choices.person_rows(found),
        "members": judging_members(project),
        "guests": stand_ins(project).order_by("name"),
        "no_account": NO_ACCOUNT,
        "no_answer": NO_ANSWER,
    }


def _on_the_page(remedy: Remedy) -> str | None:
    return None if "votes" in remedy.settings else ""


def _act(request: HtmxRequest, stored: JudgementImport) -> HttpResponse:
    user = user_of(request)
    try:
        match request.POST["action"]:
            case "discard":
                importing.discard_import(user, stored)
            case "withdraw":
                return follow(request, start_withdrawal(user, stored))
            case "again":
                return redirect(importing.upload_again(user, stored))
    except InputError as error:
        messages.error(request, str(error))
    return _leave(request, stored)


def _leave(request: HtmxRequest, stored: JudgementImport) -> HttpResponse:
    response = redirect("judgement_import", stored.campaign_id)
    # htmx would follow a redirect itself, and look for the preview's parts in the list.
    return HttpResponseClientRedirect(response.url) if request.htmx else response


def _whose(stored: JudgementImport) -> list[User]:
    return list(User.objects.filter(id__in=judgements_of(stored).values("annotator")).order_by("id"))
