from collections.abc import Iterable, Sequence
from html import escape
from typing import Any
from uuid import UUID

from django import template
from django.template.loader import get_template
from django.utils.safestring import SafeString

from lexapp.corpus.concordance.concordance import Order, Query
from lexapp.corpus.concordance.lines import Segment
from lexapp.files.removal import mapping_cache
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Run
from lexapp.projects.runs.concordance_panel import Panel
from lexapp.projects.runs.evidence import candidate_hits

register = template.Library()


@register.simple_tag
def concordance(
    run: Run, entry: Entry, row: int | None = None, order: Order = "random", size: int = 8, pins: bool = False
) -> SafeString:
    entry = Entry(entry.frame, entry.lemma, entry.pos)
    return _opening(run, run.storage, entry, row, Query(order), size, pins)


@mapping_cache(512)
def _opening(
    run: Run, storage: UUID, entry: Entry, row: int | None, query: Query, size: int, pins: bool
) -> SafeString:
    """Everyone who judges an item gets the same, and it takes half of an answer's time."""
    panel = get_template("concordance/panel.html").template  # type: ignore[attr-defined]
    return panel.render(
        template.Context({"panel": Panel(run, entry, query, size, pins=pins, row=row)}, use_l10n=False)
    )


@register.inclusion_tag("concordance/pinned.html")
def pinned_lines(run: Run, entry: Entry, keywords: Sequence[int], pins: bool = False) -> dict[str, Any]:
    if run.corpus is None or not keywords:
        return {}
    hits = candidate_hits(run, entry)
    return {"run": run, "lines": hits.lines_at(list(keywords)), "sides": hits.sides, "pins": pins}


@register.filter
def marked(segments: Iterable[Segment]) -> SafeString:
    """In Python, since a template's loop over every segment would double the judging page's time."""
    return SafeString("".join(map(_segment_html, segments)))


@register.filter
def around_first_mark(segments: list[Segment]) -> tuple[list[Segment], list[Segment]]:
    """So that a translation's linked word stands under the keyword. Without one, its middle does."""
    for place, segment in enumerate(segments):
        if segment.role is not None:
            return segments[:place], segments[place:]
    text = "".join(segment.text for segment in segments)
    middle = text.rfind(" ", 0, len(text) // 2) + 1
    return [Segment(text[:middle])], [Segment(text[middle:])]


def _segment_html(segment: Segment) -> str:
    text = escape(segment.text)
    if segment.role is None:
        return text
    if not segment.role:
        return f"<mark>{text}</mark>"
    return f'<span class="argument">{text}<sub lang="en">{escape(segment.role)}</sub></span>'
