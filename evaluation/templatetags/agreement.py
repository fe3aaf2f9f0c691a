from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from lexapp.metrics.estimate import Estimate
from lexapp.projects.templatetags.pages import term

register = template.Library()

# Pixels of a whisker's drawing: where 0 lies, and the length of the way from there to 1.
_ZERO, _UNIT = 35, 100


@register.filter
def figure(estimate: Estimate) -> SafeString:
    """The value with its interval; for what is missing, the reason."""
    if estimate.value is None:
        return format_html('<span class="undefined">undefined <small>{}</small></span>', estimate.reason)
    value = _decimal(estimate.value, 3)
    if estimate.low is None or estimate.high is None:
        return format_html("{} <small>{}</small>", value, term("no interval", estimate.reason or ""))
    return format_html(
        "{} <small>{} to {}</small>", value, _decimal(estimate.low, 2), _decimal(estimate.high, 2)
    )


@register.filter
def whisker(estimate: Estimate) -> SafeString | str:
    """A kappa and its interval as a dot on a line, between marks for 0 and 1."""
    if estimate.value is None:
        return ""
    value, low, high = (
        max(3, round(_ZERO + _UNIT * (estimate.value if each is None else each)))
        for each in (estimate.value, estimate.low, estimate.high)
    )
    return format_html(
        '<svg class="whisker" width="140" height="14" aria-hidden="true"><path class="scale" d="M{} 0v14m{} 0v-14"/>'
        '<path d="M{} 7H{}"/><circle cx="{}" cy="7" r="3"/></svg>',
        *(_ZERO, _UNIT, low, high, value),
    )


def _decimal(number: float, places: int) -> str:
    return f"{number:z.{places}f}".replace("-", "−")
