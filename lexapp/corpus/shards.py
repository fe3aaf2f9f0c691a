"""Maps a function over pieces of a corpus: on this machine's cores, or on a Dask cluster."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

import psutil
from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor

from lexapp.errors import InputError
from lexapp.processes import when_gone

Shard = TypeVar("Shard")
Result = TypeVar("Result")
Workers = tuple[Callable[..., Any], int]
"""How to submit a task, and how many run at once."""

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
# Room for a language model: a machine can have more cores than memory for them.
_WORKER_BYTES = 1 << 30
_MOST_THREADS = 4


def map_shards(function: Callable[[Shard], Result], shards: Iterable[Shard]) -> Iterator[Result]:
    """The results in order. Shards are drawn only a little ahead, so a generator of them stays small.

    Cut shards by their size, never by the number of cores, or results will differ between machines.
    """
    remaining = iter(shards)
    affordable = max(1, psutil.virtual_memory().available // _WORKER_BYTES)
    first = list(islice(remaining, min(cores(), affordable)))
    scheduler = os.environ.get("LEXAPP_SCHEDULER")
    if not scheduler and len(first) < 2:
        yield from map(function, chain(first, remaining))
        return
    with _cluster(scheduler) if scheduler else _processes(len(first)) as (submit, workers):
        yield from in_order(submit, workers, (partial(function, shard) for shard in chain(first, remaining)))


def in_order(
    submit: Callable[..., Any], workers: int, tasks: Iterable[Callable[[], Result]]
) -> Iterator[Result]:
    """Like an executor's `map`, but with only enough tasks in hand to keep the workers busy."""
    pending: deque[Any] = deque()
    for task in tasks:
        pending.append(submit(task))
        if len(pending) > 2 * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def cores() -> int:
    """Those that this process may use, and no more than $LEXAPP_CORES."""
    wanted = os.environ.get("LEXAPP_CORES") or str(cpu_count())
    if not wanted.isdecimal() or int(wanted) < 1:
        raise InputError(f"LEXAPP_CORES must be a whole number from 1, not {wanted!r}")
    return min(int(wanted), cpu_count())


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    # Unlike the standard pool, loky's works from a notebook, and can end its workers in mid-task.
    pool = ProcessPoolExecutor(count, initializer=_set_up_worker, initargs=(os.getpid(),))
    try:
        yield pool.submit, count
    finally:
        pool.shutdown(kill_workers=True)


def _set_up_worker(parent_id: int) -> None:
    gc.set_threshold(20_000)  # As in the command itself.
    # A parent that is killed outright cannot end its workers, so they watch it.
    when_gone(parent_id, partial(os._exit, 1))


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client  # An optional dependency.
    except ImportError as error:
        raise InputError(
            "LEXAPP_SCHEDULER is set, but Dask is missing; install lexapp with the `cluster` extra"
        ) from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}; check LEXAPP_SCHEDULER") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError(f"the Dask scheduler at {address} has no workers") from error
        # Shards travel inside their tasks, so the scheduler can hand those of a lost worker to another.
        yield partial(client.submit, pure=False), sum(client.nthreads().values())


def in_threads(function: Callable[[Shard], Result], items: Iterable[Shard]) -> Iterator[Result]:
    """The results in order, for work that is mostly NumPy's or Arrow's, which let other threads run."""
    count = min(cores(), _MOST_THREADS)
    with ThreadPoolExecutor(count) as threads:
        yield from in_order(threads.submit, count, (partial(function, item) for item in items))
