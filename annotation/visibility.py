"""Who may see whose labels. Every page, API view and export reads labels through a `Sight`."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotation.models import Campaign, Involvement, Item, Judgement, Pin, Round, Seat
from annotation.queue import statements
from lexapp.accounts.models import User
from lexapp.projects.access import MEMBERS, require_role
from lexapp.projects.models import GoldVisit, Resource, ResourceType, Role
from lexapp.transactions import record


@dataclass(frozen=True)
class Sight:
    """What one person may see of a campaign, in all its rounds. Their own work is always included."""

    user: User
    campaign: Campaign
    revealed: Q | None
    """The items on which the others' work shows; None for all of them."""

    @property
    def complete(self) -> bool:
        return self.revealed is None

    @property
    def items(self) -> QuerySet[Item]:
        """The items whose state, decisions, remarks and origin may be shown."""
        return self.campaign.items.filter(self.revealed or Q())

    def discussed_item(self, item_id: int) -> Item:
        return get_object_or_404(self.items.exclude(round=Round.PRACTICE), id=item_id)

    @property
    def seats(self) -> QuerySet[Seat]:
        return self.campaign.seats.filter(self._shown)

    @property
    def judgements(self) -> QuerySet[Judgement]:
        return Judgement.objects.filter(self._shown, item__campaign=self.campaign)

    @property
    def history(self) -> QuerySet[Judgement]:
        """With the judgements of withdrawn imports."""
        return Judgement.history.filter(self._shown, item__campaign=self.campaign)

    @property
    def pins(self) -> QuerySet[Pin]:
        return Pin.objects.filter(self._shown, item__campaign=self.campaign)

    @property
    def _shown(self) -> Q:
        return Q() if self.complete else Q(annotator=self.user) | Q(item__in=self.items.values("id"))


def sight(user: User, campaign: Campaign) -> Sight:
    """Call it only to show labels or what follows from them: the look is recorded, and ends independence."""
    role = require_role(user, campaign.project, MEMBERS)
    if role != Role.ANNOTATOR or campaign.open_rounds:
        campaign.require_whole()
    own = statements.involvement(campaign.id, user.id)
    if campaign.open_rounds and own is None:
        record(Involvement.objects.get_or_create, campaign=campaign, user=user)
    if campaign.discussion_opened:
        return Sight(user, campaign, None)
    opened = Q(round__in=campaign.open_rounds)
    if role == Role.ANNOTATOR:
        return Sight(user, campaign, opened)
    is_judge = role == Role.LEAD and own is not None and own.is_judge
    record(_record_look, user, campaign, "saw_answered" if is_judge else "saw_all")
    if not is_judge:
        return Sight(user, campaign, None)
    # Once others have filled every seat of an item, the lead can no longer judge it.
    answered = campaign.seats.filter(annotator=user).exclude(label="").values("item")
    unfinished = campaign.seats.filter(label="").values("item")
    practice = Q(round=Round.PRACTICE)
    return Sight(user, campaign, opened | practice | Q(id__in=answered) | ~Q(id__in=unfinished))


def sight_of_release(releaser: User, campaign: Campaign) -> Sight:
    """All labels, to make or describe a gold standard. No look is recorded: its readers get `record_visit`."""
    return Sight(releaser, campaign, None)


def record_visit(user: User, lexicon: Resource) -> None:
    """Call it to show a lexicon's entries, or figures that rest on them. Only a gold standard holds verdicts."""
    if lexicon.type == ResourceType.GOLD and not lexicon.visits.filter(user=user).exists():
        record(GoldVisit.objects.get_or_create, user=user, resource=lexicon)


def _record_look(user: User, campaign: Campaign, look: str) -> None:
    if not statements.note_look(campaign.id, user.id, look):
        campaign.involvements.update_or_create(user=user, defaults={look: timezone.now()})
