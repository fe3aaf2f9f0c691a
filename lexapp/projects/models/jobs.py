from typing import Any, ClassVar

from django.db import models
from django.utils import timezone

from lexapp.accounts.models import User


class JobState(models.TextChoices):
    QUEUED = "queued", "Waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE_STATES = [JobState.QUEUED, JobState.RUNNING]


class Job(models.Model):
    """Work for the background. The task queue knows nothing of progress, cancelling or crashes; this row does."""

    queue: ClassVar[str]
    performer: ClassVar[str]
    """The dotted path of `function(job, progress) -> fields to store`. Only the job's process imports it."""

    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=20, choices=JobState, default=JobState.QUEUED)
    attempt = models.PositiveIntegerField(default=1)
    stages = models.JSONField(default=list)
    """Each stage so far: its name, the share that is done, and its seconds."""
    error = models.TextField(blank=True)
    started = models.DateTimeField(null=True)
    heartbeat = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def active(self) -> bool:
        return self.state in ACTIVE_STATES

    @property
    def done(self) -> bool:
        return self.state == JobState.DONE

    @property
    def seconds(self) -> float | None:
        return ((self.finished or timezone.now()) - self.started).total_seconds() if self.started else None

    def update_if(self, states: list[JobState], **fields: Any) -> bool:
        """A conditional UPDATE, so that a cancelled or retried job is never written to by its old process."""
        rows = type(self)._default_manager.filter(pk=self.pk, attempt=self.attempt, state__in=states)
        return bool(rows.update(**fields))

    def clean_up(self) -> None:
        """Removes what a failed or cancelled attempt left on disk."""
