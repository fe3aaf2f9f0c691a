"""What each person judges next."""

from functools import cached_property

from django.db.models import Count, Q

from annotation.access import lead_lock
from annotation.models import Campaign, Involvement, Item, ReturnedClaim, Round, Seat
from annotation.queue import pool, statements
from annotation.queue.readings import Readings
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.access import JUDGES, require_role
from lexapp.projects.models import Membership, Role
from lexapp.transactions import change


class CampaignClosed(InputError):
    pass


class Turn:
    """One person's turn at a campaign's queue, inside a `@change`. It holds the campaign's lock."""

    def __init__(self, user: User, campaign: Campaign) -> None:
        self.user, self.campaign = user, campaign
        pool.lock(campaign)
        self.role = require_role(user, campaign.project, JUDGES)
        self.judge = statements.involvement(campaign.id, user.id) or campaign.involvements.create(user=user)

    def __enter__(self) -> "Turn":
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None:
            statements.save_marks(self.judge)

    @property
    def is_judge(self) -> bool:
        return self.role == Role.ANNOTATOR or self.judge.is_judge

    @cached_property
    def readings(self) -> Readings:
        return Readings(self.user, self.campaign)

    def require_open(self) -> None:
        if not self.campaign.takes_answers:
            raise CampaignClosed("The campaign is closed. Its lead can reopen it.")

    def next_item(self) -> Item | None:
        if not self.campaign.takes_answers:
            return None
        item = statements.first_due_item(self.campaign.id, self.user.id)
        if item is None:
            self.judge.shown_position = 0
            if not self._seat_for_practice() and self.is_judge:
                pool.claim_batch(self.campaign, self.judge)
            item = statements.first_due_item(self.campaign.id, self.user.id)
        if item:
            item.campaign = self.campaign
            # A list may already show later items of the same batch.
            self.judge.shown_position = max(self.judge.shown_position, item.position)
        return item

    def _seat_for_practice(self) -> bool:
        """Everyone gets each practice item that has a right answer. A lead gets the others, and sets it."""
        if not statements.has_practice(self.campaign.id):
            return False
        items = self.campaign.items.filter(round=Round.PRACTICE).exclude(seats__annotator=self.user)
        unset = Q(expected_label="")
        items = items.filter(unset if self.role == Role.LEAD else ~unset).annotate(taken=Count("seats"))
        seats = [seat_on(item, item.taken, annotator=self.user, due=True) for item in items]
        return bool(Seat.objects.bulk_create(seats))


def seat_on(item: Item, number: int, **fields: object) -> Seat:
    place = {"round": item.round, "batch": item.batch, "position": item.position}
    return Seat(campaign_id=item.campaign_id, item_id=item.id, number=number, **place, **fields)


@change
def next_item(user: User, campaign: Campaign) -> Item | None:
    """Stays the same until it is answered or skipped. None when nothing is left for this person."""
    with Turn(user, campaign) as turn:
        return turn.next_item()


@change
def retake_skipped(user: User, campaign: Campaign) -> None:
    with Turn(user, campaign) as turn:
        ReturnedClaim.objects.filter(item__campaign=campaign, annotator=user).update(skipped=False)
        turn.judge.next_batch = turn.judge.next_ticket = 0


@change
def set_judging(user: User, campaign: Campaign, is_judge: bool) -> None:
    """A lead joins the annotators, or leaves them."""
    lead_lock(user, campaign)
    Involvement.objects.update_or_create(campaign=campaign, user=user, defaults={"is_judge": is_judge})
    if not is_judge:
        pool.return_all_claims(campaign, user.id)


@change
def relieve_former_judge(instance: Membership, **_: object) -> None:
    """Receives each saved membership, since the projects app knows nothing of campaigns."""
    if instance.role == Role.ANNOTATOR and not instance.removed:
        return
    involvements = Involvement.objects.filter(campaign__project=instance.project_id, user=instance.user_id)
    if instance.role == Role.LEAD and not instance.removed:
        # Someone promoted in mid-campaign goes on judging, and so stays blind.
        involvements.filter(answer_count__gt=0).update(is_judge=True)
        involvements = involvements.filter(is_judge=False)
    for involvement in involvements.select_related("campaign"):
        pool.lock(involvement.campaign)
        pool.return_all_claims(involvement.campaign, instance.user_id)
