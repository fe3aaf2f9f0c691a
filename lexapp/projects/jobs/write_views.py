"""What a browser sees of a long write."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from lexapp.accounts.visitors import user_of
from lexapp.pages.drafts import give_receipt
from lexapp.pages.requests import HtmxRequest
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.jobs.long_writes import note_failure_seen
from lexapp.projects.jobs.polling import follow, job_progress
from lexapp.projects.models import LongWrite, StillWriting


@require_safe
def write_page(request: HtmxRequest, write_id: int) -> HttpResponse:
    write = get_object_or_404(LongWrite.objects.select_related("project"), id=write_id)
    require_role(user_of(request), write.project, LEADS)
    if request.htmx:
        return job_progress(request, write)
    if write.done:
        return give_receipt(request, follow(request, write), request.GET.get("draft_key", ""))
    if not write.active:
        note_failure_seen(write)
    return render(request, "jobs/write.html", {"project": write.project, "job": write})


class HalfWritten(MiddlewareMixin):
    """In place of a page that would show half an import."""

    def process_exception(self, request: HtmxRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, StillWriting) or request.htmx or request.method != "GET":
            return None
        write = exception.write
        page = render(request, "jobs/half_written.html", {"project": write.project, "job": write}, status=409)
        page["Refresh"] = "2"
        return page
