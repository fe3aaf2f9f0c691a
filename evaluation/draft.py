"""What a release would hold, and what it would leave out."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from django.db.models import QuerySet

from annotation.consensus import Outcome, flagged, lineage, main_items, outcomes
from annotation.models import Campaign, Item, ItemOrigin, Round
from annotation.visibility import Sight, sight
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import User


@dataclass(frozen=True)
class Draft:
    campaigns: list[Campaign]
    """Oldest first. Where two settled the same entry, the later one holds."""
    settled: list[list[Outcome]]
    """For each campaign."""
    unsettled: list[Outcome]

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        campaigns = lineage(campaign)
        taken: set[Entry] = set()
        settled, unsettled = [], {}
        for each in reversed(campaigns):
            found = [outcome for outcome in outcomes(main_items(each)) if outcome.entry not in taken]
            settled.insert(0, [outcome for outcome in found if outcome.label])
            taken.update(outcome.entry for outcome in settled[0])
            unsettled = {outcome.entry: outcome for outcome in found if not outcome.label} | unsettled
        return cls(
            campaigns, settled, [outcome for entry, outcome in unsettled.items() if entry not in taken]
        )

    @property
    def unfinished_groups(self) -> set[str]:
        return {outcome.group for outcome in self.unsettled}


@dataclass(frozen=True)
class ReleasePreview:
    campaigns: list[Campaign]
    accepted: int
    rejected: int
    origins: dict[str, int]
    groups: int
    unfinished_groups: int
    unsettled: list[Outcome]
    corrected: list[Outcome]
    proposed: int
    flagged: int


def preview_release(user: User, campaign: Campaign) -> ReleasePreview:
    require_role(user, campaign.project, LEADS)
    draft, accepting = Draft.of(campaign), campaign.project.kind.accepting.id
    sights = [sight(user, each) for each in draft.campaigns]
    settled = [outcome for outcomes in draft.settled for outcome in outcomes]
    accepted = [outcome for outcome in settled if outcome.label == accepting]
    # A lead who judges may not see the decisions of another on items that they have yet to answer.
    hidden = {item_id for seen in sights for item_id in hidden_items(seen).values_list("id", flat=True)}
    return ReleasePreview(
        campaigns=draft.campaigns,
        accepted=len(accepted),
        rejected=len(settled) - len(accepted),
        origins=dict(Counter(outcome.origin for outcome in settled).most_common()),
        groups=len({outcome.group for outcome in [*settled, *draft.unsettled]}),
        unfinished_groups=len(draft.unfinished_groups),
        unsettled=sorted(draft.unsettled, key=lambda outcome: (outcome.state, outcome.group, outcome.entry)),
        corrected=[each for each in accepted if any(each.correction) and each.item_id not in hidden],
        proposed=sum(outcome.item_origin == ItemOrigin.PROPOSED for outcome in accepted),
        flagged=sum(flagged(seen.items.filter(round=Round.MAIN)).count() for seen in sights),
    )


def hidden_items(seen: Sight) -> QuerySet[Item]:
    items = main_items(seen.campaign)
    return items.none() if seen.complete else items.exclude(id__in=seen.items.values("id"))
