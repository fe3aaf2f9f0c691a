"""A person's own answers and skips, searchable."""

import re
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Campaign, Judgement, ReturnedClaim, Seat
from annotation.planning.progress import skips
from annotation.queue.standing import with_standing
from lexapp.accounts.models import User


def own_answers(
    user: User, campaign: Campaign, words: str = "", label: str = "", unsure_only: bool = False
) -> QuerySet[Judgement]:
    """The last answer on each item, newest first, with `counted` and `revised`."""
    same = {"item": OuterRef("item"), "annotator": user}
    answers = Judgement.objects.filter(
        ~Exists(Judgement.objects.filter(**same, id__gt=OuterRef("id"))),
        _containing(words, "corrected_lemma"),
        annotator=user,
        item__campaign=campaign,
    )
    if label:
        answers = answers.filter(label=label)
    if unsure_only:
        answers = answers.filter(unsure=True)
    return (
        answers.annotate(
            counted=Exists(Seat.objects.filter(**same).exclude(label="")),
            revised=Exists(Judgement.objects.filter(**same, id__lt=OuterRef("id"))),
        )
        .select_related("item")
        .order_by("-id")
    )


def with_standings(answers: Iterable[Judgement], campaign: Campaign) -> list[Judgement]:
    """For a page of `own_answers`."""
    return [with_standing(each, each.item, campaign, each.counted) for each in answers]


def own_skips(user: User, campaign: Campaign, words: str = "") -> QuerySet[ReturnedClaim]:
    return skips(campaign).filter(_containing(words), annotator=user).select_related("item").order_by("-id")


def _containing(words: str, *other_fields: str) -> Q:
    condition = Q()
    for word in words.split()[:10]:
        # A pattern, since SQLite's LIKE takes É and é for different letters.
        fields = ["item__lemma", "item__frame", "comment", *other_fields]
        condition &= Q(*((f"{field}__iregex", re.escape(word)) for field in fields), _connector=Q.OR)
    return condition
