"""Where each item stands. Agreeing judgements settle an item by themselves; a decision outranks them."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from annotation.models import Campaign, Decision, DecisionOrigin, Item, Round, Seat
from lexapp.lexicons.lexicon import Entry


class State(models.TextChoices):
    DISPUTED = "disputed"
    WAITING = "waiting", "Not fully judged"
    UNANIMOUS = "unanimous"
    SINGLE = "single", "Single judgement"
    DECIDED = "decided"


UNSETTLED = [State.DISPUTED, State.WAITING]


class Correction(NamedTuple):
    lemma: str = ""
    pos: str = ""

    def applied_to(self, entry: Entry) -> Entry:
        return Entry(entry.frame, self.lemma or entry.lemma, self.pos or entry.pos)


class Outcome(NamedTuple):
    """An item, with an empty label and origin while it is unsettled."""

    item_id: int
    entry: Entry
    group: str
    stratum: str
    item_origin: str
    candidate_row: int | None
    state: str
    label: str
    origin: str
    cause: str
    correction: Correction


def main_items(campaign: Campaign) -> QuerySet[Item]:
    return campaign.items.filter(round=Round.MAIN)


def with_states(items: QuerySet[Item]) -> QuerySet[Any]:
    """Adds `state`. Two different corrections are a dispute too, since only one can be the entry."""
    seats = Seat.objects.filter(item=OuterRef("pk"))
    answered = seats.exclude(label="").values("item")
    differing = answered.alias(
        labels=Count("label", distinct=True),
        lemmas=Count("latest__corrected_lemma", distinct=True, filter=Q(latest__corrected_lemma__gt="")),
        tags=Count("latest__corrected_pos", distinct=True, filter=Q(latest__corrected_pos__gt="")),
    ).filter(Q(labels__gt=1) | Q(lemmas__gt=1) | Q(tags__gt=1))
    return items.annotate(
        state=Case(
            When(Exists(_decisions()), then=Value(State.DECIDED)),
            When(Exists(seats.filter(label="")) | ~Exists(seats), then=Value(State.WAITING)),
            When(Exists(differing), then=Value(State.DISPUTED)),
            When(
                Exists(answered.alias(judges=Count("id")).filter(judges__gt=1)), then=Value(State.UNANIMOUS)
            ),
            default=Value(State.SINGLE),
        )
    )


def flagged(items: QuerySet[Item]) -> QuerySet[Item]:
    """Decided items that someone has judged since. The decision still holds."""
    later = Seat.objects.filter(item=OuterRef("pk"), latest_id__gt=OuterRef("last_seen")).exclude(label="")
    return (
        items.filter(Exists(_decisions()))
        .alias(last_seen=Subquery(_decisions().values("last_seen")[:1]))
        .filter(Exists(later))
    )


def outcomes(items: QuerySet[Item]) -> list[Outcome]:
    # State and label come from one query, so that an answer given meanwhile cannot set them at odds.
    agreed = Seat.objects.filter(item=OuterRef("pk")).values("label")[:1]
    rows = list(
        with_states(items)
        .annotate(
            decision=Subquery(_decisions().values("id")[:1]), agreed=Coalesce(Subquery(agreed), Value(""))
        )
        .order_by("id")
        .values_list(
            *("id", "frame", "lemma", "pos", "group", "stratum", "origin", "candidate_row"),
            *("state", "agreed", "decision"),
        )
    )
    decisions = {decision.id: decision for decision in Decision.objects.filter(item__in=items)}
    corrections = agreed_corrections(items)
    found = []
    for item_id, frame, lemma, pos, group, stratum, item_origin, row, state, label, decision_id in rows:
        if state in UNSETTLED:
            result = ("", "", "", Correction())
        elif decision := decisions.get(decision_id):
            correction = Correction(decision.corrected_lemma, decision.corrected_pos)
            result = (decision.label, decision.origin, decision.cause, correction)
        else:
            origin = DecisionOrigin.SINGLE if state == State.SINGLE else DecisionOrigin.UNANIMOUS
            result = (label, origin.value, "", corrections.get(item_id, Correction()))
        found.append(
            Outcome(item_id, Entry(frame, lemma, pos), group, stratum, item_origin, row, state, *result)
        )
    return found


def agreed_corrections(items: QuerySet[Item]) -> dict[int, Correction]:
    """For each item with a correction, those parts of it that no other annotator contradicts."""
    return {
        item_id: Correction(*(values.pop() if len(values) == 1 else "" for values in offered))
        for item_id, offered in offered_corrections(items).items()
    }


def offered_corrections(items: QuerySet[Item]) -> dict[int, tuple[set[str], set[str]]]:
    """The lemmas and the parts of speech that annotators put in place of an item's own."""
    seats = Seat.objects.filter(
        Q(latest__corrected_lemma__gt="") | Q(latest__corrected_pos__gt=""), item__in=items
    )
    offered: dict[int, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for item_id, *given in seats.exclude(label="").values_list(
        "item_id", "latest__corrected_lemma", "latest__corrected_pos"
    ):
        for values, value in zip(offered[item_id], given, strict=True):
            values.update(filter(None, [value]))
    return dict(offered)


def lineage(campaign: Campaign) -> list[Campaign]:
    """The campaigns that this one follows up, oldest first, and then itself."""
    return [*(lineage(campaign.follows) if campaign.follows else []), campaign]


def _decisions() -> QuerySet[Decision]:
    return Decision.objects.filter(item=OuterRef("pk")).order_by("-id")
