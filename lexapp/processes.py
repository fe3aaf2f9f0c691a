"""Keeping processes from outliving the one that started them."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil


def when_gone(process_id: int, action: Callable[[], object]) -> None:
    """By polling. On Windows, a thread that waits on a pipe can deadlock the import of NumPy or SciPy."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(process_id)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        action()

    threading.Thread(target=watch, daemon=True).start()


def end_process_tree(process_id: int) -> None:
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(process_id)
        for process in [*root.children(recursive=True), root]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
