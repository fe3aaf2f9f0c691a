"""How far a campaign has come. Nothing here tells a label."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from annotation.models import Campaign, Item, ReturnedClaim, Round, Seat
from lexapp.accounts.models import User
from lexapp.projects.models import Role


@dataclass(frozen=True)
class Share:
    """One person's part in the current round."""

    user: User
    is_judge: bool
    answers: int
    skipped: int
    queued_again: int


def judges_of(campaign: Campaign) -> list[User]:
    leads = campaign.involvements.filter(is_judge=True).values("user")
    members = campaign.project.memberships.filter(
        Q(role=Role.ANNOTATOR) | Q(role=Role.LEAD, user__in=leads), removed=None
    )
    return [member.user for member in members.select_related("user").order_by("id")]


def skips(campaign: Campaign) -> QuerySet[ReturnedClaim]:
    """Those that still stand: the person has not answered the item since."""
    seated = Seat.objects.filter(item=OuterRef("item"), annotator=OuterRef("annotator"))
    return ReturnedClaim.objects.filter(
        ~Exists(seated), item__campaign=campaign, item__round=campaign.round, skipped=True
    )


def shares(campaign: Campaign) -> list[Share]:
    """Of those who judge now, and of those who did."""
    current = judges_of(campaign)
    answers = {each.user: each.answer_count for each in campaign.involvements.select_related("user")}
    skipped = dict(skips(campaign).values_list("annotator").annotate(Count("id")))
    again = campaign.seats.filter(due=True).exclude(label="")
    queued = dict(again.values_list("annotator").annotate(Count("id")))
    former = [user for user, count in answers.items() if count and user not in current]
    return [
        Share(user, user in current, answers.get(user, 0), skipped.get(user.id, 0), queued.get(user.id, 0))
        for user in current + former
    ]


def stranded(campaign: Campaign) -> QuerySet[Item]:
    """Undecided items that need another answer, which everyone has either given, claimed or refused."""
    free = campaign.seats.filter(round=campaign.round, annotator=None)
    items = campaign.items.filter(id__in=free.values("item"), decisions=None)
    for user in judges_of(campaign):
        theirs = {"item": OuterRef("id"), "annotator": user}
        items = items.filter(
            Exists(Seat.objects.filter(**theirs))
            | Exists(ReturnedClaim.objects.filter(**theirs, skipped=True))
        )
    return items.order_by("position")


def unset_practice(campaign: Campaign) -> int:
    return campaign.items.filter(round=Round.PRACTICE, expected_label="").count()
