"""Where each item stands. Agreeing judgements settle an item by themselves; a decision outranks them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Case, Count, Exists, Max, Min, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce, NullIf
from django.db.models.lookups import Exact, GreaterThan, LessThan

from annotation.models import Campaign, Decision, DecisionOrigin, Item, Judgement, Round, Seat
from lexapp.lexicons.lexicon import Entry


class State(models.TextChoices):
    DISPUTED = "disputed"
    WAITING = "waiting", "Not fully judged"
    UNANIMOUS = DecisionOrigin.UNANIMOUS.value
    SINGLE = DecisionOrigin.SINGLE.value, "Single judgement"
    DECIDED = "decided"
    CARRIED = "lexicon", "From the lexicon"


UNSETTLED = [State.DISPUTED, State.WAITING]
_CORRECTS = Q(latest__corrected_lemma__gt="") | Q(latest__corrected_pos__gt="")


class Correction(NamedTuple):
    lemma: str = ""
    pos: str = ""

    def applied_to(self, entry: Entry) -> Entry:
        return Entry(entry.frame, self.lemma or entry.lemma, self.pos or entry.pos)


AS_IT_IS = Correction()


class Outcome(NamedTuple):
    """An item, with an empty label and origin while it is unsettled."""

    campaign_id: int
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

    @property
    def corrected(self) -> Entry:
        return self.correction.applied_to(self.entry)


def main_items(campaign: Campaign) -> QuerySet[Item]:
    return campaign.items.filter(round=Round.MAIN)


def with_states(items: QuerySet[Item]) -> QuerySet[Any]:
    """Adds `state`. Two different corrections are a dispute too, since only one can be the entry."""
    return items.annotate(state=_state())


@cache
def _state() -> Coalesce:
    """In one pass over an item's seats."""
    differ = Q()
    for name in ("label", "latest__corrected_lemma", "latest__corrected_pos"):
        differ |= Q(LessThan(Min(NullIf(name, Value(""))), Max(name)))
    judged = Case(
        When(Exact(Min("label"), ""), then=Value(State.WAITING)),
        When(differ, then=Value(State.DISPUTED)),
        When(GreaterThan(Count("id"), 1), then=Value(State.UNANIMOUS)),
        default=Value(State.SINGLE),
    )
    return Coalesce(
        Case(When(Exists(_decisions()), then=Value(State.DECIDED))),
        Subquery(
            Seat.objects.filter(item=OuterRef("pk")).values("item").annotate(state=judged).values("state")
        ),
        Case(When(carried_label="", then=Value(State.WAITING)), default=Value(State.CARRIED)),
    )


def standing_decisions() -> QuerySet[Decision]:
    return Decision.objects.filter(
        ~Exists(Decision.objects.filter(item=OuterRef("item"), id__gt=OuterRef("id")))
    )


def flagged(items: QuerySet[Item]) -> QuerySet[Item]:
    """Decided items that someone has judged since, or that have lost a label with its import. The decision holds."""
    later = Judgement.objects.filter(item=OuterRef("item"), id__gt=OuterRef("last_seen"))
    withdrawn = Judgement.history.filter(
        item=OuterRef("item"), source__withdrawn__gt=OuterRef("created"), id__lte=OuterRef("last_seen")
    )
    outdated = standing_decisions().filter(Exists(later) | Exists(withdrawn), item__in=items.values("id"))
    return items.filter(id__in=outdated.values("item"))


def outcomes(items: QuerySet[Item]) -> list[Outcome]:
    # State and label come from one query, so that an answer given meanwhile cannot set them at odds.
    agreed = Seat.objects.filter(item=OuterRef("pk")).values("label")[:1]
    rows = list(
        with_states(items)
        .annotate(decision=Subquery(_decisions().values("id")[:1]), agreed=Subquery(agreed))
        .order_by("id")
        .values_list(
            *("campaign", "id", "frame", "lemma", "pos", "group", "stratum", "origin", "candidate_row"),
            *("state", "agreed", "decision"),
        )
    )
    decisions = {decision.id: decision for decision in Decision.objects.filter(item__in=items.values("id"))}
    offered = offered_corrections(items)
    carried = items.exclude(carried_label="").values_list(
        "id", "carried_label", "carried_lemma", "carried_pos"
    )
    taken_over = {
        item_id: (label, State.CARRIED.value, "", Correction(*rest)) for item_id, label, *rest in carried
    }
    found, carried_state = [], State.CARRIED.value
    for campaign_id, item_id, frame, lemma, pos, *facts, state, label, decision_id in rows:
        if state in UNSETTLED:
            result = ("", "", "", AS_IT_IS)
        elif state == carried_state:
            result = taken_over[item_id]
        elif decision := decisions.get(decision_id):
            correction = Correction(decision.corrected_lemma, decision.corrected_pos)
            result = (decision.label, decision.origin, decision.cause, correction)
        else:
            corrected = agreed_correction(offered[item_id]) if item_id in offered else None
            result = (label, state, "", corrected or AS_IT_IS)
        found.append(Outcome._make((campaign_id, item_id, Entry(frame, lemma, pos), *facts, state, *result)))
    return found


def offered_corrections(items: QuerySet[Item]) -> defaultdict[int, list[Correction]]:
    seats = Seat.objects.filter(_CORRECTS, item__in=items.values("id"))
    offered = defaultdict(list)
    for item_id, lemma, pos in seats.values_list("item", "latest__corrected_lemma", "latest__corrected_pos"):
        offered[item_id].append(Correction(lemma, pos))
    return offered


def agreed_correction(offered: Iterable[Correction]) -> Correction | None:
    """What annotators corrected, unless they contradict each other. Not correcting contradicts nobody."""
    parts = [set(values) - {""} for values in zip(*offered, strict=True)]
    if any(len(values) > 1 for values in parts):
        return None
    return Correction(*(min(values, default="") for values in parts))


def lineage(campaign: Campaign) -> list[Campaign]:
    """The campaigns that this one follows up, oldest first, and then itself."""
    return [*(lineage(campaign.follows) if campaign.follows else []), campaign]


def _decisions() -> QuerySet[Decision]:
    return Decision.objects.filter(item=OuterRef("pk")).order_by("-id")
