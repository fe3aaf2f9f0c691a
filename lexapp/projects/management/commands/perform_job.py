import os
import sys
import threading
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from lexapp.projects import jobs
from lexapp.projects.models import Job


class Command(BaseCommand):
    help = "Performs one job. Workers call this."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("label")
        parser.add_argument("job_id", type=int)
        parser.add_argument("attempt", type=int)

    def handle(self, label: str, job_id: int, attempt: int, **options: Any) -> None:
        if job := jobs.find(label, job_id, attempt):
            threading.Thread(target=_end_with_worker, args=[job], daemon=True).start()
            jobs.perform(job)


def _end_with_worker(job: Job) -> None:
    os.read(sys.stdin.fileno(), 1)
    try:
        jobs.fail(job, jobs.WORKER_STOPPED)
    finally:
        jobs.end_process_tree(os.getpid())
