"""Items as adjudication shows them: each person's label, the thread and the decisions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Q, QuerySet

from annotation.adjudication.consensus import (
    Correction,
    Outcome,
    State,
    flagged,
    outcomes,
    standing_decisions,
    with_states,
)
from annotation.adjudication.corrections import LeftOut, left_out_by
from annotation.adjudication.decisions import names_hidden
from annotation.models import Cause, Decision, Item, Judgement, Remark, ReturnedClaim, Seat
from annotation.pseudonyms import Pseudonyms
from annotation.visibility import Sight
from lexapp.accounts.models import User

FLAGGED = "flagged"
DISCUSSED = "discussed"
LISTS = {
    State.DISPUTED.value: "Disputed",
    FLAGGED: "Labels changed since the decision",
    State.WAITING.value: "Not fully judged",
    State.DECIDED.value: "Decided",
    State.UNANIMOUS.value: "Unanimous",
    State.SINGLE.value: "Single judgement",
    State.CARRIED.value: "From the lexicon",
    DISCUSSED: "With remarks",
}


@dataclass(frozen=True)
class Vote:
    name: str
    label: str
    first_label: str
    """The independent label, where they have since changed their mind."""
    unsure: bool
    comment: str
    correction: Correction


@dataclass(frozen=True)
class Post:
    name: str
    text: str
    created: datetime


@dataclass(frozen=True)
class Case:
    outcome: Outcome
    votes: list[Vote]
    skips: list[tuple[str, str]]
    """Who skipped the item, and their comment."""
    thread: list[Post]
    decisions: list[Decision]
    """Oldest first; the last one holds."""
    last_judgement: int
    left_out: list[LeftOut]
    flagged: bool
    unlinked: bool


def listed(seen: Sight, round: str, name: str, search: str = "") -> QuerySet[Any]:
    """One of `LISTS`, in the order in which annotators met the items."""
    items = seen.items.filter(round=round).order_by("position", "id")
    if search:
        items = items.filter(Q(lemma__icontains=search) | Q(frame__icontains=search))
    if name == FLAGGED:
        return flagged(items)
    if name == DISCUSSED:
        return items.filter(id__in=Remark.objects.values("item"))
    return with_states(items).filter(state=name)


def list_sizes(seen: Sight, round: str) -> dict[str, int]:
    states = dict(with_states(seen.items.filter(round=round)).values_list("state").annotate(Count("id")))
    return {
        name: states.get(name, 0) if name in State.values else listed(seen, round, name).count()
        for name in LISTS
    }


def causes(seen: Sight, round: str) -> dict[str, int]:
    """How often the lead recorded each cause of disagreement, commonest first."""
    decisions = standing_decisions().filter(item__in=seen.items.filter(round=round)).exclude(cause="")
    counted = decisions.values_list("cause").annotate(count=Count("id")).order_by("-count", "cause")
    return {str(Cause(cause).label): count for cause, count in counted}


def following(items: QuerySet[Item], item: Item) -> int | None:
    """The id of the next item of a list, starting again at its top."""
    later = Q(position__gte=item.position) & ~Q(position=item.position, id__lte=item.id)
    ids = items.exclude(id=item.id).values_list("id", flat=True)
    return ids.filter(later).first() or ids.exclude(later).first()


def cases(seen: Sight, item_ids: Sequence[int]) -> list[Case]:
    """In the order asked for, without those that this person may not see. For a page of items at a time."""
    found = {outcome.item_id: outcome for outcome in outcomes(seen.items.filter(id__in=item_ids))}
    judgements = _by_item(Judgement.objects.filter(item__in=found).select_related("annotator"))
    seats = _by_item(Seat.objects.filter(item__in=found))
    remarks = _by_item(Remark.objects.filter(item__in=found).select_related("author"))
    decisions = _by_item(Decision.objects.filter(item__in=found).select_related("decided_by"))
    skips = _by_item(ReturnedClaim.objects.filter(item__in=found, skipped=True).select_related("annotator"))
    outdated = set(flagged(Item.objects.filter(id__in=decisions)).values_list("id", flat=True))
    hidden, left_out = names_hidden(seen.campaign), left_out_by(seen, found.values())
    said = Pseudonyms(seen.campaign.project).in_text if hidden else str

    def case(item_id: int) -> Case:
        name = _Names(seen.user, hidden)
        first_labels = {seat.annotator_id: seat.independent_label for seat in seats[item_id]}
        latest = {judgement.annotator: judgement for judgement in judgements[item_id]}
        return Case(
            found[item_id],
            [
                _vote(name(user), each, said(each.comment), first_labels.get(user.id, ""))
                for user, each in latest.items()
            ],
            [
                (name(skip.annotator), said(skip.comment))
                for skip in skips[item_id]
                if skip.annotator not in latest
            ],
            [Post(name(remark.author), said(remark.text), remark.created) for remark in remarks[item_id]],
            decisions[item_id],
            max((judgement.id for judgement in latest.values()), default=0),
            left_out[item_id],
            item_id in outdated,
            not seen.campaign.run.is_linked(found[item_id].candidate_row),
        )

    return [case(item_id) for item_id in item_ids if item_id in found]


class _Names:
    """Hidden names are numbered anew on each item, so that nobody can be followed from one to the next."""

    def __init__(self, reader: User, hidden: bool) -> None:
        self.reader, self.hidden = reader, hidden
        self.numbers: dict[User, int] = {}

    def __call__(self, user: User) -> str:
        if not self.hidden:
            return str(user)
        if user == self.reader:
            return "You"
        return f"Person {self.numbers.setdefault(user, len(self.numbers) + 1)}"


def _vote(name: str, judgement: Judgement, comment: str, first_label: str) -> Vote:
    return Vote(
        name,
        judgement.label,
        "" if first_label == judgement.label else first_label,
        judgement.unsure,
        comment,
        Correction(judgement.corrected_lemma, judgement.corrected_pos),
    )


def _by_item(rows: QuerySet[Any]) -> defaultdict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in rows.order_by("id"):
        grouped[row.item_id].append(row)
    return grouped
