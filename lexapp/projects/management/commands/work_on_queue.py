import os
import time
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.db import close_old_connections
from django_tasks_db.management.commands import db_worker
from django_tasks_db.models import DBTaskResult

from lexapp.processes import when_gone


class Command(db_worker.Command):
    help = "Takes jobs from a queue for as long as its parent lives. `serve` and `worker` call this."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--parent", type=int, required=True)

    def handle(self, **options: Any) -> None:
        when_gone(options["parent"], partial(os._exit, 0))
        until_empty: dict[str, Any] = options | {"batch": True, "interval": 0}
        while True:
            close_old_connections()
            # The library's own polling takes SQLite's write lock each time.
            if DBTaskResult.objects.ready().filter(queue_name=options["queue_name"]).exists():
                super().handle(**until_empty)
            time.sleep(options["interval"])
