"""Entries that an annotator adds because the run missed them."""

from django.db.models import Max

from annotation import pool
from annotation.judging import FRAME_CHARACTERS, Answer, clean_lemma, clean_pos, store_answer
from annotation.models import Item, ItemOrigin, Seat
from annotation.picks import picks_of_groups
from annotation.queue import Turn, seat_on
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import format_frame, parse_frame
from lexapp.lexicons.parts_of_speech import split_unit_name
from lexapp.projects.kinds import VALENCY
from lexapp.projects.models import User
from lexapp.projects.transactions import change


@change
def propose(user: User, beside: Item, entry: Entry, comment: str = "") -> Item:
    """Adds an entry to the frame or verb of `beside`, accepted by its proposer. It then goes to the others."""
    campaign = beside.campaign
    kind = campaign.project.kind
    entry = _clean_frame(entry, beside) if kind is VALENCY else _clean_unit(entry)
    with Turn(user, campaign) as turn:
        turn.require_open()
        if not turn.judges or beside.round != campaign.round or kind.group(entry) != beside.group:
            raise InputError(f"You can add only to a {kind.group_noun} that you judge in the current round.")
        item = campaign.items.filter(round=beside.round, **entry._asdict()).first()
        if item is None:
            item = _new_item(beside, entry, user)
        elif own := item.seats.filter(annotator=user).exclude(label="").first():
            if own.label != kind.accepting.id:
                raise InputError(
                    "You have already judged that. To change your mind, open it under My answers."
                )
            return item
        elif not (item.seats.filter(annotator=user) | item.seats.filter(annotator=None)).exists():
            raise InputError("That is already in the campaign, and others judge it.")
        store_answer(turn, item, Answer(kind.accepting.id, comment=comment))
    return item


def _clean_unit(entry: Entry) -> Entry:
    lemma, typed_pos = split_unit_name(clean_lemma(entry.lemma))
    pos = typed_pos or clean_pos(entry.pos)
    if not (lemma and pos):
        raise InputError("Give the lemma and its part of speech.")
    return Entry(entry.frame, lemma, pos)


def _clean_frame(entry: Entry, beside: Item) -> Entry:
    frame = format_frame(parse_frame(entry.frame))
    if len(frame) > FRAME_CHARACTERS:
        raise InputError("That frame is too long.")
    return Entry(frame, entry.lemma, beside.pos)


def _new_item(beside: Item, entry: Entry, user: User) -> Item:
    campaign = beside.campaign
    candidates = picks_of_groups(campaign.run, [beside.group])
    item = campaign.items.create(
        **entry._asdict(),
        candidate_row=next((pick.row for pick in candidates if pick.entry == entry), None),
        group=beside.group,
        stratum=beside.stratum,
        round=beside.round,
        batch=beside.batch,
        position=campaign.items.aggregate(last=Max("position"))["last"] + 1,
        origin=ItemOrigin.PROPOSED,
        proposed_by=user,
    )
    ticket = pool.new_ticket(campaign)
    Seat.objects.bulk_create(seat_on(item, number, ticket=ticket) for number in range(campaign.judges))
    campaign.item_count += 1
    campaign.seat_count += campaign.judges
    campaign.save(update_fields=["item_count", "seat_count"])
    return item
