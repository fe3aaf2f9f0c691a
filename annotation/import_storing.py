"""Writing imported answers in bulk.

In plain SQL that SQLite and PostgreSQL both take: annotators wait meanwhile, and a model instance
for each row would cost most of that time. Callers hold the campaign's lock.
"""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Max
from django.utils import timezone

from annotation.judgement_files import Details, FileAnswer
from annotation.models import Campaign, Item, Judgement, Round
from lexapp.projects.models import User

_JUDGEMENT = ("item_id", "annotator_id", "label", "independent", '"key"', "created", *Details._fields)
_PLACE = ("campaign_id", "item_id", "round", "batch", "position", "number")
_ANSWER = ("annotator_id", "due", "latest_id", "label", "independent_id", "independent_label")


@dataclass(slots=True)
class SeatRow:
    number: int
    annotator_id: int | None = None
    latest_id: int | None = None
    label: str = ""
    independent_id: int | None = None
    independent_label: str = ""


def seats_by_item(campaign: Campaign) -> defaultdict[int, list[SeatRow]]:
    seats = defaultdict(list)
    for item_id, *row in campaign.seats.filter(round=Round.MAIN).values_list("item", *SeatRow.__slots__):
        seats[item_id].append(SeatRow(*row))
    return seats


def store_answers(
    campaign: Campaign,
    answers: list[FileAnswer],
    people: Mapping[str, User],
    labels: Mapping[str, str],
    seats: Mapping[int, list[SeatRow]],
) -> None:
    filled: dict[tuple[int, int], tuple[Item, SeatRow]] = {}
    for answer, judgement_id in zip(answers, _add_judgements(campaign, answers, people, labels), strict=True):
        user_id = people[answer.annotator].id
        seat = _seat_for(user_id, seats[answer.item.id])
        seat.annotator_id, seat.latest_id, seat.label = user_id, judgement_id, labels[answer.label]
        if answer.counted:
            seat.independent_id, seat.independent_label = judgement_id, seat.label
        filled[answer.item.id, seat.number] = answer.item, seat
    updates = ", ".join(f"{column} = EXCLUDED.{column}" for column in _ANSWER)
    rows = (
        (
            *(campaign.id, item.id, item.round, item.batch, item.position, seat.number),
            *(seat.annotator_id, False, seat.latest_id, seat.label),
            *(seat.independent_id, seat.independent_label),
        )
        for item, seat in filled.values()
    )
    _insert(
        "annotation_seat", _PLACE + _ANSWER, rows, f"ON CONFLICT (item_id, number) DO UPDATE SET {updates}"
    )


def _add_judgements(
    campaign: Campaign, answers: list[FileAnswer], people: Mapping[str, User], labels: Mapping[str, str]
) -> list[int]:
    """Returns their ids, in order."""
    newest = Judgement.objects.aggregate(newest=Max("id", default=0))["newest"]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    # In order, so that each page of the keys' index is written once.
    keys = sorted(uuid.uuid4().hex for _ in answers)
    rows = (
        (each.item.id, people[each.annotator].id, labels[each.label], each.counted, key, now, *each.details)
        for each, key in zip(answers, keys, strict=True)
    )
    _insert("annotation_judgement", _JUDGEMENT, rows)
    added = Judgement.objects.filter(item__campaign=campaign, id__gt=newest)
    return list(added.order_by("id").values_list("id", flat=True))


def _seat_for(user_id: int, seats: list[SeatRow]) -> SeatRow:
    """Their own seat, else a free one, else a new one: no colleague's claim is taken away."""
    for owner in (user_id, None):
        for seat in seats:
            if seat.annotator_id == owner:
                return seat
    seats.append(SeatRow(max((seat.number for seat in seats), default=-1) + 1))
    return seats[-1]


def _insert(table: str, columns: tuple[str, ...], rows: Iterable[Any], ending: str = "") -> None:
    marks = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks}) {ending}", list(rows)
        )
