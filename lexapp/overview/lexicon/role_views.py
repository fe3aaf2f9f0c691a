"""Finding patterns, reading their lines, and a lead's word on both."""

from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.lexicon_sight import entry_for, lexicon_sight
from lexapp.accounts.visitors import user_of
from lexapp.corpus.quoting import token_spans
from lexapp.entries.attesting import project_elements
from lexapp.entries.editing import Overtaken
from lexapp.entries.roles.correcting import correct_roles, judge_pattern, line_of, sense_of
from lexapp.entries.roles.starting import cancel_patterns, obstacle, start_patterns
from lexapp.entries.roles.valence import current_run
from lexapp.errors import InputError
from lexapp.induction.meaning.choice import fetched_model
from lexapp.induction.valency.grammars import GRAMMARS
from lexapp.lexicons.articles import Spans, tone_of
from lexapp.lexicons.notation import PREPOSITION
from lexapp.lexicons.patterns import MOST_LINES, WORDINGS, read_slot, slot_in_words
from lexapp.overview.lexicon.forms import LinesForm, PatternForm, RolesForm
from lexapp.overview.lexicon.views import context_of
from lexapp.pages.rendering import errors_on
from lexapp.pages.requests import HtmxRequest
from lexapp.projects.access import LEADS, READERS
from lexapp.projects.jobs.polling import job_progress
from lexapp.projects.models import Run


def patterns(request: HtmxRequest, project_id: int) -> HttpResponse:
    seen = lexicon_sight(user_of(request), project_id, READERS)
    project = seen.project
    if request.method == "POST":
        if request.POST.get("action") == "cancel":
            cancel_patterns(seen.user, project)
        else:
            start_patterns(seen.user, project, use_encoder="use_encoder" in request.POST)
        return redirect("patterns", project.id)
    latest = project.pattern_runs.first()
    if request.htmx and latest:
        return job_progress(request, latest)
    context = {
        "latest": latest,
        "current": current_run(project),
        "obstacle": obstacle(project),
        "encoder": fetched_model(),
        "most_lines": MOST_LINES,
    }
    return render(request, "lexicon/patterns.html", context_of(seen) | context)


@require_safe
def lines(request: HttpRequest, entry_id: int) -> HttpResponse:
    seen, entry = entry_for(user_of(request), entry_id)
    form = LinesForm(request.GET)
    wanted, sense = form.cleaned_data if form.is_valid() else {}, sense_of(entry)
    context = {"entry": entry, "wanted": wanted, "lines": sense.roles.quoted(**wanted)}
    return render(request, "lexicon/lines.html", context_of(seen) | context)


@require_POST
def verdict(request: HtmxRequest, entry_id: int) -> HttpResponse:
    seen, entry = entry_for(user_of(request), entry_id, LEADS)
    form = PatternForm(request.POST)
    if not form.is_valid():
        raise InputError("Choose a pattern, and whether to confirm or reject it.")
    judge_pattern(seen.user, entry, **form.cleaned_data)
    return redirect(f"{entry.get_absolute_url()}?at={entry.revision}#valence")


def correct(request: HttpRequest, entry_id: int, run_id: int, keyword: int) -> HttpResponse:
    seen, entry = entry_for(user_of(request), entry_id, LEADS)
    run = get_object_or_404(seen.project.runs.finished(), id=run_id)
    revision, line = entry.revision, line_of(entry, run, keyword).quotation
    form = RolesForm(request.POST or None, initial={"revision": revision, "labels": line.labels})
    if form.is_valid():
        given = form.cleaned_data
        with errors_on(form):
            try:
                wanted = None if "automatic" in request.POST else given["labels"]
                correct_roles(seen.user, entry, run, keyword, given["revision"], wanted, given["comment"])
            except Overtaken:
                # Once told of a colleague's roles, the lead may save over them.
                form.data = {**request.POST.dict(), "revision": revision}
                raise
            messages.success(request, "Saved.")
            back = request.GET.get("lines")
            return redirect(
                entry if back is None else f"{entry.get_absolute_url()}lines/?{quote(back, safe='=&%+')}"
            )
    roles = project_elements(seen.project).get(entry.frame, {})
    context = {
        "entry": entry,
        "form": form,
        "line": line,
        "words": _words(run, keyword, line.text, line.spans),
        "roles": [(role, tone_of(role, list(roles)), is_core) for role, is_core in roles.items()],
        "slots": WORDINGS | {each.slot: slot_in_words(read_slot(each.slot)) for each in line.labels},
    }
    return render(request, "lexicon/correct.html", context_of(seen) | context)


def _words(run: Run, keyword: int, sentence: str, target: Spans) -> list[dict[str, Any]]:
    text = run.analysed.text
    number = text.sentence_at(keyword)
    merged = GRAMMARS[text.language].merged if text.language in GRAMMARS else {}
    words: dict[tuple[int, int], dict[str, Any]] = {}
    for (start, end), token in zip(token_spans(text, number), text.sentence(number), strict=True):
        form = token.form.lower()
        word = {
            **{"text": sentence[start:end], "start": start, "end": end},
            "is_target": any(first < end and last > start for first, last in target),
            "preposition": merged.get(form, form)
            if token.pos in ("ADP", "") and PREPOSITION.fullmatch(form)
            else "",
        }
        words.setdefault((start, end), word)
    return list(words.values())
