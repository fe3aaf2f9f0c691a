"""The statements behind every answer, in plain SQL that SQLite and PostgreSQL both take.

Through the ORM, building them costs many times as much as running them, and most of an answer's time.
"""

import uuid
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model

from annotation.models import Campaign, Involvement, Item, Judgement, Seat
from lexapp.projects.models import Membership

Row = TypeVar("Row", bound=Model)


def campaign(campaign_id: int) -> Campaign | None:
    return _first(Campaign, "id = %s", campaign_id)


def locked_campaign(campaign_id: int) -> Campaign | None:
    """On PostgreSQL this holds off the campaign's other writers. SQLite has one writer anyway."""
    lock = " FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    return _first(Campaign, f"id = %s{lock}", campaign_id)


def item(campaign_id: int, item_id: int) -> Item | None:
    return _first(Item, "id = %s AND campaign_id = %s", item_id, campaign_id)


def membership(project_id: int, user_id: int) -> Membership | None:
    return _first(Membership, "project_id = %s AND user_id = %s AND removed IS NULL", project_id, user_id)


def involvement(campaign_id: int, user_id: int) -> Involvement | None:
    return _first(Involvement, "campaign_id = %s AND user_id = %s", campaign_id, user_id)


def judgement_with(key: uuid.UUID) -> Judgement | None:
    return _first(Judgement, '"key" = %s', key.hex)


def seats_of(item_id: int) -> list[Seat]:
    return _rows(Seat, "item_id = %s ORDER BY number", item_id)


def first_due_seat(campaign_id: int, user_id: int) -> Seat | None:
    due = "campaign_id = %s AND annotator_id = %s AND due ORDER BY batch, position LIMIT 1"
    return _first(Seat, due, campaign_id, user_id)


def due_counts(campaign_id: int, user_id: int, batch: int) -> tuple[int, int]:
    """This person's due seats in the batch, and those in any batch that were queued again."""
    due = "SELECT COUNT(*) FROM annotation_seat WHERE campaign_id = %s AND annotator_id = %s AND due"
    both = f"SELECT ({due} AND batch = %s), ({due} AND latest_id IS NOT NULL)"
    return _tuples(both, campaign_id, user_id, batch, campaign_id, user_id)[0]


def pinned_keywords(item_id: int, user_id: int) -> list[int]:
    pins = "SELECT keyword FROM annotation_pin WHERE item_id = %s AND annotator_id = %s ORDER BY id"
    return [keyword for (keyword,) in _tuples(pins, item_id, user_id)]


def guidelines_of(campaign_id: int, user_id: int) -> list[tuple[int, bool]]:
    """The id of version 1, 2 and so on, and whether this person has seen it."""
    seen = "SELECT 1 FROM annotation_reading WHERE guidelines_id = annotation_guidelines.id AND user_id = %s"
    versions = (
        f"SELECT id, EXISTS ({seen}) FROM annotation_guidelines WHERE campaign_id = %s ORDER BY version"
    )
    return _tuples(versions, user_id, campaign_id)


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


def save(row: Model, *names: str) -> None:
    """Like `row.save(update_fields=names)`."""
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {row._meta.db_table} SET {columns} WHERE id = %s", [*values, row.pk])


def _rows(model: type[Row], condition: str, *parameters: Any) -> list[Row]:
    """Like `model.objects.raw`, which works out the columns anew each time."""
    select, attributes, conversions = _reading(model)
    with connection.cursor() as cursor:
        cursor.execute(f"{select} WHERE {condition}", parameters)
        rows = list(map(list, cursor.fetchall()))
    for row in rows:
        for place, column, convert in conversions:
            row[place] = convert(row[place], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, attributes, row) for row in rows]


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns: list[Any] = [field.get_col(table) for field in fields]
    conversions = [
        (place, column, convert)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    names = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {names} FROM {table}", [field.attname for field in fields], conversions


def _first(model: type[Row], condition: str, *parameters: Any) -> Row | None:
    # An id from a URL can be larger than the database's integers.
    if any(isinstance(value, int) and abs(value) >= 2**63 for value in parameters):
        return None
    return next(iter(_rows(model, condition, *parameters)), None)


def _tuples(query: str, *parameters: int) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchall()
