"""Taking an import back. Its judgements stay on record, and everything counts as if they had not come."""

from collections import defaultdict
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone

from annotation.access import lead_lock
from annotation.adjudication.consensus import main_items
from annotation.imports.people import stand_ins
from annotation.models import Campaign, ItemOrigin, Judgement, JudgementImport, Seat
from annotation.queue import pool
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.transactions import change


@change
def withdraw_import(user: User, upload: JudgementImport) -> None:
    lead_lock(user, upload.campaign)
    upload.refresh_from_db(fields=["stored", "withdrawn"])
    if cause := obstacle(upload):
        raise InputError(cause)
    upload.withdrawn, upload.withdrawn_by = timezone.now(), user
    upload.save(update_fields=["withdrawn", "withdrawn_by"])
    _reseat(upload)
    pool.recount(upload.campaign)


def obstacle(upload: JudgementImport) -> str:
    """Why it cannot be withdrawn now; empty if it can."""
    if upload.stored is None:
        return "This table has not been imported. Discard it instead."
    if upload.withdrawn:
        return "This import has already been withdrawn."
    if later := upload.built_on_by.filter(withdrawn=None).first():
        return (
            f"Withdraw the later import of {later} first: it stored only what differs from this one. "
            "You can then import it again."
        )
    if not judgements_of(upload).exists():
        return "An earlier version of lexapp did not record which judgements came from this table."
    return ""


def judgements_of(upload: JudgementImport) -> QuerySet[Judgement]:
    return Judgement.history.filter(item__campaign=upload.campaign, source=upload)


def _reseat(upload: JudgementImport) -> None:
    campaign, items = upload.campaign, judgements_of(upload).values("item")
    standing, seats = _standing(upload), defaultdict(list)
    for seat in Seat.objects.filter(item__in=items).order_by("number"):
        if (seat.item_id, seat.annotator_id) in standing:
            _fill(seat, standing[seat.item_id, seat.annotator_id])
        seats[seat.item_id].append(seat)
    shared, kept = _shared_items(campaign), []
    for item_id, own in seats.items():
        # The seats that imports added go, as far as they are free. Those that the campaign asks for stay.
        places = [(seat.id, seat.number) for seat in own]
        taken = [seat for seat in own if seat.annotator_id]
        free = [seat for seat in own if not seat.annotator_id]
        lacking = max(0, (campaign.people_per_item if item_id in shared else 1) - len(taken))
        for seat, place in zip([*taken, *free[:lacking]], places, strict=False):
            seat.id, seat.number = place
            kept.append(seat)
    Seat.objects.filter(item__in=items).delete()
    Seat.objects.bulk_create(kept, batch_size=2000)


def _standing(upload: JudgementImport) -> dict[tuple[int, int | None], list[Judgement]]:
    """For each item and person of the import, their other answers that count, oldest first."""
    own = judgements_of(upload)
    ids = {(item, person): each for each, item, person in own.values_list("id", "item", "annotator")}
    guests = set(stand_ins(upload.campaign.project).values_list("id", flat=True))
    standing: dict[tuple[int, int | None], list[Judgement]] = {key: [] for key in ids}
    others = Judgement.objects.filter(item__in=own.values("item"), annotator__in=own.values("annotator"))
    for judgement in others.order_by("id"):
        key = judgement.item_id, judgement.annotator_id
        # No import replaces a member's answer, so an earlier one of theirs came too late for a seat.
        if key in ids and (judgement.annotator_id in guests or judgement.id > ids[key]):
            standing[key].append(judgement)
    return standing


def _fill(seat: Seat, answers: list[Judgement]) -> None:
    independent = [each for each in answers if each.independent]
    seat.latest, seat.label = (answers[-1], answers[-1].label) if answers else (None, "")
    seat.last_independent = independent[-1] if independent else None
    seat.independent_label = independent[-1].label if independent else ""
    if not answers:
        seat.annotator, seat.due = None, False


def _shared_items(campaign: Campaign) -> set[int]:
    """Those that were to get several judgements: their second seats are older than any that an import added."""
    items = main_items(campaign)
    sampled = items.exclude(origin=ItemOrigin.PROPOSED)
    seconds = campaign.seats.filter(item__in=sampled, number=1).order_by("id").values_list("item", flat=True)
    proposed = items.filter(origin=ItemOrigin.PROPOSED).values_list("id", flat=True)
    return {*seconds[: ceil(sampled.count() * campaign.shared_percent / 100)], *proposed}
