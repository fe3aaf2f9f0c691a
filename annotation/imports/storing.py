"""Writing imported answers in bulk.

In plain SQL that SQLite and PostgreSQL both take: annotators wait meanwhile, and a model instance
for each row would cost most of that time. Callers hold the campaign's lock.
"""

import uuid
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db import connection
from django.db.models import F
from django.utils import timezone

from annotation.imports.answers import Details, FileAnswer
from annotation.models import Campaign, Item, Judgement, JudgementImport, Round
from lexapp.accounts.models import User
from lexapp.transactions import insert_rows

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


def seats_by_item(campaign: Campaign) -> defaultdict[int, list[SeatRow]]:
    seats = defaultdict(list)
    rows = campaign.seats.filter(round=Round.MAIN).annotate(source_id=F("latest__source"))
    for item_id, *row in rows.order_by("item", "number").values_list("item", *SeatRow.__slots__):
        seats[item_id].append(SeatRow(*row))
    return seats


def store_answers(
    upload: JudgementImport,
    answers: list[FileAnswer],
    people: Mapping[str, User],
    labels: Mapping[str, str],
    seats: Mapping[int, list[SeatRow]],
) -> None:
    filled: dict[tuple[int, int], tuple[Item, SeatRow]] = {}
    for answer, judgement_id in zip(answers, _add_judgements(upload, answers, people, labels), strict=True):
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


def _add_judgements(
    upload: JudgementImport, answers: list[FileAnswer], people: Mapping[str, User], labels: Mapping[str, str]
) -> list[int]:
    """Returns their ids, in order."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    # In order, so that each page of the keys' index is written once.
    keys = sorted(uuid.uuid4().hex for _ in answers)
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
        for each, key in zip(answers, keys, strict=True)
    )
    insert_rows("annotation_judgement", _JUDGEMENT + _ORIGIN, rows)
    added = Judgement.history.filter(item__campaign=upload.campaign, source=upload)
    return list(added.order_by("id").values_list("id", flat=True))


def _seat_for(user_id: int, seats: list[SeatRow]) -> SeatRow:
    """Their own seat, else a free one, else a new one: no colleague's claim is taken away."""
    for owner in (user_id, None):
        for seat in seats:
            if seat.annotator_id == owner:
                return seat
    seats.append(SeatRow(max((seat.number for seat in seats), default=-1) + 1))
    return seats[-1]
