"""Entries that an annotator adds because the run missed them, and may take back."""

from typing import NamedTuple

from django.db.models import Max

from annotation.kinds.judging import judging_of
from annotation.models import WITHDRAWN, Item, ItemOrigin, Judgement, ReturnedClaim, Seat
from annotation.planning.picks import picks_of_groups
from annotation.queue import pool
from annotation.queue.judging import Answer, store_answer
from annotation.queue.turns import Turn, seat_on
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.typed import clean_comment
from lexapp.transactions import change


class Addition(NamedTuple):
    item: Item
    added: bool
    """False if the campaign already had it."""
    note: str


@change
def propose(user: User, beside: Item, entry: Entry, comment: str = "") -> Addition:
    """Adds an entry to the frame or verb of `beside`, accepted by its proposer. It then goes to the others."""
    campaign = beside.campaign
    kind = campaign.project.kind
    entry = judging_of(kind).clean_addition(entry, beside)
    with Turn(user, campaign) as turn:
        turn.require_open()
        if not turn.is_judge or beside.round != campaign.round or kind.group(entry) != beside.group:
            raise InputError(kind.says.only_own_group)
        item = campaign.items.filter(round=beside.round, **entry._asdict()).first()
        if item is None:
            addition = Addition(_new_item(beside, entry, user), True, "Added.")
        elif own := item.seats.filter(annotator=user, latest__isnull=False).first():
            assert own.latest
            return Addition(item, False, _accept_again(turn, item, own.latest, clean_comment(comment)))
        elif (item.seats.filter(annotator=user) | item.seats.filter(annotator=None)).exists():
            note = f"The campaign already had it. Your answer “{kind.accepting.name}” is saved."
            addition = Addition(item, False, note)
        elif item.carried_label:
            raise InputError("The lexicon has settled that already.")
        else:
            raise InputError("That is already in the campaign, and others judge it.")
        store_answer(turn, addition.item, Answer(kind.accepting.id, comment=comment))
    return addition


@change
def withdraw_addition(user: User, item: Item) -> None:
    """Until someone else has worked on it. The proposer's answers stay in the record, and count nowhere."""
    campaign = item.campaign
    with Turn(user, campaign) as turn:
        turn.require_open()
    item.refresh_from_db(fields=["round", "proposed_by"])
    if item.proposed_by_id != user.id:
        raise InputError("Only the person who added an entry can withdraw it.")
    if item.round == WITHDRAWN:
        return
    if item.round != campaign.round:
        raise InputError("The pilot has ended, and its items stay as they are.")
    if item.seats.exclude(annotator=user).exclude(label="").exists() or item.decisions.exists():
        raise InputError(
            "Someone else has judged it by now, so it stays. You can still give it another label."
        )
    # Whoever has it on their screen is then told why their answer does not count.
    holders = item.seats.exclude(annotator=None).values_list("annotator", flat=True)
    ReturnedClaim.objects.bulk_create(
        [ReturnedClaim(item=item, annotator_id=each) for each in holders], ignore_conflicts=True
    )
    item.seats.all().delete()
    item.round = WITHDRAWN
    item.save(update_fields=["round"])
    pool.recount(campaign)


def _accept_again(turn: Turn, item: Item, own: Judgement, comment: str) -> str:
    if own.label != turn.campaign.project.kind.accepting.id:
        raise InputError("You have already judged that. To change your mind, open it under My answers.")
    if not comment or comment == own.comment or own.comment.endswith(f"\n{comment}"):
        return "You had already accepted it. Nothing was added."
    joined = f"{own.comment}\n{comment}"
    store_answer(turn, item, Answer(own.label, own.unsure, joined, own.corrected_lemma, own.corrected_pos))
    return "You had already accepted it. What you wrote is saved in your comment."


def _new_item(beside: Item, entry: Entry, user: User) -> Item:
    campaign = beside.campaign
    rows = {pick.entry: pick.row for pick in picks_of_groups(campaign.run, [beside.group])}
    siblings = campaign.items.filter(round=beside.round, group=beside.group)
    judging_of(campaign.project.kind).check_addition(entry, [*(each.entry for each in siblings), *rows])
    # One that was withdrawn comes back, with its history.
    item, _ = campaign.items.update_or_create(
        **entry._asdict(),
        round=WITHDRAWN,
        defaults={
            "candidate_row": rows.get(entry),
            "group": beside.group,
            "stratum": beside.stratum,
            "round": beside.round,
            "batch": beside.batch,
            "position": campaign.items.aggregate(last=Max("position"))["last"] + 1,
            "origin": ItemOrigin.PROPOSED,
            "proposed_by": user,
        },
    )
    item.campaign = campaign
    ticket = pool.new_ticket(campaign)
    Seat.objects.bulk_create(
        seat_on(item, number, ticket=ticket) for number in range(campaign.people_per_item)
    )
    campaign.item_count += 1
    campaign.seat_count += campaign.people_per_item
    campaign.save(update_fields=["item_count", "seat_count"])
    return item
