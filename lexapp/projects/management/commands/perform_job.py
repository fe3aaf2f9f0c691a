import errno
import os
import sys
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from lexapp.errors import is_disk_full
from lexapp.processes import end_process_tree, when_gone
from lexapp.projects import jobs
from lexapp.projects.models import Job


class Command(BaseCommand):
    help = "Performs one job. Workers call this."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("label")
        parser.add_argument("job_id", type=int)
        parser.add_argument("attempt", type=int)
        parser.add_argument("parent", type=int)

    def handle(self, label: str, job_id: int, attempt: int, parent: int, **options: Any) -> None:
        if job := jobs.find(label, job_id, attempt):
            when_gone(parent, partial(_give_up, job))
            if is_disk_full(jobs.perform(job)):
                sys.exit(errno.ENOSPC)  # There may have been no room to store the cause.


def _give_up(job: Job) -> None:
    try:
        jobs.fail(job, jobs.WORKER_STOPPED)
    finally:
        end_process_tree(os.getpid())
