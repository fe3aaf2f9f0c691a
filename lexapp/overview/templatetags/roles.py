"""Roles and patterns on the lexicon's pages."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from lexapp.entries.articles import Illustrated
from lexapp.entries.attesting import project_elements
from lexapp.entries.roles.comparing import by_role
from lexapp.entries.roles.starting import obstacle
from lexapp.entries.roles.valence import current_run
from lexapp.lexicons.articles import Quotation, labelled_html, role_html
from lexapp.lexicons.patterns import AUTOMATIC, REJECTED, pattern_in_words, valences_of
from lexapp.projects.models import Project

register = template.Library()
_PATTERNS_IN_VIEW = 8


def _roles(context: template.Context, frame: str) -> list[str]:
    """Asked for many times a page."""
    known: Any = context.render_context.dicts[0]
    if "elements" not in known:
        known["elements"] = project_elements(context["project"])
    return list(known["elements"].get(frame, ()))


@register.simple_tag(takes_context=True)
def labelled(context: template.Context, example: Quotation, frame: str) -> SafeString:
    return SafeString(labelled_html(example, _roles(context, frame) if example.labels else ()))


@register.simple_tag(takes_context=True)
def role(context: template.Context, name: str, frame: str, slot: object = "") -> SafeString:
    content = format_html(" <code>{}</code>", slot) if slot else ""
    return SafeString(role_html(name, _roles(context, frame), content) if name else content)


@register.simple_tag
def lines_url(entry_id: int, **wanted: str) -> str:
    return reverse("entry_lines", args=[entry_id], query=wanted)


@register.simple_tag
def valence_table(sense: Illustrated) -> dict[str, Any]:
    patterns = sense.article.patterns
    in_view = [
        each for rank, each in enumerate(patterns) if rank < _PATTERNS_IN_VIEW or each.standing != AUTOMATIC
    ]
    return {
        "in_view": in_view,
        "rare": [each for each in patterns if each not in in_view],
        "rejected": [each for each in sense.roles.patterns if each.standing == REJECTED],
        "roles": by_role(patterns),
        "lines": len(sense.roles.lines),
    }


@register.simple_tag
def why_no_patterns(project: Project) -> str:
    if current_run(project):
        return "The last search for patterns found none for this sense."
    return obstacle(project) or "Nobody has had lexapp look for patterns yet."


register.filter("valences", valences_of)
register.filter("in_words", pattern_in_words)
