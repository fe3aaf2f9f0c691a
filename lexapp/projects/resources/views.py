from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexapp.accounts.visitors import user_of
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.pages.rendering import errors_on
from lexapp.pages.requests import HtmxRequest
from lexapp.projects.access import LEADS, READERS, project_for, resource_for
from lexapp.projects.jobs.polling import job_progress
from lexapp.projects.models import ResourceType
from lexapp.projects.resources.adding import (
    OPTIONS,
    add_resource,
    confirm_resource,
    delete_resource,
    discard_resource,
    note_refusal_seen,
    reusable,
    reuse_resource,
)
from lexapp.projects.resources.forms import RESOURCE_FORMS


def resource_list(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, READERS)
    resources = list(project.resources.filter(refusal_seen=False))
    shelves = [
        {
            "type": ResourceType(resource_type),
            "explanation": RESOURCE_FORMS[resource_type].explanation,
            "resources": [resource for resource in resources if resource.type == resource_type],
        }
        for resource_type in project.kind.resource_types
    ]
    return render(request, "resources/list.html", {"project": project, "shelves": shelves})


def add(request: HttpRequest, project_id: int, resource_type: str) -> HttpResponse:
    user = user_of(request)
    project = project_for(user, project_id, LEADS)
    if resource_type not in project.kind.resource_types:
        raise Http404
    form = RESOURCE_FORMS[resource_type](project, request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            name = form.cleaned_data["name"]
            options = {
                option: form.cleaned_data[option]
                for option in OPTIONS[resource_type]
                if option in form.fields
            }
            return redirect(add_resource(user, project, resource_type, form.files_by_role(), name, options))
    own = project.resources.usable(resource_type).values("checksum")
    elsewhere = reusable(user, project).filter(type=resource_type).exclude(checksum__in=own)
    context = {
        "project": project,
        "type": ResourceType(resource_type),
        "form": form,
        "limit": limits.UPLOAD_BYTES,
        "elsewhere": {resource.checksum: resource for resource in elsewhere}.values(),
    }
    return render(request, "resources/add.html", context)


@require_POST
def reuse(request: HttpRequest, project_id: int, resource_id: int) -> HttpResponse:
    user = user_of(request)
    project = project_for(user, project_id, LEADS)
    messages.success(request, f"{reuse_resource(user, project, resource_id)} is ready to use.")
    return redirect(project)


def detail(request: HtmxRequest, resource_id: int) -> HttpResponse:
    resource = resource_for(user_of(request), resource_id, READERS)
    if request.htmx:
        return job_progress(request, resource)
    if resource.error:
        note_refusal_seen(user_of(request), resource)
    return render(request, "resources/detail.html", {"project": resource.project, "resource": resource})


@require_POST
def confirm(request: HttpRequest, resource_id: int) -> HttpResponse:
    resource = resource_for(user_of(request), resource_id, LEADS)
    confirm_resource(user_of(request), resource)
    messages.success(request, f"{resource} is ready to use.")
    return redirect(resource.project)


@require_POST
def delete(request: HttpRequest, resource_id: int) -> HttpResponse:
    resource = resource_for(user_of(request), resource_id, LEADS)
    delete_resource(user_of(request), resource)
    messages.success(request, f"{resource} was removed.")
    return redirect("resources", resource.project_id)


@require_POST
def discard(request: HttpRequest, resource_id: int) -> HttpResponse:
    resource = resource_for(user_of(request), resource_id, LEADS)
    try:
        discard_resource(user_of(request), resource)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(resource)
    return redirect("resource_add", resource.project_id, resource.type)
