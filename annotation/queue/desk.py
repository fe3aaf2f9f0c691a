"""What the judging page shows: a person's own work on an item, and nobody else's."""

from dataclasses import dataclass, replace

from annotation.models import Campaign, Item, Judgement, ReturnedClaim, Round, Seat
from annotation.queue import statements
from annotation.queue.judging import Answer, store_answer, store_skip
from annotation.queue.standing import with_standing
from annotation.queue.turns import Turn
from lexapp.accounts.models import User
from lexapp.projects.models import Role
from lexapp.transactions import change, repeatable_change

_TRAIL_ITEMS = 100


@dataclass(frozen=True)
class Card:
    item: Item
    answer: Judgement | None = None
    due: bool = False
    skip: ReturnedClaim | None = None

    @property
    def queued_again(self) -> bool:
        return bool(self.answer and self.due)


@dataclass(frozen=True)
class Screen:
    """`card` is None at the end of the queue."""

    card: Card | None
    is_judge: bool
    is_lead: bool
    answered: int
    most_to_go: int
    """Exact, unless others may still take some of them. It includes what was queued again, and practice."""
    queued_again: int
    left_together: int
    """Of the card's frame or verb, or of the practice."""
    guidelines_version: int
    guidelines_seen: int
    saved: Judgement | None = None
    """The answer that led here."""

    @property
    def progress(self) -> int:
        return self.answered - self.queued_again

    @property
    def must_read(self) -> bool:
        return self.card is not None and self.guidelines_seen < self.guidelines_version

    @property
    def feedback(self) -> bool:
        """Whether to show a practice item's right answer."""
        card = self.card
        return bool(card and card.answer and card.item.expected_label and not self.is_lead)


@repeatable_change
def screen(user: User, campaign: Campaign, item: Item | None = None) -> Screen:
    """The given item, or else the next one."""
    with Turn(user, campaign) as turn:
        return _screen(turn, item)


@change
def answer_and_advance(user: User, item: Item, answer: Answer, advance: bool = True) -> Screen:
    """In one transaction, since each one waits for the disk."""
    with Turn(user, item.campaign) as turn:
        saved = store_answer(turn, item, answer)
        practising = item.round == Round.PRACTICE and turn.role != Role.LEAD
        return replace(_screen(turn, item if practising or not advance else None), saved=saved)


@change
def skip_and_advance(user: User, item: Item, comment: str, advance: bool = True) -> Screen:
    with Turn(user, item.campaign) as turn:
        store_skip(turn, item, comment)
        return _screen(turn, None if advance else item)


@change
def batch_cards(user: User, item: Item) -> list[Card]:
    """This person's items in the batch of `item`. All of them are then on screen, and stay theirs."""
    with Turn(user, item.campaign) as turn:
        batch = item.campaign.items.filter(round=item.round, group=item.group, batch=item.batch)
        seats = Seat.objects.filter(item__in=batch, annotator=user).select_related("item", "latest")
        cards = [_seated_card(seat, item.campaign) for seat in seats.order_by("position")]
        turn.judge.shown_position = max([turn.judge.shown_position, *(card.item.position for card in cards)])
    return cards


def trail(user: User, campaign: Campaign) -> list[int]:
    """The items that this person answered last, the latest at the end."""
    latest = Judgement.objects.filter(annotator=user, item__campaign=campaign).order_by("-id")
    return list(dict.fromkeys(latest.values_list("item", flat=True)[:_TRAIL_ITEMS]))[::-1]


def _screen(turn: Turn, item: Item | None) -> Screen:
    campaign, answered = turn.campaign, turn.judge.answer_count
    item = item or turn.next_item()
    card = _card_of(turn, item) if item else None
    left, again = statements.due_counts(campaign.id, turn.user.id, card.item.batch if card else 0)
    to_go = min(campaign.item_count - answered, campaign.seat_count - campaign.answer_count) + again
    if card and card.item.round == Round.PRACTICE:
        left = campaign.seats.filter(annotator=turn.user, due=True, round=Round.PRACTICE).count()
        to_go += left
    is_lead = turn.role == Role.LEAD
    return Screen(
        card,
        turn.is_judge,
        is_lead,
        answered,
        to_go,
        again,
        left,
        turn.readings.newest,
        turn.readings.last_seen,
    )


def _seated_card(seat: Seat, campaign: Campaign) -> Card:
    return Card(
        seat.item, seat.latest and with_standing(seat.latest, seat.item, campaign, counted=True), seat.due
    )


def _card_of(turn: Turn, item: Item) -> Card:
    if not getattr(item, "answered", True):
        return Card(item, due=True)
    seat = next((each for each in statements.seats_of(item.id) if each.annotator_id == turn.user.id), None)
    if seat and (seat.latest or seat.due):
        seat.item = item
        return _seated_card(seat, turn.campaign)
    if answer := item.judgements.filter(annotator=turn.user).last():
        return Card(item, with_standing(answer, item, turn.campaign, counted=False))
    return Card(item, skip=item.returned_claims.filter(annotator=turn.user, skipped=True).first())
