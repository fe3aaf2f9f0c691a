"""A process for each queue, started again when it dies."""

import logging
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError, close_old_connections

from lexapp.projects import jobs
from lexapp.transactions import checkpoint

logger = logging.getLogger(__name__)


def exit_when_terminated() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


@contextmanager
def running_workers() -> Iterator[None]:
    stopping = threading.Event()
    keeper = threading.Thread(target=keep_workers, args=[stopping])
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def keep_workers(stopping: threading.Event) -> None:
    workers: dict[str, subprocess.Popen[bytes]] = {}
    try:
        while not stopping.is_set():
            try:
                for queue in settings.TASKS["default"]["QUEUES"]:
                    if queue not in workers or workers[queue].poll() is not None:
                        workers[queue] = _start(queue)
                close_old_connections()
                jobs.fail_abandoned()
                checkpoint()  # Heartbeats and the task queue write outside any `change`.
            except (DatabaseError, OSError) as error:
                # A full disk or a database that restarts must not end the keeping.
                logger.error("Cannot look after the workers just now: %s", error)
            stopping.wait(2)
    finally:
        for worker in workers.values():
            worker.kill()
            worker.wait()


def _start(queue: str) -> subprocess.Popen[bytes]:
    options = ["--queue-name", queue, "--interval", "0.3", "--no-startup-delay", "--verbosity", "0"]
    words = [sys.executable, "-P", "-m", "lexapp", "work_on_queue", *options]
    # The worker watches this pipe and ends when it closes. In a session of its own, Ctrl-C reaches only us.
    return subprocess.Popen(words, stdin=subprocess.PIPE, start_new_session=True)
