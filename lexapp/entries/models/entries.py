from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from lexapp.accounts.models import User
from lexapp.corpus.hits import Hit
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.parts_of_speech import unit_name
from lexapp.projects.models import Project, Resource, Run


class Status(models.TextChoices):
    ACCEPTED = "accepted", "In the lexicon"
    REJECTED = "rejected"
    RETIRED = "retired"
    MERGED = "merged", "Filed under another entry"


class LexiconEntry(models.Model):
    """All that the project has settled about one form. A form that was corrected or merged keeps a row."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="entries", db_index=False)
    frame = models.CharField(max_length=300)
    lemma = models.CharField(max_length=300)
    pos = models.CharField(max_length=20, blank=True)
    key = models.TextField()
    """The lemma's `search_key`."""
    status = models.CharField(max_length=20, choices=Status)
    label = models.CharField(max_length=20, blank=True)
    """What an evaluation may take over for this form; empty if that is in doubt."""
    filed_under = models.ForeignKey("self", models.PROTECT, null=True, related_name="variants")
    """Never a merged entry itself. DV+ may cover a frame without naming one entry for it."""
    definition = models.TextField(blank=True, db_default="", default="")
    note = models.TextField(blank=True, db_default="", default="")
    edited = models.BooleanField(db_default=False, default=False)
    """A lead has worked on it, so no verdict changes its status."""
    conflict = models.ForeignKey("Change", models.PROTECT, null=True, related_name="+")
    """The verdict that contradicts the lead, until one of them is chosen."""

    class Meta:
        verbose_name = "entry"
        constraints = [
            models.UniqueConstraint(fields=["project", "lemma", "frame", "pos"], name="one_entry_a_form"),
            models.CheckConstraint(
                condition=Q(filed_under=None) | Q(status="merged"), name="only_merged_are_filed"
            ),
        ]
        indexes = [
            models.Index(
                fields=["project", "status", "key", "lemma", "pos", "frame"], name="entries_in_order"
            ),
            models.Index(fields=["project", "frame"], name="entries_of_a_frame"),
        ]

    def __str__(self) -> str:
        return f"{unit_name(self.lemma, self.pos)} in {self.frame}"

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.id])

    @property
    def form(self) -> Entry:
        return Entry(self.frame, self.lemma, self.pos)

    @property
    def accepted(self) -> bool:
        return self.status == Status.ACCEPTED

    @property
    def revision(self) -> int:
        """The id of its latest change."""
        return self.changes.aggregate(last=models.Max("id", default=0))["last"]


class Action(models.TextChoices):
    VERDICT = "verdict"
    ADDED = "added"
    EDITED = "edited"
    MERGED = "merged"
    ABSORBED = "absorbed"
    RETIRED = "retired"
    RESTORED = "restored"
    KEPT = "kept"
    YIELDED = "yielded"
    EXAMPLE_CHOSEN = "example_chosen"
    EXAMPLE_DROPPED = "example_dropped"
    PATTERN_CONFIRMED = "pattern_confirmed"
    PATTERN_REJECTED = "pattern_rejected"
    PATTERN_REOPENED = "pattern_reopened"
    ROLES_CORRECTED = "roles_corrected"
    ROLES_RESET = "roles_reset"


class Change(models.Model):
    """One step in an entry's history, which only grows."""

    entry = models.ForeignKey(LexiconEntry, models.PROTECT, related_name="changes")
    project = models.ForeignKey(Project, models.PROTECT, related_name="entry_changes", db_index=False)
    action = models.CharField(max_length=20, choices=Action)
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    created = models.DateTimeField(default=timezone.now)
    gain = models.SmallIntegerField(default=0)
    """1 if it brought the entry into the lexicon, and -1 if it took it out."""
    comment = models.TextField(blank=True, db_default="", default="")
    texts = models.JSONField(null=True)
    """For each field that changed, its old and its new value."""
    other = models.ForeignKey(LexiconEntry, models.PROTECT, null=True, related_name="+", db_index=False)
    """The other entry of a merge or a correction."""
    # The rest describes a verdict.
    source = models.ForeignKey(Resource, models.PROTECT, null=True, related_name="+", db_index=False)
    row = models.PositiveIntegerField(null=True)
    """Among the gold standard's settled items."""
    status = models.CharField(max_length=20, choices=Status, blank=True)
    label = models.CharField(max_length=20, blank=True)
    origin = models.CharField(max_length=20, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "created", "source", "gain"], condition=~Q(gain=0), name="growth"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.entry}: {self.action}"


class Example(models.Model):
    """A corpus line that a lead chose, or that someone pinned while accepting the entry."""

    entry = models.ForeignKey(LexiconEntry, models.PROTECT, related_name="examples", db_index=False)
    run = models.ForeignKey(Run, models.RESTRICT, related_name="+")
    keyword = models.PositiveIntegerField()
    marks = models.JSONField()
    """The rest of its `Hit`."""
    dropped = models.BooleanField(default=False)
    """It keeps its row, so that the next gold standard does not bring it back."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["entry", "run", "keyword"], name="one_example_a_line")]

    def __str__(self) -> str:
        return f"Token {self.keyword} for {self.entry}"

    @property
    def hit(self) -> Hit:
        return Hit(self.keyword, *self.marks)


class Feed(models.Model):
    """How far a gold standard has gone into the lexicon."""

    source = models.OneToOneField(Resource, models.PROTECT, related_name="feed")
    done = models.PositiveIntegerField(default=0)
    entry_ids = models.JSONField(null=True)
    """For each of the gold standard's entries, once all are in."""

    def __str__(self) -> str:
        return f"Feed of {self.source}"


class Look(models.Model):
    """Someone has seen an entry, so their later judgements of it are not independent."""

    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    entry = models.ForeignKey(LexiconEntry, models.PROTECT, related_name="looks", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "entry"], name="one_look_an_entry")]

    def __str__(self) -> str:
        return f"{self.user} saw {self.entry}"
