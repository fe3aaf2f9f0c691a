import uuid
from pathlib import Path

from django.conf import settings
from django.db import models

from lexapp.entries.models.entries import Change, LexiconEntry
from lexapp.files.removal import remove_for_good
from lexapp.lexicons.patterns import RoleSpan
from lexapp.projects.models import Job, Project, Run
from lexapp.projects.models.jobs import ACTIVE_STATES


class PatternRun(Job):
    """Finds the roles in the lines of every sense. The newest that is done holds, and is a file."""

    queue = "runs"
    performer = "lexapp.entries.roles.finding.find_patterns"

    project = models.ForeignKey(Project, models.CASCADE, related_name="pattern_runs")
    storage = models.UUIDField(default=uuid.uuid4, editable=False)
    use_encoder = models.BooleanField(default=True)
    encoder = models.CharField(max_length=400, blank=True)
    """The model that it used, with its checksum."""
    parser = models.CharField(max_length=400, blank=True)
    counts = models.JSONField(default=dict)
    version = models.CharField(max_length=20)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(state__in=ACTIVE_STATES), name="one_active_pattern_run"
            )
        ]

    def __str__(self) -> str:
        return f"Patterns of {self.project}"

    @property
    def folder(self) -> Path:
        return settings.DATA_FOLDER / "patterns" / self.storage.hex

    @property
    def lines_path(self) -> Path:
        return self.folder / "lines.arrow"

    def clean_up(self) -> None:
        remove_for_good(self.folder)


class PatternVerdict(models.Model):
    """A lead has confirmed a pattern, or rejected it. No run touches this."""

    entry = models.ForeignKey(LexiconEntry, models.PROTECT, related_name="pattern_verdicts", db_index=False)
    frame = models.CharField(max_length=300)
    """Roles belong to a frame, and an entry may be moved to another."""
    pattern = models.CharField(max_length=2000)
    confirmed = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "frame", "pattern"], name="one_verdict_a_pattern")
        ]

    def __str__(self) -> str:
        return f"{self.pattern} for {self.entry}"


class Correction(models.Model):
    """A line's roles as a lead last set them. No run touches this."""

    entry = models.ForeignKey(LexiconEntry, models.PROTECT, related_name="corrections", db_index=False)
    frame = models.CharField(max_length=300)
    line = models.CharField(max_length=16)
    """From its sentence and its word's place there, so that it is the same in every run."""
    run = models.ForeignKey(Run, models.RESTRICT, related_name="+")
    hit = models.JSONField()
    labels = models.JSONField(null=True)
    """None once the lead has gone back to the automatic ones."""
    change = models.ForeignKey(Change, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "frame", "line"], name="one_correction_a_line")
        ]

    def __str__(self) -> str:
        return f"Roles of line {self.line} for {self.entry}"

    @property
    def given(self) -> list[RoleSpan]:
        return [RoleSpan(*each) for each in self.labels or ()]
