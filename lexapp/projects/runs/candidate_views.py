import numpy as np
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from lexapp.accounts.visitors import user_of
from lexapp.files.export import TABLE_FORMATS
from lexapp.pages.rendering import page_of
from lexapp.projects.access import scored_run_for
from lexapp.projects.runs.candidate_forms import SelectionForm
from lexapp.projects.runs.candidates import candidate_file, one_candidate, select, with_verdicts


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
    entry, record = one_candidate(run, row)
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
    return candidate_file(run, SelectionForm(run, request.GET).selection(), ending)
