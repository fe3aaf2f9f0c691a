from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lexapp.projects.access import MEMBERS, project_for, user_of


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


def project_home(request: HttpRequest, project_id: int) -> HttpResponse:
    return render(
        request, "project_base.html", {"project": project_for(user_of(request), project_id, MEMBERS)}
    )
