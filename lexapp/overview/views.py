from heapq import nlargest
from operator import attrgetter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.planning.coverage import RICHEST_GROUPS, coverage
from annotation.planning.removal import delete_project
from evaluation.gold.growth import growth
from lexapp.accounts.visitors import user_of
from lexapp.entries.attesting import framenet_resource
from lexapp.errors import InputError
from lexapp.overview.chain import chain
from lexapp.overview.forms import NameForm, ProjectForm
from lexapp.overview.lexicon.chart import step_chart
from lexapp.pages.rendering import errors_on
from lexapp.projects.access import LEADS, MEMBERS, READERS, project_for
from lexapp.projects.kinds import KINDS
from lexapp.projects.models import Role
from lexapp.projects.projects import create_project, rename_project


def home(request: HttpRequest) -> HttpResponse:
    memberships = (
        user_of(request).memberships.filter(removed=None).select_related("project").order_by("project")
    )
    return render(request, "overview/home.html", {"memberships": memberships})


def new_project(request: HttpRequest) -> HttpResponse:
    form = ProjectForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            name, kind, language = (form.cleaned_data[field] for field in ("name", "kind", "language"))
            return redirect(create_project(user_of(request), name, KINDS[kind], language))
    return render(request, "overview/new_project.html", {"form": form})


def project_home(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, MEMBERS)
    if project.role_of(user_of(request)) == Role.ANNOTATOR:
        return redirect("campaigns", project.id)
    steps = chain(project)
    context = {
        "project": project,
        "steps": steps,
        "next_step": next((s for s in steps if not s.reached), None),
    }
    return render(request, "overview/project.html", context)


@require_safe
def lexicon_overview(request: HttpRequest, project_id: int) -> HttpResponse:
    """The project's page fetches it once it has opened, since it grows with the lexicon."""
    project = project_for(user_of(request), project_id, READERS)
    grown, groups = growth(project), coverage(project)
    richest = [row for row in groups[:RICHEST_GROUPS] if row.waiting]
    context = {
        "project": project,
        "growth": grown,
        "chart": step_chart(grown.over_time),
        "framenet": framenet_resource(project),
        "largest": [
            row for row in nlargest(RICHEST_GROUPS, groups, key=attrgetter("entries")) if row.entries
        ],
        "richest": richest,
        "in_richest": sum(row.waiting for row in richest),
        "waiting": sum(row.waiting for row in groups),
    }
    return render(request, "lexicon/growth.html", context)


def project_settings(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, LEADS)
    form = NameForm(request.POST or None, initial={"name": project.name})
    if form.is_valid():
        rename_project(user_of(request), project, form.cleaned_data["name"])
        return redirect(project)
    return render(request, "overview/settings.html", {"project": project, "form": form})


@require_POST
def delete(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, LEADS)
    if request.POST.get("confirmation", "").strip() != project.name:
        raise InputError("To delete the project, type its name exactly.")
    delete_project(user_of(request), project)
    messages.success(request, f"{project} was deleted.")
    return redirect("home")
