from collections.abc import Callable
from typing import Any

from django.db import models
from django.urls import reverse

from lexapp.errors import InputError
from lexapp.projects.models.jobs import Job, JobState
from lexapp.projects.models.projects import Project


class LongWrite(Job):
    """A change of many rows, made in short transactions. Those of one project take turns."""

    performer = "lexapp.projects.jobs.long_writes.perform_write"

    project = models.ForeignKey(Project, models.CASCADE, related_name="long_writes")
    title = models.CharField(max_length=300)
    origin = models.CharField(max_length=200)
    """The address of the page that starts such a write."""
    subject_id = models.PositiveBigIntegerField(null=True)
    """Of the row that it made or changed."""
    address = models.CharField(max_length=200, blank=True)
    """Where the result can be seen. The name of the subject's own URL will do, and spares importing all views."""
    message = models.TextField(blank=True)
    failure_seen = models.BooleanField(default=False)

    work: Callable[..., Any] | None = None
    """Not stored: a process of its own reads it from standard input."""

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["project", "state"], name="writes_by_state")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("long_write", args=[self.id])

    def require_running(self) -> None:
        """Inside a transaction that makes its work count. Once it is given up for dead, its rows are cleared away."""
        if not LongWrite.objects.filter(id=self.id, state=JobState.RUNNING).exists():
            raise InputError("It was interrupted.")


class StillWriting(InputError):
    """What was asked for is half written. Pages show the progress, and the API waits."""

    def __init__(self, write: LongWrite) -> None:
        super().__init__(f"{write} is under way. Try again in a moment.")
        self.write = write
