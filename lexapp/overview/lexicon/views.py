from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from annotation.lexicon_sight import LISTS, LexiconSight, entry_for, lexicon_sight
from annotation.planning.coverage import coverage, harvest_waiting, harvested_run
from annotation.valency_beside import valency_beside
from evaluation.gold.dossier import Dossier
from lexapp.accounts.visitors import user_of
from lexapp.entries.articles import illustrated
from lexapp.entries.attesting import project_framenet
from lexapp.entries.downloads import lexicon_file
from lexapp.entries.models import Status
from lexapp.entries.roles.comparing import comparison
from lexapp.files.export import TABLE_FORMATS
from lexapp.overview.lexicon.forms import ActionForm
from lexapp.pages.rendering import page_of
from lexapp.projects.access import LEADS, READERS, project_for
from lexapp.projects.jobs.polling import follow
from lexapp.projects.models import Role

FRAME_PAGE_ROWS = 200


def context_of(seen: LexiconSight) -> dict[str, object]:
    return {"project": seen.project, "seen": seen, "is_lead": seen.role == Role.LEAD}


def _typed(request: HttpRequest, name: str) -> str:
    return request.GET.get(name, "").replace("\0", "")


@require_safe
def entry_list(request: HttpRequest, project_id: int) -> HttpResponse:
    seen = lexicon_sight(user_of(request), project_id)
    show = _typed(request, "show") if _typed(request, "show") in LISTS else Status.ACCEPTED.value
    ids = seen.listed(show, _typed(request, "q")).values_list("id", flat=True)
    # To count them would take as long as to list them, where each must be checked against the open items.
    page = page_of(request, list(ids) if seen.judging_in else ids)
    found = seen.project.entries.in_bulk(list(page))
    context = {
        "show": show,
        "lists": LISTS,
        "page": page,
        "entries": seen.shown(map(found.__getitem__, page)),
        "formats": TABLE_FORMATS,
    }
    return render(request, "lexicon/list.html", context_of(seen) | context)


@require_safe
def download(request: HttpRequest, project_id: int, ending: str) -> HttpResponseBase:
    seen = lexicon_sight(user_of(request), project_id)
    return lexicon_file(seen.project, seen.whole, ending)


@require_safe
def word(request: HttpRequest, project_id: int) -> HttpResponse:
    seen, lemma = lexicon_sight(user_of(request), project_id), _typed(request, "lemma")
    entries = seen.shown(seen.entries.filter(lemma=lemma).order_by("status", "frame"))
    senses = illustrated(
        seen.project, seen.project.entries.filter(id__in=[each.id for each in entries if each.accepted])
    )
    context = {
        "lemma": lemma,
        "senses": sorted(senses, key=lambda each: -(each.article.frequency or 0)),
        "others": [each for each in entries if not each.accepted],
        "beside": valency_beside(seen, senses),
    }
    return render(request, "lexicon/word.html", context_of(seen) | context)


@require_safe
def frame(request: HttpRequest, project_id: int) -> HttpResponse:
    seen, name = lexicon_sight(user_of(request), project_id), _typed(request, "name")
    framenet = project_framenet(seen.project)
    page = page_of(request, seen.listed(frame=name), FRAME_PAGE_ROWS)
    words = illustrated(
        seen.project, seen.project.entries.filter(id__in=[each.id for each in seen.shown(page)])
    )
    context = {
        "name": name,
        "frame": framenet.frames.get(name) if framenet else None,
        "page": page,
        "words": words,
        "compared": comparison(seen.project, name, words),
    }
    return render(request, "lexicon/frame.html", context_of(seen) | context)


@require_safe
def entry_page(request: HttpRequest, entry_id: int) -> HttpResponse:
    seen, entry = entry_for(user_of(request), entry_id)
    framenet = project_framenet(seen.project)
    context = {
        "entry": entry,
        "dossier": Dossier.of(seen, entry),
        "frame": framenet.frames.get(entry.frame) if framenet else None,
        "form": ActionForm(),
    }
    return render(request, "lexicon/entry.html", context_of(seen) | context)


@require_safe
def coverage_list(request: HttpRequest, project_id: int) -> HttpResponse:
    seen = lexicon_sight(user_of(request), project_id, READERS)
    rows, sort = coverage(seen.project), _typed(request, "sort")
    if (column := sort.removeprefix("-")) in ("group", "entries", "waiting"):
        rows.sort(key=lambda row: getattr(row, column), reverse=sort != column)
    context = {"page": page_of(request, rows), "sort": sort or "-waiting", "run": harvested_run(seen.project)}
    return render(request, "lexicon/coverage.html", context_of(seen) | context)


@require_POST
def harvest(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, LEADS)
    return follow(request, harvest_waiting(user_of(request), project, request.POST.getlist("name")))
