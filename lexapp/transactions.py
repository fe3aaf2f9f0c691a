import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext, suppress
from functools import cache, partial, wraps
from itertools import chain, groupby
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import IntegrityError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from filelock import FileLock

from lexapp.errors import is_disk_full
from lexapp.plain_sql import run
from lexapp.progress import Progress

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Row = TypeVar("Row")

_WRITING = ("BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "INSERT", "UPDATE", "DELETE")
# SQLite takes twice as long if each row has a statement of its own.
_ROWS_A_STATEMENT = 500
_PAUSE_SECONDS = 0.04
_sqlite_writer = threading.RLock()
_this_thread = threading.local()
_unrecorded: deque[Callable[[], object]] = deque()


def change(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Makes a change of state one transaction. Keep it short: on SQLite, every other writer waits for it."""

    @wraps(function)
    def transactional(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        # SQLite's own busy wait sleeps and retries, which starves some writers; a lock queues them.
        with _sqlite_writer if connection.vendor == "sqlite" else nullcontext():
            record_what_waits()
            with transaction.atomic():
                result = function(*args, **kwargs)
            checkpoint()
        return result

    return transactional


def repeatable_change(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A `change` that does not wait for the disk. A power cut can undo it, whole, until the next one that does."""
    transactional = change(function)

    @wraps(function)
    def unsynced(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if connection.vendor != "sqlite" or connection.in_atomic_block or _unrecorded:
            return transactional(*args, **kwargs)
        run("PRAGMA synchronous=NORMAL")
        try:
            return transactional(*args, **kwargs)
        finally:
            run("PRAGMA synchronous=FULL")

    return unsynced


def record(note: Callable[..., object], *arguments: Any, **named: Any) -> None:
    """For the write that goes with a read, which may be repeated. On a full disk, it waits for the next change."""
    try:
        change(note)(*arguments, **named)
    except Exception as error:
        if connection.in_atomic_block or not is_disk_full(error):
            raise
        _unrecorded.append(partial(note, *arguments, **named))


def record_what_waits() -> None:
    if not _unrecorded or connection.in_atomic_block:
        return
    with _sqlite_writer:
        while _unrecorded:
            # What it was about may have been deleted through another process.
            with suppress(IntegrityError), transaction.atomic():
                _unrecorded[0]()
            _unrecorded.popleft()


@receiver(connection_created)
def _queue_with_other_processes(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "sqlite" and _through_turnstile not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _through_turnstile)


def _through_turnstile(
    execute: Callable[..., Any], sql: str, parameters: Any, many: bool, context: Any
) -> Any:
    """Who waits for SQLite's write lock holds this one, so a process that has just written cannot go again first."""
    if context["connection"].in_atomic_block or not sql.startswith(_WRITING):
        return execute(sql, parameters, many, context)
    turnstile = _turnstile()
    # It only makes the order fair, so a process that hangs in it must not stop the rest.
    with suppress(OSError):
        turnstile.acquire(timeout=5, poll_interval=0.001)
    try:
        return execute(sql, parameters, many, context)
    finally:
        turnstile.release()


@cache
def _turnstile() -> FileLock:
    return FileLock(settings.DATA_FOLDER / "writers.lock")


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
    marks, listed = f"({', '.join(['%s'] * len(columns))})", list(rows)
    blocks = (listed[start : start + _ROWS_A_STATEMENT] for start in range(0, len(listed), _ROWS_A_STATEMENT))
    with connection.cursor() as cursor:
        for size, alike in groupby(blocks, len):
            cursor.executemany(
                f"INSERT INTO {table} ({', '.join(columns)}) VALUES {', '.join([marks] * size)} {ending}",
                [list(chain.from_iterable(block)) for block in alike],
            )


def let_others_write() -> None:
    """Between the transactions of a long write. While others are at work, they get about half of the time."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        (commits_of_others,) = cursor.execute("PRAGMA data_version").fetchone()
    if commits_of_others != getattr(_this_thread, "commits_of_others", commits_of_others):
        time.sleep(_PAUSE_SECONDS)
    _this_thread.commits_of_others = commits_of_others


def in_turns(rows: Sequence[Row], size: int, stage: str, progress: Progress) -> Iterator[Sequence[Row]]:
    """The rows of a long write, as many at a time as one short transaction takes."""
    for start in range(0, len(rows), size):
        progress(stage, start / len(rows))
        yield rows[start : start + size]
        let_others_write()
