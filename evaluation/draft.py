"""What a release would hold, and what it would leave out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Self

from django.db.models import QuerySet

from annotation.consensus import Outcome, flagged, lineage, main_items, outcomes
from annotation.models import Campaign, Item, ItemOrigin, Round
from annotation.visibility import Sight, sight
from evaluation.entries import entries_from
from evaluation.evidence import evidence
from evaluation.settled import ADDED, GoldEntry, SettledItem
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
        settled: list[list[Outcome]] = []
        unsettled: dict[Entry, Outcome] = {}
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

    @cached_property
    def items(self) -> list[SettledItem]:
        parts = map(_items_of, self.campaigns, self.settled, repeat(self.unfinished_groups))
        return sorted(chain.from_iterable(parts), key=lambda item: (item.group, item.judged))

    @cached_property
    def entries(self) -> list[GoldEntry]:
        kind, reference = self.campaigns[-1].project.kind, self.campaigns[-1].reference
        entries = entries_from(self.items, kind.accepting.id, reference.lexicon if reference else None)
        return sorted(entries, key=lambda each: (kind.group(each.entry), each.entry))

    def additions_without_sentence(self) -> set[Entry]:
        """As they were judged."""
        added = ([self.items[row] for row in each.rows] for each in self.entries if each.change == ADDED)
        return {items[0].judged for items in added if not any(item.evidence for item in items)}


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
    changes: dict[str, int]
    """How many entries it adds to and removes from the lexicon that it amends."""
    without_sentence: list[Outcome]
    """Additions for which a line should still be pinned."""


def preview_release(user: User, campaign: Campaign) -> ReleasePreview:
    require_role(user, campaign.project, LEADS)
    draft, accepting = Draft.of(campaign), campaign.project.kind.accepting.id
    sights = [sight(user, each) for each in draft.campaigns]
    settled = [outcome for outcomes in draft.settled for outcome in outcomes]
    accepted = [outcome for outcome in settled if outcome.label == accepting]
    # A lead who judges may not see the decisions of another on items that they have yet to answer.
    hidden = {item_id for seen in sights for item_id in hidden_items(seen).values_list("id", flat=True)}
    changes = (
        Counter(each.change for each in draft.entries if each.change) if campaign.reference else Counter()
    )
    bare = draft.additions_without_sentence() if changes else set()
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
        changes=dict(changes),
        without_sentence=[each for each in accepted if each.entry in bare and each.item_id not in hidden],
    )


def hidden_items(seen: Sight) -> QuerySet[Item]:
    items = main_items(seen.campaign)
    return items.none() if seen.complete else items.exclude(id__in=seen.items.values("id"))


def _items_of(campaign: Campaign, outcomes: list[Outcome], unfinished: set[str]) -> Iterator[SettledItem]:
    votes, comments, sentences = defaultdict(list), defaultdict(list), evidence(campaign, outcomes)
    for item_id, label, comment in campaign.seats.exclude(label="").values_list(
        "item", "label", "latest__comment"
    ):
        votes[item_id].append(label)
        if comment:
            comments[item_id].append(comment)
    for outcome in outcomes:
        # A wrong entry is wrong in the form in which it was judged.
        accepted = outcome.label == campaign.project.kind.accepting.id
        yield SettledItem(
            *outcome.entry,
            corrected_lemma=outcome.correction.lemma if accepted else "",
            corrected_pos=outcome.correction.pos if accepted else "",
            label=outcome.label,
            origin=outcome.origin,
            item_origin=outcome.item_origin,
            group=outcome.group,
            stratum=outcome.stratum,
            group_settled=outcome.group not in unfinished,
            cause=outcome.cause,
            votes=sorted(votes[outcome.item_id]),
            comments=sorted(comments[outcome.item_id]),
            evidence=sentences[outcome.item_id],
        )
