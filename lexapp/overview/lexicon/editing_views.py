from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.lexicon_sight import LexiconSight, entry_for, lexicon_sight
from lexapp.accounts.visitors import user_of
from lexapp.entries import editing
from lexapp.entries.articles import illustrated
from lexapp.entries.models import LexiconEntry
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.overview.lexicon.forms import ActionForm, EntryForm
from lexapp.overview.lexicon.views import context_of
from lexapp.pages.rendering import errors_on
from lexapp.pages.requests import HtmxRequest
from lexapp.projects.access import LEADS

_ALIKE_LETTERS, _MOST_ALIKE = 4, 200


def add(request: HttpRequest, project_id: int) -> HttpResponse:
    seen = lexicon_sight(user_of(request), project_id, LEADS)
    form = EntryForm(
        seen.project, request.POST or None, {name: request.GET.get(name, "") for name in ("lemma", "frame")}
    )
    if form.is_valid():
        with errors_on(form):
            texts = form.texts
            typed = Entry(*(texts.pop(name, "") for name in Entry._fields))
            return redirect(
                editing.add_entry(
                    seen.user, seen.project, typed, **texts, comment=form.cleaned_data["comment"]
                )
            )
    return render(request, "lexicon/edit.html", context_of(seen) | {"form": form})


def edit(request: HttpRequest, entry_id: int) -> HttpResponse:
    seen, entry = entry_for(user_of(request), entry_id, LEADS)
    form = EntryForm(seen.project, request.POST or None, _stored(entry))
    if form.is_valid():
        given = form.cleaned_data
        with errors_on(form):
            try:
                editing.edit_entry(seen.user, entry, given["revision"] or 0, given["comment"], **form.texts)
            except editing.Overtaken:
                # Once told of a colleague's text, the lead may save over it, but not over what they left alone.
                stored = _stored(entry)
                form.data = (
                    stored
                    | editing.own_changes(entry, given["revision"] or 0, form.texts)
                    | {"comment": given["comment"]}
                )
                raise
            messages.success(request, "Saved.")
            return redirect(entry)
    entry.refresh_from_db()
    context = {
        "form": form,
        "entry": entry,
        "alike": _alike(seen, entry),
        "action": ActionForm(auto_id="action_%s"),
    }
    return render(request, "lexicon/edit.html", context_of(seen) | context)


@require_POST
def act(request: HttpRequest, entry_id: int) -> HttpResponse:
    seen, entry = entry_for(user_of(request), entry_id, LEADS)
    form = ActionForm(request.POST)
    if not form.is_valid():
        raise InputError(str(next(iter(form.errors.values()))[0]))
    given, user = form.cleaned_data, seen.user
    match given["action"]:
        case "retire":
            editing.retire_entry(user, entry, given["comment"])
        case "restore":
            editing.restore_entry(user, entry, given["comment"])
        case "merge":
            if given["into"] is None:
                raise InputError("Choose the entry to merge it into.")
            editing.merge_entries(user, entry, into := seen.entry(given["into"]), given["comment"])
            return redirect(into)
        case action:
            editing.settle_conflict(user, entry, given["conflict"] or 0, action == "yield", given["comment"])
    return redirect(entry)


@require_POST
def example(request: HtmxRequest, entry_id: int, run_id: int) -> HttpResponse:
    seen, entry = entry_for(user_of(request), entry_id, LEADS)
    run = get_object_or_404(seen.project.runs.finished(), id=run_id)
    keyword = request.POST.get("keyword", "")
    if not (keyword.isdecimal() and len(keyword) < 10):
        raise InputError("The corpus has no such line.")
    editing.set_example(seen.user, entry, run, int(keyword), request.POST.get("chosen") == "true")
    if not request.htmx:
        return redirect(entry)
    [sense] = illustrated(seen.project, seen.project.entries.filter(id=entry.id))
    return render(request, "lexicon/examples.html", context_of(seen) | {"sense": sense, "editable": True})


def _stored(entry: LexiconEntry) -> dict[str, object]:
    # The revision first: beside a newer text, an older one refuses an edit but loses none.
    revision = entry.revision
    entry.refresh_from_db()
    return {"revision": revision, **{name: getattr(entry, name) for name in editing.FIELDS}}


def _alike(seen: LexiconSight, entry: LexiconEntry) -> list[LexiconEntry]:
    """Those that it might be merged into: of its frame or verb, or spelt like it."""
    group = seen.project.kind.group_field
    others = seen.listed().exclude(id=entry.id)
    nearest = others.filter(**{group: getattr(entry, group)})[:_MOST_ALIKE]
    spelt_alike = others.filter(
        key__contains=f" {max(entry.key.split(), key=len, default='')[:_ALIKE_LETTERS]}"
    )
    return seen.shown(dict.fromkeys([*nearest, *spelt_alike[:_MOST_ALIKE]]))
