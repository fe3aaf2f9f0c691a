"""The lexicon on pages of the packages below it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django import template
from django.db.models import Q
from django.urls import reverse
from django.utils.safestring import SafeString

from annotation.lexicon_sight import LexiconSight
from lexapp.accounts.models import User
from lexapp.entries.models import LexiconEntry
from lexapp.lexicons.articles import Spans, marked_html
from lexapp.lexicons.headwords import search_key
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Project
from lexapp.projects.runs.concordance_panel import Panel

register = template.Library()
_MOST_LOOKED_UP = 30


@register.simple_tag
def with_standings(
    project: Project, user: User, candidates: Sequence[dict[str, Any]]
) -> list[dict[str, Any]]:
    return LexiconSight.of(user, project).with_standings(candidates)


@register.simple_tag
def standing_of(project: Project, user: User, form: Entry) -> LexiconEntry | None:
    return LexiconSight.of(user, project).standings([form])[0]


@register.simple_tag
def entries_looked_up(project: Project, user: User, panel: Panel) -> list[LexiconEntry]:
    """Those of what was typed, and of the lemmas that the first lines show for it."""
    if panel.english:
        return []
    keywords = np.array([line.keyword for line in panel.page.lines], np.int64)
    lemmas = {panel.entry.lemma, *panel.concordance.sides.text.values("lemma", keywords)}
    holds_one = Q(pk=None)
    for key in filter(None, map(search_key, lemmas)):
        holds_one |= Q(key__endswith=key) | Q(key__contains=f"{key} ")
    seen = LexiconSight.of(user, project)
    return seen.shown(seen.listed().filter(holds_one)[:_MOST_LOOKED_UP])


@register.simple_tag
def word_url(project: Project, lemma: str) -> str:
    return reverse("lexicon_word", args=[project.id], query={"lemma": lemma})


@register.simple_tag
def frame_url(project: Project, name: str) -> str:
    return reverse("lexicon_frame", args=[project.id], query={"name": name})


@register.simple_tag
def group_url(project: Project, group: str) -> str:
    return (frame_url if project.kind.group_field == "frame" else word_url)(project, group)


@register.filter
def marked_at(text: str, spans: Spans) -> SafeString:
    return SafeString(marked_html(text, spans))
