"""A process for each queue, started again when it dies."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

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
            for queue in settings.TASKS["default"]["QUEUES"]:
                if queue not in workers or workers[queue].poll() is not None:
                    try:
                        workers[queue] = _start(queue)
                    except OSError as error:
                        logger.error("Cannot start a worker just now: %s", error)
            stopping.wait(2)
    finally:
        for worker in workers.values():
            worker.kill()
            worker.wait()


def _start(queue: str) -> subprocess.Popen[bytes]:
    options = ["--queue-name", queue, "--interval", "0.3", "--no-startup-delay", "--verbosity", "0"]
    words = [sys.executable, "-P", "-m", "lexapp", "work_on_queue", "--parent", str(os.getpid()), *options]
    # In a session of its own, Ctrl-C reaches only us.
    return subprocess.Popen(words, stdin=subprocess.DEVNULL, start_new_session=True)
