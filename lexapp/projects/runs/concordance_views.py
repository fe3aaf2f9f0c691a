from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lexapp.accounts.visitors import user_of
from lexapp.projects.access import MEMBERS, project_for, run_for
from lexapp.projects.languages import language_name
from lexapp.projects.runs.concordance_panel import Panel, positive_number
from lexapp.projects.runs.evidence import sides_of

LOOKUP_LINES = 25


@require_safe
def lines(request: HttpRequest, run_id: int) -> HttpResponse:
    run = run_for(user_of(request), run_id, MEMBERS)
    panel = Panel.from_parameters(run, request.GET, LOOKUP_LINES)
    return render(request, "concordance/results.html", {"panel": panel})


@require_safe
def context(request: HttpRequest, run_id: int, token: int) -> HttpResponse:
    run = run_for(user_of(request), run_id, MEMBERS)
    sides = sides_of(run, request.GET.get("side") == "english")
    if not sides.has_token(token):
        raise Http404
    sentence = sides.sentence_of(token)
    return render(
        request,
        "concordance/context.html",
        {
            "sides": sides,
            "keyword": token,
            "number": sentence + 1,
            "passages": sides.passages(sentence),
            "glosses": sides.glosses(sentence),
        },
    )


@require_safe
def lookup(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, MEMBERS)
    finished = project.runs.finished().with_inputs()
    # A corpus is analysed once, so any of its runs will do. A pool goes by the last corpus that has no run alone.
    runs = {run.corpus.id: run for run in finished if run.corpus and len(run.corpora) == 1}
    for pool in finished:
        if own := [corpus.id for corpus in pool.corpora if corpus.id not in runs]:
            runs |= {} if pool.corpora in [run.corpora for run in runs.values()] else {own[-1]: pool}
    run = runs.get(positive_number(request.GET.get("corpus", "")) or 0) or next(iter(runs.values()), None)
    page = {"project": project, "runs": runs.items(), "language": language_name(project.language)}
    if run is not None:
        parameters = request.GET.copy()
        parameters["frame"] = ""
        panel = Panel.from_parameters(run, parameters, LOOKUP_LINES)
        # A translation that was chosen for the word before.
        if panel.query.support not in {support.name for support in panel.supports}:
            panel = replace(panel, query=replace(panel.query, support=""))
        page |= {
            "panel": panel,
            "corpus": sides_of(run).corpus,
            "key": next(key for key in runs if runs[key] == run),
        }
    return render(request, "concordance/lookup.html", page)
