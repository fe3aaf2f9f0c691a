"""What a release would hold, and what it would leave out."""

from bisect import insort
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, Self

from django.db.models import QuerySet

from annotation.adjudication.consensus import AS_IT_IS, Outcome, flagged, lineage, main_items, outcomes
from annotation.adjudication.corrections import LeftOut
from annotation.models import Campaign, Item, ItemOrigin, Round
from annotation.visibility import Sight, sight, sight_of_release
from evaluation.gold.entries import entries_from, left_out_of
from evaluation.gold.evidence import evidence
from evaluation.gold.settled import ADDED, GoldEntry, Sentence, SettledItem
from lexapp.accounts.models import User
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.kinds.kind import Kind


@dataclass(frozen=True)
class GoldDraft:
    sights: list[Sight]
    """Of its campaigns, oldest first. Where two settled the same entry, the later one holds."""
    settled: list[list[Outcome]]
    """For each campaign."""
    unsettled: list[Outcome]

    @classmethod
    def of(cls, user: User, campaign: Campaign) -> Self:
        sights = [sight_of_release(user, each) for each in lineage(campaign)]
        taken: set[Entry] = set()
        settled: list[list[Outcome]] = []
        unsettled: dict[Entry, Outcome] = {}
        for seen in reversed(sights):
            found = [
                outcome
                for outcome in outcomes(seen.items.filter(round=Round.MAIN))
                if outcome.entry not in taken
            ]
            settled.insert(0, [outcome for outcome in found if outcome.label])
            taken.update(outcome.entry for outcome in settled[0])
            unsettled = {outcome.entry: outcome for outcome in found if not outcome.label} | unsettled
        return cls(sights, settled, [outcome for entry, outcome in unsettled.items() if entry not in taken])

    @property
    def campaigns(self) -> list[Campaign]:
        return [seen.campaign for seen in self.sights]

    @property
    def unfinished_groups(self) -> set[str]:
        return {outcome.group for outcome in self.unsettled}

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return sorted(chain.from_iterable(self.settled), key=attrgetter("group", "entry"))

    @cached_property
    def _verdicts(self) -> list[SettledItem]:
        """The items without their votes, comments and sentences, which a preview does not need."""
        accepting, unfinished = self._kind.accepting.id, self.unfinished_groups
        return [_verdict(outcome, accepting, unfinished) for outcome in self.outcomes]

    @cached_property
    def items(self) -> list[SettledItem]:
        """The same objects as `_verdicts`, with their lists filled."""
        by_id = dict(zip(map(attrgetter("item_id"), self.outcomes), self._verdicts, strict=True))
        for seen in self.sights:
            given = seen.seats.exclude(label="").values_list("item", "label", "latest__comment")
            for item_id, label, comment in given:
                if item := by_id.get(item_id):
                    insort(item.votes, label)
                    if comment:
                        insort(item.comments, comment)
        for item_id, sentences in self._sentences(self.outcomes).items():
            if item_id in by_id:
                by_id[item_id].evidence.extend(sentences)
        return self._verdicts

    @cached_property
    def entries(self) -> list[GoldEntry]:
        reference = self.campaigns[-1].reference
        return entries_from(self._verdicts, self._kind, reference.lexicon if reference else None)

    def left_out(self) -> list[LeftOut]:
        return left_out_of(self._verdicts, self._kind.accepting.id, bool(self.campaigns[-1].reference_id))

    def additions_without_sentence(self) -> list[Outcome]:
        added = [[self.outcomes[row] for row in each.rows] for each in self.entries if each.change == ADDED]
        sentences = self._sentences(list(chain.from_iterable(added)))
        return [own[0] for own in added if not any(sentences.get(outcome.item_id) for outcome in own)]

    @property
    def _kind(self) -> Kind:
        return self.campaigns[-1].project.kind

    def _sentences(self, outcomes: list[Outcome]) -> dict[int, list[Sentence]]:
        found: dict[int, list[Sentence]] = {}
        for seen in self.sights:
            found |= evidence(seen, [each for each in outcomes if each.campaign_id == seen.campaign.id])
        return found


class Omission(NamedTuple):
    campaign: int
    item: int
    entry: Entry
    corrected: Entry
    explanation: str


@dataclass(frozen=True)
class ReleasePreview:
    campaigns: list[Campaign]
    accepted: int
    """The entries that go into the lexicon."""
    rejected: int
    """The entries that the gold standard will list as wrong."""
    accepted_items: int
    origins: dict[str, int]
    """Of all settled items."""
    groups: int
    unfinished_groups: int
    unsettled: list[Outcome]
    corrected: list[Outcome]
    """Those that go in under another lemma or part of speech."""
    left_out: list[Omission]
    """Accepted items that give no entry."""
    proposed: int
    flagged: int
    changes: dict[str, int]
    """How many entries it adds to and removes from the lexicon that it amends."""
    without_sentence: list[Outcome]
    """Additions for which a line should still be pinned."""


def preview_release(user: User, campaign: Campaign) -> ReleasePreview:
    require_role(user, campaign.project, LEADS)
    sights = [sight(user, each) for each in lineage(campaign)]
    draft, accepting = GoldDraft.of(user, campaign), campaign.project.kind.accepting.id
    settled = draft.outcomes
    accepted = [outcome for outcome in settled if outcome.label == accepting]
    going_in = [each for each in draft.entries if each.accepted]
    # A lead who judges may not see the decisions of another on items that they have yet to answer.
    hidden = {Entry(*row) for seen in sights for row in hidden_items(seen).values_list(*Entry._fields)}
    corrected = [
        each for each in accepted if any(each.correction) and hidden.isdisjoint((each.entry, each.corrected))
    ]
    explanations = {each.judged: each.explanation for each in draft.left_out()}
    return ReleasePreview(
        campaigns=draft.campaigns,
        accepted=len(going_in),
        rejected=len(draft.entries) - len(going_in),
        accepted_items=len(accepted),
        origins=dict(Counter(outcome.origin for outcome in settled).most_common()),
        groups=len({outcome.group for outcome in [*settled, *draft.unsettled]}),
        unfinished_groups=len(draft.unfinished_groups),
        unsettled=sorted(draft.unsettled, key=lambda outcome: (outcome.state, outcome.group, outcome.entry)),
        corrected=[each for each in corrected if each.entry not in explanations],
        left_out=[
            Omission(each.campaign_id, each.item_id, each.entry, each.corrected, explanations[each.entry])
            for each in corrected
            if each.entry in explanations
        ],
        proposed=sum(
            settled[each.rows[0]].item_origin == ItemOrigin.PROPOSED for each in going_in if each.rows
        ),
        flagged=sum(flagged(seen.items.filter(round=Round.MAIN)).count() for seen in sights),
        changes=dict(Counter(each.change for each in draft.entries if each.change)),
        without_sentence=[each for each in draft.additions_without_sentence() if each.entry not in hidden],
    )


def hidden_items(seen: Sight) -> QuerySet[Item]:
    items = main_items(seen.campaign)
    return items.none() if seen.complete else items.exclude(id__in=seen.items.values("id"))


def _verdict(outcome: Outcome, accepting: str, unfinished: set[str]) -> SettledItem:
    # A wrong entry is wrong in the form in which it was judged.
    correction = outcome.correction if outcome.label == accepting else AS_IT_IS
    facts = outcome.label, outcome.origin, outcome.item_origin, outcome.group, outcome.stratum
    return SettledItem(
        *outcome.entry, *correction, *facts, outcome.group not in unfinished, outcome.cause, [], [], []
    )
