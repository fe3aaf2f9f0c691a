"""What is run for every answer, and the seats of a new campaign, in SQL that SQLite and PostgreSQL both take."""

import uuid
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import BooleanField
from django.db.models.expressions import RawSQL
from django.utils import timezone

from annotation.models import Campaign, CampaignState, Involvement, Item, Judgement, Round, Seat
from lexapp.plain_sql import first, instances, rows, run

_THEIRS = "theirs WHERE theirs.item_id = annotation_seat.item_id AND theirs.annotator_id = %s"
_TAKEABLE = f"""NOT EXISTS (SELECT 1 FROM annotation_seat {_THEIRS})
    AND NOT EXISTS (SELECT 1 FROM annotation_returnedclaim {_THEIRS} AND skipped)"""
_FREE = f"FROM annotation_seat WHERE campaign_id = %s AND round = %s AND annotator_id IS NULL AND {_TAKEABLE}"


def is_stored(key: uuid.UUID) -> bool:
    return bool(rows('SELECT 1 FROM annotation_judgement WHERE "key" = %s', key.hex))


def ready_campaign(campaign_id: int) -> Campaign | None:
    """With `run_storage`. Other fields are read when they are needed: its sampling may name thousands of verbs."""
    storage = "SELECT storage FROM projects_run WHERE id = run_id"
    columns = f"id, project_id, run_id, purpose, state, round, people_per_item, ({storage}) AS run_storage"
    ready = f"SELECT {columns} FROM annotation_campaign WHERE id = %s AND state <> %s"
    return first(Campaign, ready, campaign_id, CampaignState.PREPARING.value)


def item_in(campaign_id: int, item_id: int) -> Item | None:
    own = "SELECT * FROM annotation_item WHERE id = %s AND campaign_id = %s"
    return first(Item, own, item_id, campaign_id)


def lock_and_read(campaign_id: int, columns: Sequence[str]) -> Campaign | None:
    locking = connection.ops.for_update_sql(no_key=True) if connection.features.has_select_for_update else ""
    query = f"SELECT id, {', '.join(columns)} FROM annotation_campaign WHERE id = %s {locking}"
    return first(Campaign, query, campaign_id)


def involvement(campaign_id: int, user_id: int) -> Involvement | None:
    own = "SELECT * FROM annotation_involvement WHERE campaign_id = %s AND user_id = %s"
    return first(Involvement, own, campaign_id, user_id)


def seats_of(item_id: int) -> list[Seat]:
    return instances(Seat, "SELECT * FROM annotation_seat WHERE item_id = %s ORDER BY number", item_id)


def first_due_item(campaign_id: int, user_id: int) -> Item | None:
    """With `answered`, which is true if it was queued again."""
    due = "FROM annotation_seat WHERE campaign_id = %s AND annotator_id = %s AND due ORDER BY batch, position"
    seat = f"SELECT item_id, latest_id IS NOT NULL AS answered {due} LIMIT 1"
    query = f"SELECT annotation_item.*, answered FROM ({seat}) seat JOIN annotation_item ON id = item_id"
    return first(Item, query, campaign_id, user_id)


def has_practice(campaign_id: int) -> bool:
    practice = "SELECT 1 FROM annotation_item WHERE campaign_id = %s AND round = %s LIMIT 1"
    return bool(rows(practice, campaign_id, Round.PRACTICE.value))


def idle_since(campaign_id: int, moment: datetime) -> list[int]:
    idle = "SELECT user_id FROM annotation_involvement WHERE campaign_id = %s AND active < %s"
    return [
        user_id for (user_id,) in rows(idle, campaign_id, connection.ops.adapt_datetimefield_value(moment))
    ]


def first_returned(campaign: Campaign, judge: Involvement) -> tuple[int, int] | None:
    """The ticket and batch of the first seat that came back after this person's mark."""
    query = f"SELECT ticket, batch {_FREE} AND ticket IS NOT NULL AND ticket >= %s ORDER BY ticket LIMIT 1"
    return next(iter(rows(query, *_free_for(campaign, judge), judge.next_ticket)), None)


def first_free_batch(campaign: Campaign, judge: Involvement) -> int | None:
    query = f"SELECT batch {_FREE} AND batch >= %s ORDER BY batch, position LIMIT 1"
    return next((batch for (batch,) in rows(query, *_free_for(campaign, judge), judge.next_batch)), None)


def claim(campaign: Campaign, judge: Involvement, batch: int) -> None:
    """One free seat of each item in the batch."""
    seats = f"SELECT MAX(id) {_FREE} AND batch = %s GROUP BY position, item_id"
    update = f"UPDATE annotation_seat SET annotator_id = %s, due = TRUE WHERE id IN ({seats})"
    run(update, judge.user_id, *_free_for(campaign, judge), batch)


def takeable(user_id: int) -> RawSQL:
    """The same condition, for a query set of seats."""
    return RawSQL(_TAKEABLE, [user_id, user_id], BooleanField())


def save_marks(judge: Involvement) -> None:
    marks = "active = %s, shown_position = %s, next_batch = %s, next_ticket = %s, answer_count = %s"
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    values = now, judge.shown_position, judge.next_batch, judge.next_ticket, judge.answer_count
    run(f"UPDATE annotation_involvement SET {marks} WHERE id = %s", *values, judge.id)


def note_look(campaign_id: int, user_id: int, column: str) -> bool:
    """False for someone who is not involved in the campaign yet."""
    update = f"UPDATE annotation_involvement SET {column} = %s WHERE campaign_id = %s AND user_id = %s"
    return bool(run(update, connection.ops.adapt_datetimefield_value(timezone.now()), campaign_id, user_id))


def count_answer(campaign_id: int) -> None:
    run("UPDATE annotation_campaign SET answer_count = answer_count + 1 WHERE id = %s", campaign_id)


def fill_seat(seat_id: int, judgement: Judgement) -> None:
    columns, values = "latest_id = %s, label = %s", [judgement.id, judgement.label]
    if judgement.independent:
        columns, values = f"{columns}, last_independent_id = %s, independent_label = %s", values * 2
    update = f"UPDATE annotation_seat SET annotator_id = %s, due = FALSE, {columns} WHERE id = %s"
    run(update, judgement.annotator_id, *values, seat_id)


def frames_beside(item: Item, user_id: int) -> list[tuple[str, str]]:
    """Every frame that is listed for the item's verb, with this person's label."""
    own = "SELECT label FROM annotation_seat WHERE item_id = annotation_item.id AND annotator_id = %s"
    group = 'FROM annotation_item WHERE campaign_id = %s AND round = %s AND "group" = %s'
    return sorted(
        rows(
            f"SELECT frame, COALESCE(({own}), '') {group}", user_id, item.campaign_id, item.round, item.group
        )
    )


def due_counts(campaign_id: int, user_id: int, batch: int) -> tuple[int, int]:
    """This person's due seats in the batch, and those in any batch that were queued again."""
    due = "SELECT COUNT(*) FROM annotation_seat WHERE campaign_id = %s AND annotator_id = %s AND due"
    both = f"SELECT ({due} AND batch = %s), ({due} AND latest_id IS NOT NULL)"
    return rows(both, campaign_id, user_id, batch, campaign_id, user_id)[0]


def pinned_keywords(item_id: int, user_id: int) -> list[int]:
    pins = "SELECT keyword FROM annotation_pin WHERE item_id = %s AND annotator_id = %s ORDER BY id"
    return [keyword for (keyword,) in rows(pins, item_id, user_id)]


def guidelines_of(campaign_id: int, user_id: int) -> list[tuple[int, int, bool]]:
    """Each version, its id, and whether this person has seen it."""
    seen = "SELECT 1 FROM annotation_reading WHERE guidelines_id = annotation_guidelines.id AND user_id = %s"
    versions = f"SELECT version, id, EXISTS ({seen}) FROM annotation_guidelines WHERE campaign_id = %s"
    return rows(versions, user_id, campaign_id)


def may_have_seen(item: Item, user_id: int) -> bool:
    """Whether they could see an item or entry with its frame and lemma, or have looked at a gold standard."""
    twins = """SELECT 1 FROM annotation_campaign campaign JOIN annotation_item item ON campaign_id = campaign.id
        WHERE project_id = %s AND item.round IN (%s, %s, %s) AND frame = %s AND lemma = %s AND item.id <> %s
        AND (item.round = %s OR discussion_opened IS NOT NULL OR pilot_opened IS NOT NULL OR EXISTS (
            SELECT 1 FROM annotation_involvement WHERE campaign_id = campaign.id AND user_id = %s
            AND (saw_all IS NOT NULL OR saw_answered IS NOT NULL)))"""
    visits = """SELECT 1 FROM projects_goldvisit JOIN projects_resource gold ON gold.id = resource_id
        WHERE user_id = %s AND project_id = %s"""
    looks = """SELECT 1 FROM entries_lexiconentry entry JOIN entries_look ON entry_id IN (entry.id, filed_under_id)
        WHERE user_id = %s AND project_id = %s AND lemma = %s AND frame = %s"""
    project = item.campaign.project_id
    twin = project, *Round.values, item.frame, item.lemma, item.id, Round.PRACTICE.value, user_id
    look = user_id, project, item.lemma, item.frame
    return bool(rows(f"{twins} UNION ALL {visits} UNION ALL {looks} LIMIT 1", *twin, user_id, project, *look))


def add_seats(campaign_id: int, number: int, positions: list[int]) -> None:
    """Gives the item at each of these positions a free seat with that number."""
    copied = "campaign_id, round, batch, position"
    insert = (
        f"INSERT INTO annotation_seat (item_id, number, due, label, independent_label, {copied}) "
        f"SELECT id, %s, FALSE, '', '', {copied} FROM annotation_item "
        f"WHERE campaign_id = %s AND position IN ({', '.join(['%s'] * len(positions))})"
    )
    run(insert, number, campaign_id, *positions)


def _free_for(campaign: Campaign, judge: Involvement) -> tuple[Any, ...]:
    return campaign.id, str(campaign.round), judge.user_id, judge.user_id
