"""Tags and filters that every template has."""

import re
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.contrib.humanize.templatetags import humanize
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from lexapp.accounts.models import User
from lexapp.induction.frames.filters import Filter
from lexapp.lexicons.notation import is_valency_frame
from lexapp.plain_sql import instances
from lexapp.projects.kinds import LABELS, UNLINKED_LABELS
from lexapp.projects.kinds.kind import Label
from lexapp.projects.languages import direction
from lexapp.projects.models import JobState, LongWrite, Project, Role
from lexapp.scoring.wording import counted

register = template.Library()


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.simple_tag
def role_in(project: Project, user: User) -> Role | None:
    return project.role_of(user)


@register.simple_tag
def open_writes(project: Project, user: User) -> list[LongWrite]:
    """This person's own: those under way, and the failures that they have not seen."""
    own = "project_id = %s AND created_by_id = %s AND state IN (%s, %s) AND NOT failure_seen"
    query = f"SELECT id, title, state FROM projects_longwrite WHERE {own} ORDER BY id"
    return instances(LongWrite, query, project.id, user.id, JobState.RUNNING.value, JobState.FAILED.value)


@register.simple_tag
@cache
def lang(language: str) -> SafeString:
    """The attributes for an element that holds corpus text."""
    return format_html('lang="{}" dir="{}"', language, direction(language))


@register.simple_tag
def term(name: str, explanation: str) -> SafeString:
    """A word that explains itself on hover or focus."""
    return format_html(
        '<span class="term" tabindex="0">{}<span class="explanation" role="tooltip">{}</span></span>',
        name,
        explanation,
    )


@register.simple_tag(takes_context=True)
def tab(context: template.Context, title: str, url_name: str, *args: Any, current: Any = None) -> SafeString:
    """A link in a row of tabs. Unless told, it is the current one on its own page."""
    url = reverse(url_name, args=args)
    if current is None:
        current = context["request"].path == url
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if current else "false", title)


@register.inclusion_tag("parts/sort_header.html", takes_context=True)
def sort_header(context: template.Context, title: str, first: str, numeric: bool = False) -> dict[str, Any]:
    """A column head that sorts by `?sort=`: by `first` (`lemma`, `-count`), and then the other way round."""
    column, now = first.removeprefix("-"), context["sort"]
    order = {column: "ascending", f"-{column}": "descending"}.get(now, "none")
    following = {"ascending": f"-{column}", "descending": column}.get(order, first)
    return {
        "request": context["request"],
        "title": title,
        "sort": following,
        "direction": order,
        "numeric": numeric,
    }


@register.filter
def label(label_id: str, unlinked: bool = False) -> SafeString | str:
    if not label_id:
        return ""
    return format_html(
        '<span class="label label-{}">{}</span>',
        label_id,
        reading(label_id, unlinked).name,
    )


@register.filter
def reading(label_id: str, unlinked: bool) -> Label:
    return (UNLINKED_LABELS if unlinked else LABELS)[label_id]


@register.filter
def notation(frame: str) -> SafeString | str:
    """A valency frame that wraps between its slots only. A FrameNet frame's name stays as it is."""
    if not is_valency_frame(frame):
        return frame
    slots = re.split("(?<=,)", frame)
    return format_html_join(mark_safe("<wbr>"), '<span class="slot">{}</span>', ((slot,) for slot in slots))


@register.filter
def passed(verdicts: list[tuple[Filter, bool]]) -> SafeString:
    return _badges(*(rule.name for rule, kept in verdicts if kept))


@cache
def _badges(*names: str) -> SafeString:
    return format_html_join(" ", '<span class="badge">{}</span>', zip(names))


@register.filter
def intcomma(number: Any) -> str:
    """Django's looks up the locale each time, and ours has only one."""
    return f"{number:,}" if isinstance(number, int) else humanize.intcomma(number)


@register.filter
def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 90:
        return f"{seconds:.0f} s" if seconds >= 10 else f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


@register.simple_tag
def say(sentence: str, **figures: object) -> str:
    return sentence.format(**figures)


register.filter(counted)
