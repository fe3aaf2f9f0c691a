"""Whether anyone is at work on a job. The system frees a dead process's lock, and keeps a sleeping one's."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from lexapp.projects.models import Job


@contextmanager
def at_work_on(job: Job) -> Iterator[None]:
    """From before the job is running until after it has ended."""
    try:
        # Another thread may end the work than the one that began it.
        with FileLock(_path(job), thread_local=False):
            yield
    finally:
        forget(job)


def is_worked_on(job: Job) -> bool:
    try:
        with FileLock(_path(job), blocking=False):
            return False
    except Timeout:
        return True


def forget(job: Job) -> None:
    # Windows refuses while another process looks at it.
    with suppress(OSError):
        _path(job).unlink()


def _path(job: Job) -> Path:
    return settings.DATA_FOLDER / f"{job._meta.model_name}-{job.pk}-{job.attempt}.lock"
