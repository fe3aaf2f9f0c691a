from typing import Any
from urllib.parse import urlencode

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from evaluation.reports.choosing import entries_behind, judge_the_rest, report_for
from evaluation.reports.downloads import as_file
from evaluation.reports.drawing import MEDIA_TYPES, draw
from evaluation.reports.exhibits import Exhibit, Figure, Table
from evaluation.reports.page import part, section_parts
from evaluation.reports.report import COMPARE, Report
from lexapp.accounts.visitors import user_of
from lexapp.errors import InputError
from lexapp.pages.rendering import download, page_of, table_download
from lexapp.projects.access import LEADS, READERS, project_for
from lexapp.projects.models import Project


@require_safe
def section(request: HttpRequest, project_id: int, section_id: str = "scores") -> HttpResponse:
    project = project_for(user_of(request), project_id, READERS)
    report = _chosen(request, project)
    if report is None:
        return render(
            request, "reports/empty.html", {"project": project, "has_run": project.runs.finished().exists()}
        )
    current = next((each for each in report.sections if each.id == section_id), None)
    if current is None:
        raise Http404
    exhibits = section_parts(report, current, *_pair(request))
    context = _context(request, project, report) | {"section": current, "exhibits": exhibits}
    if current is COMPARE:
        context["pair"] = dict(zip(("first", "second"), report.pair(*_pair(request)), strict=True))
    return render(request, "reports/section.html", context)


@require_safe
def slow_exhibit(request: HttpRequest, project_id: int, name: str) -> HttpResponse:
    project = project_for(user_of(request), project_id, READERS)
    report = _report(request, project)
    exhibit = part(report, name, _exhibit(request, report, name), report.assessment.scope)
    return render(request, exhibit["template"], _context(request, project, report) | {"exhibit": exhibit})


@require_safe
def entries(
    request: HttpRequest, project_id: int, name: str, row_id: str, listing_id: str
) -> HttpResponseBase:
    project = project_for(user_of(request), project_id, READERS)
    report = _report(request, project)
    table = _exhibit(request, report, name)
    if not isinstance(table, Table):
        raise Http404
    row, lines = entries_behind(user_of(request), table, row_id, listing_id)
    lines.sort(key=lambda line: project.kind.group(line.entry))
    if search := request.GET.get("q", "").strip().casefold():
        lines = [line for line in lines if search in f"{line.entry.lemma} {line.entry.frame}".casefold()]
    title = f"{row.title}: {row.listings[listing_id].title}"
    if "format" in request.GET:
        # Not “label”: a lexicon with that column would lose its rejected entries when it is read back.
        header = ["frame", "lemma", "pos", "judged as"]
        return table_download(
            title, request.GET["format"], header, ([*line.entry, line.label] for line in lines)
        )
    context = _context(request, project, report) | {
        "section": next(each for each in report.sections if name in each.exhibits),
        "title": title,
        "name": name,
        "table": table,
        "row": row,
        "listing_id": listing_id,
        "page": page_of(request, lines, 100),
        "labelled": any(line.label for line in lines),
    }
    return render(request, "reports/entries.html", context)


@require_safe
def exhibit_file(request: HttpRequest, project_id: int, name: str, ending: str) -> HttpResponseBase:
    report = _report(request, project_for(user_of(request), project_id, READERS))
    file = as_file(_exhibit(request, report, name), name, ending)
    return download(f"{report.run} {name}", ending, file.media_type, [file.content])


@require_safe
# Matplotlib styles each shape in place.
@csp_update({"style-src": [UNSAFE_INLINE]})  # type: ignore[arg-type]
def image(request: HttpRequest, project_id: int, name: str) -> HttpResponse:
    figure = _exhibit(request, _report(request, project_for(user_of(request), project_id, READERS)), name)
    if not isinstance(figure, Figure):
        raise Http404
    return HttpResponse(draw(figure, "svg", dark="dark" in request.GET), content_type=MEDIA_TYPES["svg"])


@require_safe
def methods(request: HttpRequest, project_id: int) -> HttpResponseBase:
    report = _report(request, project_for(user_of(request), project_id, READERS))
    return download(
        f"{report.run} methods", "txt", "text/plain; charset=utf-8", [f"{report.methods}\n".encode()]
    )


@require_POST
def follow_up(request: HttpRequest, project_id: int) -> HttpResponse:
    report = _report(request, project_for(user_of(request), project_id, LEADS))
    return redirect(judge_the_rest(user_of(request), report))


def _chosen(request: HttpRequest, project: Project) -> Report | None:
    try:
        run_id, against_id = (int(request.GET.get(name) or 0) for name in ("run", "against"))
    except ValueError:
        raise InputError("The run and what it is scored against must be given by their numbers.") from None
    return report_for(user_of(request), project, run_id, against_id)


def _report(request: HttpRequest, project: Project) -> Report:
    report = _chosen(request, project)
    if report is None:
        raise Http404
    return report


def _pair(request: HttpRequest) -> tuple[str, str]:
    return request.GET.get("first", ""), request.GET.get("second", "")


def _exhibit(request: HttpRequest, report: Report, name: str) -> Exhibit:
    return report.exhibit(name, *_pair(request))


def _context(request: HttpRequest, project: Project, report: Report) -> dict[str, Any]:
    """Links name the run and the reference even where they are the default, which a later release may change."""
    chosen = {"run": report.run.id, "against": report.against.id}
    compared = {name: request.GET[name] for name in ("first", "second") if name in request.GET}
    return {
        "project": project,
        "report": report,
        "chosen": urlencode(chosen),
        "parameters": chosen | compared,
        "query": urlencode(chosen | compared),
    }
