"""A table as JSON lines that either database can load. Django's `dumpdata` would cut microseconds."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model

_BATCH_ROWS = 2000


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees one moment, and no writer waits. On SQLite, `atomic` would take the write lock."""
    postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write_rows(model: type[Model], stream: IO[bytes]) -> int:
    names = [field.attname for field in _stored_fields(model)]
    rows = model._base_manager.order_by("pk").values(*names).iterator(_BATCH_ROWS)
    encoder, count = json.JSONEncoder(default=str), 0
    while batch := list(islice(rows, _BATCH_ROWS)):
        stream.write("".join(f"{encoder.encode(row)}\n" for row in batch).encode())
        count += len(batch)
    return count


def load_rows(model: type[Model], stream: IO[bytes]) -> int:
    """By plain INSERT, since saving a model would stamp it with the present time."""
    database = connections[DEFAULT_DB_ALIAS]
    fields, quote = _stored_fields(model), database.ops.quote_name
    table, columns = quote(model._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"

    def values(line: bytes) -> list[Any]:
        row = json.loads(line)
        return [field.get_db_prep_save(field.to_python(row[field.attname]), database) for field in fields]

    count = 0
    with database.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        while batch := list(islice(stream, _BATCH_ROWS)):
            cursor.executemany(insert, list(map(values, batch)))
            count += len(batch)
        for statement in database.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)
    return count


def _stored_fields(model: type[Model]) -> list[Field]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]
