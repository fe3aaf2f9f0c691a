"""What the judging page shows: a person's own work on an item, and nobody else's."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce

from annotation.judging import Answer, store_answer, store_skip
from annotation.models import Campaign, Item, Judgement, Round, Seat
from annotation.queue import Turn
from lexapp.projects.models import Role, User
from lexapp.projects.transactions import change

_TRAIL_ITEMS = 100


@dataclass(frozen=True)
class Card:
    item: Item
    answer: Judgement | None = None
    seat: Seat | None = None

    @property
    def queued_again(self) -> bool:
        return bool(self.answer and self.seat and self.seat.due)

    @property
    def uncounted(self) -> bool:
        return self.answer is not None and self.seat is None


@dataclass(frozen=True)
class Screen:
    """`card` is None at the end of the queue."""

    card: Card | None
    judges: bool
    is_lead: bool
    answered: int
    most_to_go: int
    """Exact, unless others may still take some of them."""

    @property
    def feedback(self) -> bool:
        """Whether to show a practice item's right answer."""
        card = self.card
        return bool(card and card.answer and card.item.expected_label and not self.is_lead)


@change
def screen(user: User, campaign: Campaign, item: Item | None = None) -> Screen:
    """The given item, or else the next one."""
    with Turn(user, campaign) as turn:
        return _screen(turn, item)


@change
def answer_and_advance(user: User, item: Item, answer: Answer, advance: bool = True) -> Screen:
    """In one transaction, since each one waits for the disk."""
    with Turn(user, item.campaign) as turn:
        store_answer(turn, item, answer)
        practising = item.round == Round.PRACTICE and turn.role != Role.LEAD
        return _screen(turn, item if practising or not advance else None)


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
        cards = [Card(seat.item, seat.latest, seat) for seat in seats.order_by("position")]
        turn.judge.shown_position = max([turn.judge.shown_position, *(card.item.position for card in cards)])
    return cards


def siblings(user: User, item: Item) -> list[tuple[str, str]]:
    """Every frame that is listed for the item's verb, with this person's label."""
    own = Seat.objects.filter(item=OuterRef("id"), annotator=user).values("label")
    items = Item.objects.filter(campaign=item.campaign_id, round=item.round, group=item.group)
    return sorted(items.annotate(own=Coalesce(Subquery(own), Value(""))).values_list("frame", "own"))


def trail(user: User, campaign: Campaign) -> list[int]:
    """The items that this person answered last, the latest at the end."""
    latest = Judgement.objects.filter(annotator=user, item__campaign=campaign).order_by("-id")
    return list(dict.fromkeys(latest.values_list("item", flat=True)[:_TRAIL_ITEMS]))[::-1]


def _screen(turn: Turn, item: Item | None) -> Screen:
    card = None
    if item:
        seat = item.seats.filter(annotator=turn.user).select_related("latest").first()
        card = Card(item, seat.latest if seat else item.judgements.filter(annotator=turn.user).last(), seat)
    elif seat := turn.next_seat():
        card = Card(seat.item, seat.latest, seat)
    campaign, answered = turn.campaign, turn.judge.answer_count
    to_go = min(campaign.item_count - answered, campaign.seat_count - campaign.answer_count)
    return Screen(card, turn.judges, turn.role == Role.LEAD, answered, to_go)
