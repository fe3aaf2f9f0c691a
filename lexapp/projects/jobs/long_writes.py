"""Starting a long write. A small one is done at once; a large one gets a process, and needs no worker."""

import errno
import gc
import io
import pickle
import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from lexapp.accounts.models import User
from lexapp.errors import DISK_FULL, InputError
from lexapp.progress import Progress
from lexapp.projects import jobs
from lexapp.projects.jobs import locks
from lexapp.projects.models import JobState, LongWrite, Project, lock_project
from lexapp.transactions import change, record

_BYTES_A_ROW = 1000
_POLL_SECONDS = 0.1


class Written(NamedTuple):
    subject_id: int
    address: str
    message: str = ""


Work = Callable[[LongWrite, Progress], Written]
"""A function of a module, or a `partial` of one, since it may have to be pickled."""


def start_write(user: User, project: Project, title: str, origin: str, rows: int, work: Work) -> LongWrite:
    """`rows` is a rough size. A mistake that a small write finds is raised here."""
    # Taking back half a write needs room too.
    if shutil.disk_usage(settings.DATA_FOLDER).free < rows * _BYTES_A_ROW:
        raise OSError(errno.ENOSPC, DISK_FULL)
    is_small = rows <= settings.SMALL_WRITE_ROWS
    write = LongWrite(project=project, created_by=user, title=title, origin=origin, failure_seen=is_small)
    with ExitStack() as held:
        _begin(write, held)
        if not is_small:
            threading.Thread(
                target=_supervise, args=[write, _pickled(work), held.pop_all()], daemon=True
            ).start()
            return write
        write.work = work
        if error := jobs.perform(write):
            raise error
    write.refresh_from_db()
    return write


def result_of(write: LongWrite) -> Any:
    """Waits, and gives the id of what it made."""
    while write.active:
        time.sleep(_POLL_SECONDS)
        write.refresh_from_db()
    if not write.done:
        note_failure_seen(write)
        raise OSError(errno.ENOSPC, DISK_FULL) if write.error == DISK_FULL else InputError(write.error)
    return write.subject_id


def note_failure_seen(write: LongWrite) -> None:
    record(LongWrite.objects.filter(id=write.id).update, failure_seen=True)


def perform_write(write: LongWrite, progress: Progress) -> dict[str, Any]:
    if write.work is None:
        # This process keeps its rows to the end, and the collector would go through them again and again.
        gc.set_threshold(500_000)
    work = write.work or pickle.load(sys.stdin.buffer)
    while write.project.long_writes.filter(state=JobState.RUNNING, id__lt=write.id).exists():
        progress("Waiting for an earlier change to this project", 0)
        time.sleep(_POLL_SECONDS)
        jobs.fail_abandoned()
    return work(write, progress)._asdict()


@change
def _begin(write: LongWrite, held: ExitStack) -> None:
    # On PostgreSQL, ids would otherwise not come in the order of the commits.
    lock_project(write.project_id)
    write.state = JobState.RUNNING
    write.started = write.heartbeat = timezone.now()
    write.save()
    held.enter_context(locks.at_work_on(write))


def _supervise(write: LongWrite, work: bytes, held: ExitStack) -> None:
    with held:
        held.callback(connection.close)
        jobs.perform_apart(write, work)


def _pickled(work: Work) -> bytes:
    stream = io.BytesIO()
    _RowsByReference(stream).dump(work)
    return stream.getvalue()


class _RowsByReference(pickle.Pickler):
    """A model instance may hold a whole corpus in a cached property."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Model) and value.pk is not None:
            return _stored_row, (value._meta.label, value.pk)
        return NotImplemented


def _stored_row(label: str, row_id: int) -> Model:
    if row := apps.get_model(label)._base_manager.filter(pk=row_id).first():
        return row
    raise InputError("What it needs was deleted meanwhile.")
