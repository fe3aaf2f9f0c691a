import numpy as np
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from lexapp.accounts.visitors import user_of
from lexapp.files.export import TABLE_FORMATS
from lexapp.lexicons.lexicon import table_entries
from lexapp.pages.rendering import framenet_download, page_of, table_download
from lexapp.projects.access import scored_run_for
from lexapp.projects.models import Run
from lexapp.projects.runs.candidate_forms import SelectionForm
from lexapp.projects.runs.candidates import exported, select, with_verdicts


def candidate_list(request: HttpRequest, run_id: int) -> HttpResponse:
    run = scored_run_for(user_of(request), run_id)
    selection = SelectionForm(run, request.GET).selection()
    page = page_of(request, select(run, selection))
    filters = [
        {
            "rule": rule,
            "chosen": rule.id in selection.filters,
            "unavailable": run.unavailable_filters.get(rule.id),
            "threshold": selection.thresholds.get(rule.id, rule.default_threshold),
        }
        for rule in run.project.kind.filters
    ]
    context = {
        "project": run.project,
        "run": run,
        "selection": selection,
        "sort": selection.sort,
        "filters": filters,
        "page": page,
        "candidates": with_verdicts(run, np.asarray(page.object_list)),
        "endings": TABLE_FORMATS,
    }
    return render(request, "runs/candidates.html", context)


def candidate(request: HttpRequest, run_id: int, row: int) -> HttpResponse:
    run = scored_run_for(user_of(request), run_id)
    if row >= len(run.induction.candidates):
        raise Http404
    [record] = with_verdicts(run, np.array([row]))
    [entry] = table_entries(run.induction.candidates.slice(row, 1))
    context = {
        "project": run.project,
        "run": run,
        "candidate": record,
        "entry": entry,
        "description": run.describe(entry),
        "parts": [
            (part, record[part.column]) for part in run.project.kind.score_parts if part.column in record
        ],
    }
    return render(request, "runs/candidate.html", context)


def download_candidates(request: HttpRequest, run_id: int, ending: str) -> HttpResponseBase:
    run = scored_run_for(user_of(request), run_id)
    return candidate_file(run, select(run, SelectionForm(run, request.GET).selection()), ending)


def candidate_file(run: Run, rows: np.ndarray, ending: str) -> HttpResponseBase:
    if ending == "zip" and run.framenet:
        return framenet_download(
            run.name, table_entries(run.induction.candidates.take(rows)), run.framenet.imported
        )
    return table_download(run.name, ending, *exported(run, rows))
