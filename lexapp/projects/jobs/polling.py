from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from lexapp.pages.drafts import without_receipt
from lexapp.projects.models import Job, LongWrite


def job_progress(request: HttpRequest, job: Job) -> HttpResponse:
    """Answers the page's polling, and reloads it once the job has ended."""
    return render(request, "parts/job.html", {"job": job}) if job.active else HttpResponseClientRefresh()


def follow(request: HttpRequest, write: LongWrite) -> HttpResponse:
    """On to its result, or to its progress. What was typed stays a draft until it is done."""
    if not write.done:
        query = {name: request.POST[name] for name in ["draft_key"] if name in request.POST}
        return without_receipt(redirect(reverse("long_write", args=[write.id], query=query)))
    if write.message:
        messages.success(request, write.message)
    return redirect(write.address, write.subject_id)
