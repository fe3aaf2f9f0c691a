"""How the lexicon has grown, and what each round of judging brought."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Count, Q, Sum, Value
from django.db.models.functions import Least

from annotation.adjudication.consensus import lineage
from annotation.models import Campaign
from annotation.visibility import sight_of_release
from lexapp.entries.models import Status
from lexapp.projects.models import Project

# An item that stood on the screen for longer was left for a break.
LONGEST_SECONDS = 300


class Size(NamedTuple):
    time: datetime
    entries: int


class RoundGain(NamedTuple):
    campaign: Campaign
    gained: int
    judgements: int
    hours: float | None
    """Of all annotators together; None if fewer than half of the judgements were timed."""
    per_hour: float | None


@dataclass(frozen=True)
class Growth:
    entries: int
    words: int
    frames: int
    conflicts: int
    over_time: list[Size]
    rounds: list[RoundGain]
    """Each campaign with a release, with any that it follows up and that had none."""
    edited: int
    """What the leads' edits have added, less what they took out."""


def growth(project: Project) -> Growth:
    changes = project.entry_changes.exclude(gain=0).values_list("created", "source").annotate(Sum("gain"))
    steps = list(changes.order_by("created"))
    gains: Counter[int | None] = Counter()
    for _, source, gain in steps:
        gains[source] += gain
    sizes = project.entries.filter(status=Status.ACCEPTED).aggregate(
        entries=Count("id"), words=Count("lemma", distinct=True), frames=Count("frame", distinct=True)
    )
    return Growth(
        **sizes,
        conflicts=project.entries.filter(conflict__isnull=False).count(),
        over_time=list(map(Size, (step[0] for step in steps), accumulate(step[2] for step in steps))),
        rounds=_rounds(project, gains),
        edited=gains[None],
    )


def _rounds(project: Project, gains: Counter[int | None]) -> list[RoundGain]:
    gained: Counter[Campaign] = Counter()
    released = {}
    for gold in project.gold_standards.select_related("campaign", "resource").order_by("number"):
        gained[gold.campaign] += gains[gold.resource_id]
        released[gold.campaign] = gold.resource.created
    rounds = []
    for campaign, moment in released.items():
        own = [each for each in lineage(campaign) if each == campaign or each not in released]
        work: Counter[str] = Counter()
        for each in own:
            answers = sight_of_release(each.created_by, each).judgements.filter(created__lte=moment)
            capped = Least("seconds", Value(float(LONGEST_SECONDS)))
            spent = Sum(capped, filter=Q(seconds__isnull=False), default=0)
            work.update(answers.aggregate(all=Count("id"), timed=Count("seconds"), spent=spent))
        # The answers without a time are taken to be as long as the others.
        hours = (
            work["spent"] / work["timed"] * work["all"] / 3600
            if work["spent"] and 2 * work["timed"] >= work["all"]
            else None
        )
        rounds.append(
            RoundGain(campaign, gained[campaign], work["all"], hours, hours and gained[campaign] / hours)
        )
    return rounds
