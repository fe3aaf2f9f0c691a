from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from lexapp.accounts.accounts import require_administrator
from lexapp.accounts.visitors import user_of
from lexapp.pages.requests import HtmxRequest
from lexapp.projects import jobs
from lexapp.projects.access import LEADS, project_for
from lexapp.projects.models import Download
from lexapp.projects.resources import downloads


def download_list(request: HtmxRequest) -> HttpResponse:
    require_administrator(user_of(request))
    if request.method == "POST":
        downloads.start_download(user_of(request), request.POST.get("package", ""))
        return redirect("downloads")
    latest = {download.package: download for download in Download.objects.all()}
    active = any(download.active for download in latest.values())
    if request.htmx and not active:
        return HttpResponseClientRefresh()
    rows = [(package, latest.get(package.id)) for package in downloads.packages()]
    return render(request, "accounts/downloads.html", {"rows": rows, "active": active})


@require_POST
def cancel(request: HttpRequest, download_id: int) -> HttpResponse:
    require_administrator(user_of(request))
    jobs.cancel(get_object_or_404(Download, id=download_id))
    return redirect("downloads")


@require_POST
def use(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, LEADS)
    return redirect(downloads.add_fetched(user_of(request), project, request.POST.get("fetched", "")))
