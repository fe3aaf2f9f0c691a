"""Taking an import back. Its judgements stay on record, and everything counts as if they had not come."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from math import ceil

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from annotation.access import lead_lock
from annotation.adjudication.consensus import main_items
from annotation.imports.people import stand_ins
from annotation.models import Campaign, ItemOrigin, Judgement, JudgementImport, Seat
from annotation.queue import pool
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.progress import Progress, no_progress
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.jobs.long_writes import Written, result_of, start_write
from lexapp.projects.models import JobState, LongWrite
from lexapp.transactions import change, in_turns

_ITEMS_A_TRANSACTION = 150


def start_withdrawal(user: User, upload: JudgementImport) -> LongWrite:
    campaign = upload.campaign
    require_role(user, campaign.project, LEADS)
    _require_possible(upload)
    title, origin = f"Withdrawing {upload}", reverse("judgement_import", args=[campaign.id])
    rows = max(3 * (upload.stored or 0), campaign.seat_count)
    return start_write(user, campaign.project, title, origin, rows, partial(_withdraw, upload))


def withdraw_import(user: User, upload: JudgementImport) -> None:
    result_of(start_withdrawal(user, upload))
    upload.refresh_from_db(fields=["withdrawn", "withdrawn_by", "writing"])


def settle_interrupted_imports() -> None:
    """Half an import is taken back, and half a withdrawal is finished."""
    for upload in JudgementImport.objects.filter(writing__state=JobState.FAILED):
        take_out(upload, upload.writing_id)


def take_out(upload: JudgementImport, write_id: int | None, progress: Progress = no_progress) -> None:
    """Takes its answers off their seats, and opens the campaign's labels again. It can be repeated."""
    item_ids = sorted(set(judgements_of(upload).values_list("item", flat=True)))
    shared = _shared_items(upload.campaign) if item_ids else set()
    for batch in in_turns(item_ids, _ITEMS_A_TRANSACTION, "Freeing the items", progress):
        _take_out_of(upload, write_id, batch, shared)
    _finish(upload, write_id)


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


def _withdraw(upload: JudgementImport, write: LongWrite, progress: Progress) -> Written:
    settle_interrupted_imports()
    _begin(upload, write)
    take_out(upload, write.id, progress)
    decided = judgements_of(upload).filter(item__decisions__isnull=False).exists()
    again = " Decisions that rested on them are listed under Adjudicate, to be made again." if decided else ""
    return Written(upload.id, write.origin, f"Judgements withdrawn with {upload}: {upload.stored:,}.{again}")


def _require_possible(upload: JudgementImport) -> None:
    upload.refresh_from_db(fields=["stored", "withdrawn"])
    if cause := obstacle(upload):
        raise InputError(cause)


@change
def _begin(upload: JudgementImport, write: LongWrite) -> None:
    lead_lock(write.created_by, upload.campaign)
    _require_possible(upload)
    upload.withdrawn, upload.withdrawn_by, upload.writing = timezone.now(), write.created_by, write
    upload.save(update_fields=["withdrawn", "withdrawn_by", "writing"])


@change
def _take_out_of(
    upload: JudgementImport, write_id: int | None, items: Sequence[int], shared: set[int]
) -> None:
    pool.lock(upload.campaign)
    if still := JudgementImport.objects.filter(id=upload.id, writing=write_id).first():
        _reseat(upload, items, shared)
        # Of an import that was never finished, nobody has seen anything.
        if still.stored is None:
            Judgement.history.filter(item__in=items, source=upload).delete()


@change
def _finish(upload: JudgementImport, write_id: int | None) -> None:
    pool.lock(upload.campaign)
    if JudgementImport.objects.filter(id=upload.id, writing=write_id).update(writing=None):
        pool.recount(upload.campaign)


def _reseat(upload: JudgementImport, items: Sequence[int], shared: set[int]) -> None:
    campaign, standing, seats = upload.campaign, _standing(upload, items), defaultdict(list)
    for seat in Seat.objects.filter(item__in=items).order_by("number"):
        if (seat.item_id, seat.annotator_id) in standing:
            _fill(seat, standing[seat.item_id, seat.annotator_id])
        seats[seat.item_id].append(seat)
    kept = []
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
    Seat.objects.bulk_create(kept)


def _standing(upload: JudgementImport, items: Sequence[int]) -> dict[tuple[int, int | None], list[Judgement]]:
    """For each item and person of the import, their other answers that count, oldest first."""
    own = Judgement.history.filter(item__in=items, source=upload)
    ids = {(item, person): each for each, item, person in own.values_list("id", "item", "annotator")}
    guests = set(stand_ins(upload.campaign.project).values_list("id", flat=True))
    standing: dict[tuple[int, int | None], list[Judgement]] = {key: [] for key in ids}
    others = Judgement.objects.filter(item__in=items).exclude(source=upload)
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
