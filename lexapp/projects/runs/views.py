from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexapp.accounts.visitors import user_of
from lexapp.induction.meaning.choice import fetched_model
from lexapp.pages.rendering import errors_on
from lexapp.pages.requests import HtmxRequest
from lexapp.projects.access import LEADS, READERS, project_for, run_for
from lexapp.projects.jobs.polling import job_progress
from lexapp.projects.runs.forms import RunForm
from lexapp.projects.runs.starting import cancel_run, delete_run, retry_run, start_run


def run_list(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, READERS)
    return render(request, "runs/list.html", {"project": project, "runs": project.runs.with_inputs()})


def new(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, LEADS)
    forms = {method.id: RunForm(project, method, request.POST or None) for method in project.kind.methods}
    possible = [method_id for method_id, form in forms.items() if not form.lacking]
    form = forms.get(request.GET.get("method") or [*possible, *forms][0])
    if form is None:
        raise Http404
    if form.is_valid():
        with errors_on(form):
            return redirect(start_run(user_of(request), project, form.plan()))
    return render(request, "runs/new.html", {"project": project, "form": form, "encoder": fetched_model()})


def detail(request: HtmxRequest, run_id: int) -> HttpResponse:
    """Shows no score, so that a lead who wants to judge blind can stop here."""
    run = run_for(user_of(request), run_id, READERS)
    if request.htmx:
        return job_progress(request, run)
    unavailable = run.unavailable_filters
    context = {
        "project": run.project,
        "run": run,
        "settings": {name.replace("_", " "): value for name, value in run.settings.items()},
        "unavailable": [
            (rule, unavailable[rule.id]) for rule in run.project.kind.filters if rule.id in unavailable
        ],
    }
    return render(request, "runs/detail.html", context)


@require_POST
def cancel(request: HttpRequest, run_id: int) -> HttpResponse:
    run = run_for(user_of(request), run_id, LEADS)
    cancel_run(user_of(request), run)
    return redirect(run)


@require_POST
def retry(request: HttpRequest, run_id: int) -> HttpResponse:
    run = run_for(user_of(request), run_id, LEADS)
    retry_run(user_of(request), run)
    return redirect(run)


@require_POST
def delete(request: HttpRequest, run_id: int) -> HttpResponse:
    run = run_for(user_of(request), run_id, LEADS)
    delete_run(user_of(request), run)
    messages.success(request, f"{run} was deleted.")
    return redirect("runs", run.project_id)
