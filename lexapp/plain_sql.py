"""For the few statements of every request, which the ORM takes many times as long to build as the database to run."""

from datetime import UTC, datetime
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

Stored = TypeVar("Stored", bound=Model)


def run(statement: str, *parameters: Any) -> int:
    """Returns how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.rowcount


def rows(query: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchall()


def first(model: type[Stored], query: str, *parameters: Any) -> Stored | None:
    return next(iter(instances(model, query, *parameters)), None)


def instances(model: type[Stored], query: str, *parameters: Any) -> list[Stored]:
    """As `objects.raw`, but faster. Select only numbers, flags, text and times: it converts no JSON or UUID."""
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        names = [column[0] for column in cursor.description]
        records = [dict(zip(names, map(_with_zone, row), strict=True)) for row in cursor.fetchall()]
    fields = [field.attname for field in model._meta.concrete_fields if field.attname in names]
    found = [model.from_db(connection.alias, fields, list(map(record.pop, fields))) for record in records]
    for instance, annotations in zip(found, records, strict=True):
        vars(instance).update(annotations)
    return found


def _with_zone(value: Any) -> Any:
    """SQLite keeps none."""
    return value.replace(tzinfo=UTC) if type(value) is datetime and not value.tzinfo else value
