"""The reads behind every answer, and the seats of a new campaign, in SQL that SQLite and PostgreSQL both take.

The ORM takes many times as long to build each as the database to run it. docs/performance.md has the measurement.
"""

import uuid
from typing import Any

from django.db import connection

from annotation.models import Involvement, Item, Round, Seat


def is_stored(key: uuid.UUID) -> bool:
    return bool(_rows('SELECT 1 FROM annotation_judgement WHERE "key" = %s', key.hex))


def involvement(campaign_id: int, user_id: int) -> Involvement | None:
    own = "SELECT * FROM annotation_involvement WHERE campaign_id = %s AND user_id = %s"
    return next(iter(Involvement.objects.raw(own, [campaign_id, user_id])), None)


def seats_of(item_id: int) -> list[Seat]:
    return list(
        Seat.objects.raw("SELECT * FROM annotation_seat WHERE item_id = %s ORDER BY number", [item_id])
    )


def first_due_item(campaign_id: int, user_id: int) -> Item | None:
    due = "SELECT item_id FROM annotation_seat WHERE campaign_id = %s AND annotator_id = %s AND due"
    first = f"SELECT * FROM annotation_item WHERE id = ({due} ORDER BY batch, position LIMIT 1)"
    return next(iter(Item.objects.raw(first, [campaign_id, user_id])), None)


def due_counts(campaign_id: int, user_id: int, batch: int) -> tuple[int, int]:
    """This person's due seats in the batch, and those in any batch that were queued again."""
    due = "SELECT COUNT(*) FROM annotation_seat WHERE campaign_id = %s AND annotator_id = %s AND due"
    both = f"SELECT ({due} AND batch = %s), ({due} AND latest_id IS NOT NULL)"
    return _rows(both, campaign_id, user_id, batch, campaign_id, user_id)[0]


def pinned_keywords(item_id: int, user_id: int) -> list[int]:
    pins = "SELECT keyword FROM annotation_pin WHERE item_id = %s AND annotator_id = %s ORDER BY id"
    return [keyword for (keyword,) in _rows(pins, item_id, user_id)]


def guidelines_of(campaign_id: int, user_id: int) -> list[tuple[int, int, bool]]:
    """Each version, its id, and whether this person has seen it."""
    seen = "SELECT 1 FROM annotation_reading WHERE guidelines_id = annotation_guidelines.id AND user_id = %s"
    versions = f"SELECT version, id, EXISTS ({seen}) FROM annotation_guidelines WHERE campaign_id = %s"
    return _rows(versions, user_id, campaign_id)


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
    return bool(
        _rows(f"{twins} UNION ALL {visits} UNION ALL {looks} LIMIT 1", *twin, user_id, project, *look)
    )


def add_seats(number: int, item_ids: list[int]) -> None:
    """Gives each of these items a free seat with that number."""
    copied = "campaign_id, round, batch, position"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO annotation_seat (item_id, number, due, label, independent_label, {copied}) "
            f"SELECT id, %s, FALSE, '', '', {copied} FROM annotation_item "
            f"WHERE id IN ({', '.join(['%s'] * len(item_ids))})",
            [number, *item_ids],
        )


def _rows(query: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchall()
