"""Guidelines in Markdown, their versions, and judging again after they change."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from annotation.access import lead_lock
from annotation.models import Campaign, Guidelines
from annotation.queue.readings import note_reading
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.transactions import change

GUIDELINES_CHARACTERS = 100_000
# Raw HTML stays text, and no page may load an image from elsewhere.
_MARKDOWN = MarkdownIt("js-default").disable("image")


@lru_cache(maxsize=32)
def as_html(text: str) -> SafeString:
    return mark_safe(_MARKDOWN.render(text))


@change
def edit_guidelines(user: User, campaign: Campaign, text: str, replaces: int | None = None) -> Guidelines:
    """`replaces` is the version that was edited, so that two leads never undo each other unawares."""
    lead_lock(user, campaign)
    text = text.replace("\r\n", "\n").strip()
    if not 0 < len(text) <= GUIDELINES_CHARACTERS:
        raise InputError(f"Guidelines need some text, and {GUIDELINES_CHARACTERS:,} characters at most.")
    newest = campaign.guidelines.first()
    if newest and newest.text.strip() == text:
        return newest
    if newest and replaces not in (None, newest.version):
        raise InputError(
            f"{newest.created_by} has saved version {newest.version} in the meantime. Read it before you save again."
        )
    version = newest.version + 1 if newest else 1
    saved = Guidelines.objects.create(campaign=campaign, version=version, text=text, created_by=user)
    note_reading(user, saved)
    return saved


@change
def queue_again(
    user: User,
    campaign: Campaign,
    labels: Sequence[str] = (),
    groups: Sequence[str] = (),
    unsure_only: bool = False,
) -> int:
    """Hands answers not given under the newest guidelines back to those who gave them. They stand until changed.

    Only a person's own answer selects an item, since selecting by disagreement would tell on the others.
    """
    lead_lock(user, campaign)
    if not campaign.takes_answers:
        raise InputError("The campaign is closed. Reopen it first.")
    seats = campaign.seats.filter(round=campaign.round, due=False).exclude(label="")
    seats = seats.exclude(latest__guidelines=campaign.guidelines.first())
    seats = seats.filter(annotator__in=campaign.project.memberships.filter(removed=None).values("user"))
    if labels:
        seats = seats.filter(label__in=labels)
    if groups:
        items = campaign.items.filter(round=campaign.round, group__in=groups)
        if unknown := set(groups) - set(items.values_list("group", flat=True).distinct()):
            raise InputError(f"This round has no items for {', '.join(sorted(unknown)[:10])}.")
        seats = seats.filter(item__in=items)
    if unsure_only:
        seats = seats.filter(latest__unsure=True)
    return seats.update(due=True)
