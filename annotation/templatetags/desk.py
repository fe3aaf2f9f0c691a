from typing import Any

from django import template

from annotation.kinds.judging import describe
from annotation.models import Campaign, Item
from annotation.planning.guidelines import as_html
from annotation.queue.readings import readers
from lexapp.corpus.concordance.concordance import Query
from lexapp.projects.runs.evidence import candidate_hits

register = template.Library()
register.simple_tag(describe)
register.simple_tag(readers)
register.filter("markdown", as_html)


@register.inclusion_tag("annotation/glimpse.html")
def glimpse(campaign: Campaign, item: Item) -> dict[str, Any]:
    """A list row's evidence: the supports, and the line that the full concordance opens on."""
    run = campaign.run
    if run.corpus is None:
        return {}
    hits = candidate_hits(run, item.entry, item.candidate_row)
    lines = hits.page(Query(describe(campaign, item).order), 0, 1).lines if hits else []
    return {"run": run, "supports": hits.supports, "lines": lines, "sides": hits.sides}
