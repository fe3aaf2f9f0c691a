import re
from collections import Counter

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from annotation.lexicon_sight import LexiconSight, edition_for, lexicon_sight
from lexapp.accounts.visitors import user_of
from lexapp.entries.differences import EntryDifference, since_last_edition, since_previous
from lexapp.entries.downloads import FILES, TABLE
from lexapp.entries.editions import start_edition
from lexapp.entries.models import Edition
from lexapp.files.export import TABLE_FORMATS
from lexapp.lexicons.citation import LICENCES, in_prose
from lexapp.overview.lexicon.forms import EditionForm
from lexapp.overview.lexicon.views import context_of
from lexapp.pages.rendering import errors_on, page_of
from lexapp.projects.access import LEADS, READERS
from lexapp.projects.jobs.polling import follow


@require_http_methods(["GET", "HEAD", "POST"])
def editions(request: HttpRequest, project_id: int) -> HttpResponse:
    posted = request.method == "POST"
    seen = lexicon_sight(user_of(request), project_id, LEADS if posted else READERS)
    project = seen.project
    published = list(project.editions.select_related("created_by"))
    first = {"title": project.name, "authors": str(seen.user), "licence": "CC-BY-4.0", "version": "1.0"}
    form = EditionForm(
        request.POST if posted else None, initial=_following(published[0]) if published else first
    )
    if form.is_valid():
        with errors_on(form):
            given = form.cleaned_data
            given["authors"] = given["authors"].splitlines()
            return follow(request, start_edition(seen.user, project, **given))
    context = {"form": form, "editions": published, "licences": LICENCES}
    changes = _changes(request, seen, since_last_edition(project))
    return render(request, "lexicon/editions.html", context_of(seen) | context | changes)


@require_safe
def edition_page(request: HttpRequest, edition_id: int) -> HttpResponse:
    seen, edition = edition_for(user_of(request), edition_id)
    context = {
        "edition": edition,
        "citation": in_prose(edition.imprint),
        "table": TABLE,
        "formats": TABLE_FORMATS,
        "files": [(title, *name.split(".")) for name, title in FILES.items() if name in edition.files],
    }
    changes = _changes(request, seen, since_previous(edition))
    return render(request, "lexicon/edition.html", context_of(seen) | context | changes)


@require_safe
def download(request: HttpRequest, edition_id: int, file: str, ending: str) -> HttpResponseBase:
    seen, edition = edition_for(user_of(request), edition_id)
    return seen.edition_download(edition, file, ending)


def _changes(
    request: HttpRequest, seen: LexiconSight, differences: list[EntryDifference]
) -> dict[str, object]:
    visible = seen.visible(differences)
    page = page_of(request, visible)
    seen.note_looks(each.id for each in page)
    return {"page": page, "counts": dict(Counter(each.change for each in visible))}


def _following(last: Edition) -> dict[str, str]:
    kept = {name: getattr(last, name) for name in ("title", "licence", "address", "acknowledgements")}
    version = re.sub(r"\d+$", lambda number: str(int(number[0]) + 1), last.version)
    return kept | {"authors": "\n".join(last.authors), "version": version}
