"""The life of a job: queued by a page, watched by a worker, performed in a process that can be ended."""

import errno
import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError, connection
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import task

from lexapp.errors import DISK_FULL, InputError, is_disk_full
from lexapp.processes import end_process_tree
from lexapp.progress import Progress, no_progress
from lexapp.projects.jobs import locks
from lexapp.projects.models import Job, JobState
from lexapp.projects.models.jobs import ACTIVE_STATES
from lexapp.transactions import change, record

logger = logging.getLogger(__name__)

WATCH_SECONDS = 0.5
HEARTBEAT = timedelta(seconds=5)
ABANDONED_AFTER = timedelta(seconds=30)
WORKER_STOPPED = "lexapp was stopped before this was finished."


def enqueue(job: Job) -> None:
    """Call it in the transaction that stores the job, so that neither exists without the other."""
    supervise.using(queue_name=job.queue).enqueue(job._meta.label, job.pk, job.attempt)


@change
def cancel(job: Job) -> None:
    if job.update_if([JobState.QUEUED], state=JobState.CANCELLED, finished=timezone.now()):
        job.clean_up()
    else:
        job.update_if([JobState.RUNNING], state=JobState.CANCELLED, finished=timezone.now())


@change
def retry(job: Job) -> None:
    fresh: dict[str, Any] = {"stages": [], "error": "", "started": None, "finished": None}
    ended = [JobState.FAILED, JobState.CANCELLED]
    if job.update_if(ended, state=JobState.QUEUED, attempt=job.attempt + 1, **fresh):
        job.refresh_from_db()
        enqueue(job)


def find(label: str, job_id: int, attempt: int) -> Job | None:
    return apps.get_model(label).objects.filter(pk=job_id, attempt=attempt).first()


def begin(job: Job) -> bool:
    now = timezone.now()
    return job.update_if([JobState.QUEUED], state=JobState.RUNNING, started=now, heartbeat=now)


@task(queue_name="runs")
def supervise(label: str, job_id: int, attempt: int) -> None:
    if job := find(label, job_id, attempt):
        with locks.at_work_on(job):
            if begin(job):
                perform_apart(job)


def perform_apart(job: Job, sent: bytes = b"") -> None:
    """Does the work of a job that has begun in a process of its own, which gets `sent` as its standard input."""
    words = [job._meta.label, job.pk, job.attempt, os.getpid()]
    command = [sys.executable, "-P", "-m", "lexapp", "perform_job", *map(str, words)]
    running = type(job)._default_manager.filter(pk=job.pk, attempt=job.attempt, state=JobState.RUNNING)
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as process:
        assert process.stdin
        with suppress(OSError), process.stdin:
            process.stdin.write(sent)
        while process.poll() is None and running.exists():
            if running.filter(heartbeat__lt=timezone.now() - HEARTBEAT).exists():
                with suppress(OperationalError):  # On a full disk, the job itself will say so.
                    running.update(heartbeat=timezone.now())
            with suppress(subprocess.TimeoutExpired):
                process.wait(WATCH_SECONDS)
        if process.poll() is None:
            end_process_tree(process.pid)
    if not type(job)._default_manager.filter(pk=job.pk, state=JobState.DONE).exists():
        ended = f"Its process ended with status {process.returncode}. Often that means too little memory."
        fail(job, DISK_FULL if process.returncode == errno.ENOSPC else ended)


def perform(job: Job, also_report: Progress = no_progress) -> Exception | None:
    """Does the work of a job that has begun, in this process. Returns what made it fail."""
    recorder = _StageRecorder(job, also_report)
    try:
        fields = import_string(job.performer)(job, recorder)
    except Exception as error:
        fail(job, _cause(error))
        return error
    if not job.update_if(
        [JobState.RUNNING], state=JobState.DONE, finished=timezone.now(), stages=recorder.close(), **fields
    ):
        _discard_files(job)
    return None


def perform_now(job: Job, also_report: Progress = no_progress) -> None:
    """For commands, which wait for a job and have no worker."""
    with locks.at_work_on(job):
        try:
            if begin(job) and isinstance(mistake := perform(job, also_report), InputError):
                raise mistake
        except KeyboardInterrupt:
            fail(job, "The command was interrupted.")
            raise
    try:
        job.refresh_from_db()
    except ObjectDoesNotExist as error:
        raise InputError(f"{job} was deleted meanwhile.") from error
    if not job.done:
        raise InputError(job.error or f"{job} is {job.state}.")


def fail(job: Job, cause: str) -> None:
    """Does nothing to a job that is done, or that has gone on to a later attempt."""
    # First, since a full disk must have room again before the failure can be recorded.
    record(_discard_files, job)
    record(job.update_if, ACTIVE_STATES, state=JobState.FAILED, error=cause, finished=timezone.now())


def fail_abandoned() -> None:
    """Marks the jobs whose process went down too fast to say so, as in a power cut."""
    # With PostgreSQL, it may be on another machine, whose locks this one does not see.
    silent = Q() if connection.vendor == "sqlite" else ~Q(heartbeat__gte=timezone.now() - ABANDONED_AFTER)
    for model in apps.get_models():
        if issubclass(model, Job):
            for job in model._default_manager.filter(silent, state=JobState.RUNNING):
                if not locks.is_worked_on(job):
                    fail(job, WORKER_STOPPED)
                    locks.forget(job)


@change
def _discard_files(job: Job) -> None:
    # Locked, so that the job is neither finished nor retried while its files go.
    stored = type(job)._default_manager.select_for_update().filter(pk=job.pk).first()
    if stored is None or (stored.attempt == job.attempt and not stored.done):
        try:
            job.clean_up()
        except OSError as error:
            # On Windows, while the job's process has them open. Its worker tries again once that has ended.
            logger.error("The files of %s could not be removed yet: %s", job, error)


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if is_disk_full(error):
        return DISK_FULL
    if isinstance(error, MemoryError):
        return "The server ran out of memory."
    logger.error("A job failed", exc_info=error)
    return f"A fault in lexapp ({type(error).__name__}); the server's log has the details."


class _StageRecorder:
    def __init__(self, job: Job, also_report: Progress) -> None:
        self.job, self.also_report = job, also_report
        self.stages: list[dict[str, Any]] = []
        self.stage_began = self.last_stored = time.monotonic()

    def __call__(self, stage: str, share: float) -> None:
        self.also_report(stage, share)
        now = time.monotonic()
        is_new = not self.stages or self.stages[-1]["name"] != stage
        if is_new:
            self.close()
            self.stages.append({"name": stage})
            self.stage_began = now
        self.stages[-1].update(share=min(float(share), 1.0), seconds=now - self.stage_began)
        if is_new or now - self.last_stored > WATCH_SECONDS:
            self.last_stored = now
            self.job.update_if([JobState.RUNNING], stages=self.stages, heartbeat=timezone.now())

    def close(self) -> list[dict[str, Any]]:
        if self.stages:
            self.stages[-1].update(share=1.0, seconds=time.monotonic() - self.stage_began)
        return self.stages
