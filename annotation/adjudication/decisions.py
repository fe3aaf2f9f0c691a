"""A lead's decisions, and the discussion that leads to them. Neither touches a judgement."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Max
from django.utils import timezone

from annotation.access import lead_lock
from annotation.adjudication.consensus import (
    Correction,
    State,
    agreed_correction,
    offered_corrections,
    with_states,
)
from annotation.models import (
    WITHDRAWN,
    Campaign,
    Cause,
    Decision,
    DecisionOrigin,
    Discussion,
    Item,
    Remark,
    Round,
    Seat,
)
from annotation.queue.judging import check_keyword, check_label
from annotation.visibility import sight
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.lexicons.typed import clean_comment, clean_lemma, clean_pos
from lexapp.projects.access import JUDGES, LEADS, require_role
from lexapp.transactions import change, insert_rows

_DECISION = ("item_id", "label", "origin", "corrected_lemma", "corrected_pos", "last_seen")
_RULING = ("cause", "decided_by_id", "created")


class BulkResult(NamedTuple):
    settled: int
    left: int


class _Tally(NamedTuple):
    item_id: int
    votes: Counter[str]
    last_judgement: int
    correction: Correction | None
    """None where the annotators' corrections contradict each other."""


@change
def decide(
    user: User,
    item: Item,
    label: str,
    cause: str = "",
    correction: Correction | None = None,
    last_seen: int | None = None,
) -> Decision:
    """Without a `correction`, the annotators' own is taken.

    `last_seen` is the id of the newest judgement on the lead's screen; without it, they saw all there are.
    """
    require_role(user, item.campaign.project, LEADS)
    _require_revealed(user, item)
    if item.round == WITHDRAWN:
        raise InputError("The annotator who added this entry has withdrawn it.")
    kind = item.campaign.project.kind
    check_label(kind, label)
    if cause and cause not in Cause.values:
        raise InputError(f"The cause must be one of: {', '.join(Cause.values)}.")
    if label != kind.accepting.id:
        correction = Correction()
    if correction is None:
        offered = offered_corrections(Item.objects.filter(id=item.id))[item.id]
        correction = agreed_correction(offered or [Correction(item.carried_lemma, item.carried_pos)])
    if correction is None:
        raise InputError("The annotators corrected this entry in different ways. Give the right form.")
    lemma, pos = clean_lemma(correction.lemma), clean_pos(correction.pos)
    newest = item.judgements.aggregate(newest=Max("id", default=0))["newest"]
    return Decision.objects.create(
        item=item,
        label=label,
        origin=DecisionOrigin.ADJUDICATED,
        cause=cause,
        corrected_lemma="" if lemma == item.lemma else lemma,
        corrected_pos="" if pos == item.pos else pos,
        last_seen=newest if last_seen is None else max(0, min(last_seen, newest)),
        decided_by=user,
    )


def accept_majorities(user: User, campaign: Campaign, round: str = Round.MAIN) -> BulkResult:
    """Settles the disputes in which more than half gave one label. Ties stay for the lead to decide."""
    return _settle(user, campaign, round, State.DISPUTED)


def accept_unfinished(user: User, campaign: Campaign, round: str = Round.MAIN) -> BulkResult:
    """Settles the items that still lack a judgement by those that they have, as when an annotator has left."""
    return _settle(user, campaign, round, State.WAITING)


@change
def add_remark(user: User, item: Item, text: str) -> Remark:
    require_role(user, item.campaign.project, JUDGES)
    _require_revealed(user, item)
    text = clean_comment(text)
    if not text:
        raise InputError("The remark is empty.")
    return Remark.objects.create(item=item, author=user, text=text)


@change
def toggle_evidence(user: User, item: Item, keyword: int) -> None:
    """Pins a line for the gold standard, or takes the lead's own pin off it again."""
    require_role(user, item.campaign.project, LEADS)
    _require_revealed(user, item)
    check_keyword(item, keyword)
    pin, created = item.pins.get_or_create(annotator=user, keyword=keyword)
    if not created:
        pin.delete()


@change
def hide_names(user: User, campaign: Campaign, hidden: bool) -> None:
    require_role(user, campaign.project, LEADS)
    Discussion.objects.update_or_create(campaign=campaign, defaults={"names_hidden": hidden})


def names_hidden(campaign: Campaign) -> bool:
    return Discussion.objects.filter(campaign=campaign, names_hidden=True).exists()


def _require_revealed(user: User, item: Item) -> None:
    if not sight(user, item.campaign).items.filter(id=item.id).exists():
        raise InputError("The others' labels on this item are still hidden from you.")


def _settle(user: User, campaign: Campaign, round: str, state: State) -> BulkResult:
    require_role(user, campaign.project, LEADS)
    accepting = campaign.project.kind.accepting.id
    newest = Decision.objects.aggregate(newest=Max("id", default=0))["newest"]
    tallies = list(_tallies(user, campaign, round, state))
    decisions = []
    for tally in tallies:
        [(label, count)] = tally.votes.most_common(1)
        correction = tally.correction if label == accepting else Correction()
        if 2 * count > tally.votes.total() and correction is not None:
            decisions.append(
                (tally.item_id, label, _origin(tally.votes).value, *correction, tally.last_judgement)
            )
    return BulkResult(_store_decisions(user, campaign, decisions, newest), len(tallies) - len(decisions))


@change
def _store_decisions(user: User, campaign: Campaign, decisions: list[tuple[Any, ...]], newest: int) -> int:
    """They were worked out beforehand, since annotators wait for this. A decision made since then holds."""
    lead_lock(user, campaign)
    decided = set(Decision.objects.filter(id__gt=newest).values_list("item", flat=True))
    ruling = "", user.id, connection.ops.adapt_datetimefield_value(timezone.now())
    rows = [(*decision, *ruling) for decision in decisions if decision[0] not in decided]
    insert_rows("annotation_decision", _DECISION + _RULING, rows)
    return len(rows)


def _origin(votes: Counter[str]) -> DecisionOrigin:
    if len(votes) > 1:
        return DecisionOrigin.MAJORITY
    return DecisionOrigin.UNANIMOUS if votes.total() > 1 else DecisionOrigin.SINGLE


def _tallies(user: User, campaign: Campaign, round: str, state: State) -> Iterator[_Tally]:
    items = with_states(sight(user, campaign).items.filter(round=round)).filter(state=state)
    answers = defaultdict(list)
    seats = Seat.objects.filter(item__in=items.values("id")).exclude(label="")
    for item_id, label, judgement_id in seats.values_list("item", "label", "latest"):
        answers[item_id].append((label, judgement_id))
    offered = offered_corrections(campaign.items.filter(round=round))
    for item_id, given in answers.items():
        labels, judgements = zip(*given, strict=True)
        yield _Tally(item_id, Counter(labels), max(judgements), agreed_correction(offered[item_id]))


IN_BULK = {"majorities": accept_majorities, "unfinished": accept_unfinished}
