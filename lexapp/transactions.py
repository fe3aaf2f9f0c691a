import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection, transaction

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_sqlite_writer = threading.RLock()


def change(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Makes a change of state one transaction. Keep it short: on SQLite, every other writer waits for it."""

    @wraps(function)
    def transactional(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        # SQLite's own busy wait sleeps and retries, which starves some writers; a lock queues them.
        with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
            return function(*args, **kwargs)

    return transactional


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
