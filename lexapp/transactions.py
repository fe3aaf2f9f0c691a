import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import ParamSpec, TypeVar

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
