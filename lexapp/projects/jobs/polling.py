from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from lexapp.projects.models import Job


def job_progress(request: HttpRequest, job: Job) -> HttpResponse:
    """Answers the page's polling, and reloads it once the job has ended."""
    return render(request, "parts/job.html", {"job": job}) if job.active else HttpResponseClientRefresh()
