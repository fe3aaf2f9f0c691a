import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, nullcontext, suppress
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import OperationalError, connection, transaction

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_sqlite_writer = threading.RLock()


def change(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Makes a change of state one transaction. Keep it short: on SQLite, every other writer waits for it."""

    @wraps(function)
    def transactional(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        # SQLite's own busy wait sleeps and retries, which starves some writers; a lock queues them.
        with _sqlite_writer if connection.vendor == "sqlite" else nullcontext():
            with transaction.atomic():
                result = function(*args, **kwargs)
            checkpoint()
        return result

    return transactional


def checkpoint() -> None:
    """Copies SQLite's log into the database, if it has grown long.

    Up to SQLite 3.51.2, a checkpoint can lose a transaction that is committed as it starts (the "WAL-reset bug").
    So one connection holds the write lock while another does the work.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    path = connection.settings_dict["NAME"]
    # The change is stored, so a full disk here is no failure of it. The next one tries again.
    with suppress(OSError, sqlite3.OperationalError, OperationalError):
        if Path(f"{path}-wal").stat().st_size > settings.SQLITE_LOG_BYTES:
            with _sqlite_writer, transaction.atomic(), closing(sqlite3.connect(path)) as other:
                other.executescript("PRAGMA synchronous=FULL; PRAGMA wal_checkpoint(PASSIVE)")


def insert_rows(table: str, columns: Sequence[str], rows: Iterable[Any], ending: str = "") -> None:
    """For many rows inside a `change`, where a model instance for each would cost most of the time."""
    marks = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks}) {ending}", list(rows)
        )


def let_others_write() -> None:
    """Between the transactions of a long write. No lock here is fair: without a pause, it would win again."""
    time.sleep(0.003)
