from typing import Self

from django.db import models
from django.urls import reverse

from lexapp.accounts.models import User
from lexapp.lexicons.lexicon import Entry
from lexapp.plain_sql import rows
from lexapp.projects.models import LongWrite, Project, Resource, Run, StillWriting


class Purpose(models.TextChoices):
    EVALUATION = "evaluation"
    HARVEST = "harvest"


class CampaignState(models.TextChoices):
    PREPARING = "preparing"
    OPEN = "open"
    DISCUSSION = "discussion", "Open for discussion"
    CLOSED = "closed"


class Round(models.TextChoices):
    PRACTICE = "practice"
    PILOT = "pilot"
    MAIN = "main"


WITHDRAWN = "withdrawn"
"""In place of the round, for an addition that its proposer took back. It has no seats, and counts nowhere."""
ITEM_ROUNDS = [*Round.choices, (WITHDRAWN, "Withdrawn")]


class ItemOrigin(models.TextChoices):
    RUN = "run"
    REFERENCE = "reference"
    PROPOSED = "proposed"


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def ready(self) -> Self:
        """Without those whose items are still being stored, or are being deleted."""
        return self.exclude(state=CampaignState.PREPARING)


class Campaign(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="campaigns")
    run = models.ForeignKey(Run, models.RESTRICT, related_name="campaigns")
    name = models.CharField(max_length=200)
    purpose = models.CharField(max_length=20, choices=Purpose)
    state = models.CharField(max_length=20, choices=CampaignState, default=CampaignState.PREPARING)
    sampling = models.JSONField(default=dict)
    """How the items were picked: `design`, its settings, and `whole_groups`, which is true if every
    unfiltered candidate of each sampled frame or verb became an item."""
    random_sample = models.BooleanField(default=False)
    """Whether chance picked the items. Only then do they estimate the quality of the whole run."""
    strata = models.JSONField(default=dict)
    """For each band or cell, how many frames or verbs it held when the sample was drawn."""
    seed = models.PositiveIntegerField(default=1)
    people_per_item = models.PositiveSmallIntegerField(default=2)
    shared_percent = models.PositiveSmallIntegerField(default=100)
    """The share of items that so many people judge; the rest get one."""
    reference = models.ForeignKey(Resource, models.RESTRICT, null=True, blank=True, related_name="+")
    """The lexicon that the gold standard amends, as DV+ does Dicovalence."""
    follows = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="follow_ups")
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    discussion_opened = models.DateTimeField(null=True, blank=True)
    round = models.CharField(max_length=20, choices=Round, default=Round.MAIN)
    """The round that is being judged: the pilot, or the main one."""
    pilot_opened = models.DateTimeField(null=True, blank=True)
    """When the pilot was opened for discussion."""
    # Running totals of the round, since counting would slow the desk down as campaigns grow.
    item_count = models.PositiveIntegerField(default=0)
    seat_count = models.PositiveIntegerField(default=0)
    answer_count = models.PositiveIntegerField(default=0)
    ticket_count = models.PositiveIntegerField(default=0)
    """How many `Seat.ticket`s were given out."""

    objects = CampaignQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])

    def require_whole(self) -> None:
        """While a table's judgements go in or out, nobody reads the labels, and no lead changes the campaign."""
        writing = "SELECT writing_id FROM annotation_judgementimport WHERE campaign_id = %s AND writing_id IS NOT NULL"
        for (write_id,) in rows(writing, self.id):
            raise StillWriting(LongWrite.objects.get(id=write_id))

    @property
    def takes_answers(self) -> bool:
        return self.state in (CampaignState.OPEN, CampaignState.DISCUSSION)

    @property
    def has_pilot(self) -> bool:
        return self.items.filter(round=Round.PILOT).exists()

    @property
    def open_rounds(self) -> list[Round]:
        """The rounds whose labels every member may see."""
        if self.discussion_opened:
            return list(Round)
        return [Round.PILOT] if self.pilot_opened else []


class Guidelines(models.Model):
    """One version of a campaign's guidelines, in Markdown. An edit adds a version."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="guidelines")
    version = models.PositiveIntegerField()
    text = models.TextField()
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-version"]
        constraints = [models.UniqueConstraint(fields=["campaign", "version"], name="one_guidelines_version")]

    def __str__(self) -> str:
        return f"Guidelines, version {self.version}"


class Reading(models.Model):
    """Someone was shown this version of the guidelines."""

    guidelines = models.ForeignKey(Guidelines, models.CASCADE, related_name="readings", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["guidelines", "user"], name="one_reading_a_version")]

    def __str__(self) -> str:
        return f"{self.user} saw {self.guidelines}"


class Item(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items")
    frame = models.CharField(max_length=300)
    lemma = models.CharField(max_length=300)
    pos = models.CharField(max_length=20, blank=True)
    candidate_row = models.PositiveIntegerField(null=True, blank=True)
    """Its row among the run's candidates, if it is one."""
    group = models.CharField(max_length=300)
    stratum = models.CharField(max_length=100, blank=True)
    round = models.CharField(max_length=20, choices=ITEM_ROUNDS, default=Round.MAIN)
    origin = models.CharField(max_length=20, choices=ItemOrigin, default=ItemOrigin.RUN)
    proposed_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    position = models.PositiveIntegerField()
    batch = models.PositiveIntegerField(default=0)
    """Items of one frame or verb that an annotator is given together."""
    expected_label = models.CharField(max_length=20, blank=True)
    """A practice item's right answer."""
    explanation = models.TextField(blank=True)
    carried_label = models.CharField(max_length=20, blank=True, db_default="", default="")
    """The lexicon's verdict, which was taken over with any correction. Such an item has no seats."""
    carried_lemma = models.CharField(max_length=300, blank=True, db_default="", default="")
    carried_pos = models.CharField(max_length=20, blank=True, db_default="", default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "round", "frame", "lemma", "pos"], name="one_item_a_round"
            )
        ]
        indexes = [
            models.Index(fields=["campaign", "round", "group"]),
            models.Index(fields=["campaign", "position"]),
        ]

    def __str__(self) -> str:
        return f"{self.lemma}: {self.frame}"

    @property
    def unlinked(self) -> bool:
        """Without a word link there can be no alignment error, so that label reads otherwise."""
        return not self.campaign.run.is_linked(self.candidate_row)

    @property
    def entry(self) -> Entry:
        return Entry(self.frame, self.lemma, self.pos)
