import os
import sys
import threading
from typing import Any

from django_tasks_db.management.commands import db_worker


class Command(db_worker.Command):
    help = "Takes jobs from a queue for as long as its parent lives. `serve` and `worker` call this."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        threading.Thread(target=_end_with_parent, daemon=True).start()
        super().handle(**options)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
