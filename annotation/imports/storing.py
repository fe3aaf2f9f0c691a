"""Writing imported answers in bulk.

In plain SQL that SQLite and PostgreSQL both take: annotators wait for each transaction, and a model instance
for each row would cost most of that time.
"""

import uuid
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db import connection
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from annotation.imports.answers import Details, FileAnswer
from annotation.imports.people import stands_in
from annotation.models import Item, Judgement, JudgementImport, Seat
from annotation.queue import pool
from lexapp.accounts.models import User
from lexapp.progress import Progress
from lexapp.transactions import change, in_turns, insert_rows

_ANSWERS_A_TRANSACTION = 900
_JUDGEMENT = ("item_id", "annotator_id", "label", "independent", "seen_in", *Details._fields)
_ORIGIN = ('"key"', "created", "source_id")
_PLACE = ("campaign_id", "item_id", "round", "batch", "position", "number")
_ANSWER = ("annotator_id", "due", "latest_id", "label", "last_independent_id", "independent_label")


@dataclass(slots=True)
class SeatRow:
    number: int
    annotator_id: int | None = None
    latest_id: int | None = None
    label: str = ""
    last_independent_id: int | None = None
    independent_label: str = ""
    source_id: int | None = None
    """The import that its latest answer came from."""


def seats_by_item(seats: QuerySet[Seat]) -> defaultdict[int, list[SeatRow]]:
    found = defaultdict(list)
    rows = seats.annotate(source_id=F("latest__source")).order_by("item", "number")
    for item_id, *row in rows.values_list("item", *SeatRow.__slots__):
        found[item_id].append(SeatRow(*row))
    return found


def store_answers(
    upload: JudgementImport,
    answers: list[FileAnswer],
    people: Mapping[str, User],
    labels: Mapping[str, str],
    progress: Progress,
) -> int:
    """Returns how many were stored."""
    # Items and keys go in order, so that each page of their indexes is written once.
    ordered = sorted(answers, key=lambda answer: answer.item.id)
    keys = iter(sorted(uuid.uuid4().hex for _ in answers))
    batches = in_turns(ordered, _ANSWERS_A_TRANSACTION, "Storing the judgements", progress)
    return sum(_store_batch(upload, batch, people, labels, keys) for batch in batches)


@change
def _store_batch(
    upload: JudgementImport,
    planned: Sequence[FileAnswer],
    people: Mapping[str, User],
    labels: Mapping[str, str],
    keys: Iterator[str],
) -> int:
    pool.lock(upload.campaign)
    assert upload.writing
    upload.writing.require_running()
    seats = seats_by_item(Seat.objects.filter(item__in={answer.item.id for answer in planned}))
    # A member may have answered at the desk since the import was planned, and that answer stands.
    members = {person.id for person in people.values() if not stands_in(person)}
    given_here = {
        (item_id, seat.annotator_id)
        for item_id, own in seats.items()
        for seat in own
        if seat.label and seat.source_id is None and seat.annotator_id in members
    }
    answers = [each for each in planned if (each.item.id, people[each.annotator].id) not in given_here]
    filled: dict[tuple[int, int], tuple[Item, SeatRow]] = {}
    judgement_ids = _add_judgements(upload, answers, people, labels, keys)
    for answer, judgement_id in zip(answers, judgement_ids, strict=True):
        user_id = people[answer.annotator].id
        seat = _seat_for(user_id, seats[answer.item.id])
        seat.annotator_id, seat.latest_id, seat.label = user_id, judgement_id, labels[answer.label]
        if answer.counted:
            seat.last_independent_id, seat.independent_label = judgement_id, seat.label
        filled[answer.item.id, seat.number] = answer.item, seat
    updates = ", ".join(f"{column} = EXCLUDED.{column}" for column in _ANSWER)
    rows = (
        (
            *(upload.campaign_id, item.id, item.round, item.batch, item.position, seat.number),
            *(seat.annotator_id, False, seat.latest_id, seat.label),
            *(seat.last_independent_id, seat.independent_label),
        )
        for item, seat in filled.values()
    )
    insert_rows(
        "annotation_seat", _PLACE + _ANSWER, rows, f"ON CONFLICT (item_id, number) DO UPDATE SET {updates}"
    )
    return len(answers)


def _add_judgements(
    upload: JudgementImport,
    answers: list[FileAnswer],
    people: Mapping[str, User],
    labels: Mapping[str, str],
    keys: Iterator[str],
) -> list[int]:
    """Returns their ids, in order."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    newest = Judgement.history.aggregate(newest=Max("id", default=0))["newest"]
    rows = (
        (
            each.item.id,
            people[each.annotator].id,
            labels[each.label],
            each.counted,
            each.seen_in,
            *each.details,
            key,
            now,
            upload.id,
        )
        for each, key in zip(answers, keys, strict=False)
    )
    insert_rows("annotation_judgement", _JUDGEMENT + _ORIGIN, rows)
    added = Judgement.history.filter(id__gt=newest, source=upload)
    return list(added.order_by("id").values_list("id", flat=True))


def _seat_for(user_id: int, seats: list[SeatRow]) -> SeatRow:
    """Their own seat, else a free one, else a new one: no colleague's claim is taken away."""
    for owner in (user_id, None):
        for seat in seats:
            if seat.annotator_id == owner:
                return seat
    seats.append(SeatRow(max((seat.number for seat in seats), default=-1) + 1))
    return seats[-1]
