"""The pool of free seats. No search in it takes longer as the campaign grows.

Everyone sweeps the batches in the same order, so the first free seats are those of half-judged items.
Each person's mark lets the search start where their last one ended. A seat that comes back behind those
marks gets a ticket, and tickets are swept likewise. Callers hold the campaign's lock.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import Http404
from django.utils import timezone

from annotation.models import Campaign, Involvement, ReturnedClaim, Round, Seat
from annotation.queue import statements

ABANDONED_AFTER = timedelta(minutes=30)
BATCH_ITEMS = 500
_PAST_THE_END = 2**31 - 1
_CHANGING = (
    "state",
    "round",
    "item_count",
    "seat_count",
    "answer_count",
    "ticket_count",
    "discussion_opened",
    "pilot_opened",
)


def lock(campaign: Campaign) -> None:
    """Holds off the campaign's other writers until the transaction ends, and brings it up to date."""
    stored = statements.lock_and_read(campaign.id, _CHANGING)
    if stored is None:
        raise Http404
    for name in _CHANGING:
        setattr(campaign, name, getattr(stored, name))


def recount(campaign: Campaign) -> None:
    """Sets the round's running totals from its seats."""
    seats = campaign.seats.filter(round=campaign.round)
    answers = dict(seats.exclude(label="").values_list("annotator").annotate(Count("id")))
    campaign.item_count = campaign.items.filter(round=campaign.round, carried_label="").count()
    campaign.seat_count, campaign.answer_count = seats.count(), sum(answers.values())
    campaign.save(update_fields=["item_count", "seat_count", "answer_count"])
    campaign.involvements.update(answer_count=0, next_batch=0, next_ticket=0)
    for user_id, count in answers.items():
        campaign.involvements.filter(user=user_id).update(answer_count=count)


def new_ticket(campaign: Campaign) -> int:
    campaign.ticket_count += 1
    campaign.save(update_fields=["ticket_count"])
    return campaign.ticket_count


def claims(campaign: Campaign, user_id: int) -> QuerySet[Seat]:
    """The due seats that someone else could take instead."""
    return campaign.seats.filter(annotator=user_id, due=True, label="").exclude(round=Round.PRACTICE)


def return_claims(campaign: Campaign, seats: Iterable[Seat]) -> None:
    """Returns claims to the pool, and notes whose they were, since a late answer is still welcome."""
    seats = list(seats)
    if not seats:
        return
    notes = [ReturnedClaim(item_id=seat.item_id, annotator_id=seat.annotator_id) for seat in seats]
    ReturnedClaim.objects.bulk_create(notes, ignore_conflicts=True)
    unanswered = Seat.objects.filter(id__in=[seat.id for seat in seats], label="")
    unanswered.update(annotator=None, due=False, ticket=new_ticket(campaign))


def return_all_claims(campaign: Campaign, user_id: int) -> None:
    return_claims(campaign, claims(campaign, user_id))
    campaign.involvements.filter(user=user_id).update(active=None)


def claim_batch(campaign: Campaign, judge: Involvement) -> None:
    """Claims the next batch that has something for this person. The caller saves their marks."""
    for user_id in statements.idle_since(campaign.id, timezone.now() - ABANDONED_AFTER):
        if user_id != judge.user_id:
            return_all_claims(campaign, user_id)
    batch = _next_batch(campaign, judge)
    if batch is None and _relieve_another(campaign, judge):
        batch = _next_batch(campaign, judge)
    if batch is not None:
        statements.claim(campaign, judge, batch)


def _next_batch(campaign: Campaign, judge: Involvement) -> int | None:
    if judge.next_ticket <= campaign.ticket_count and (found := statements.first_returned(campaign, judge)):
        judge.next_ticket, returned_batch = found
        return returned_batch
    judge.next_ticket = campaign.ticket_count + 1
    batch = statements.first_free_batch(campaign, judge)
    judge.next_batch = _PAST_THE_END if batch is None else batch + 1
    return batch


def _relieve_another(campaign: Campaign, judge: Involvement) -> bool:
    """With the pool empty, frees half of what a colleague has claimed but not yet seen."""
    on_screen = Involvement.objects.filter(campaign=campaign, user=OuterRef("annotator"))
    held = Seat.objects.filter(campaign=campaign, due=True, label="", round=campaign.round)
    unseen = held.filter(
        statements.takeable(judge.user_id), position__gt=Subquery(on_screen.values("shown_position"))
    )
    last = unseen.order_by("-annotator", "-batch", "-position").first()
    if last is None:
        return False
    spare = list(unseen.filter(annotator=last.annotator_id, batch=last.batch).order_by("position"))
    return_claims(campaign, spare[len(spare) // 2 :])
    return True
