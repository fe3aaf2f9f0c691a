from django.db import models

from annotation.models.campaigns import Campaign, Item
from lexapp.accounts.models import User


class DecisionOrigin(models.TextChoices):
    UNANIMOUS = "unanimous"
    MAJORITY = "majority"
    ADJUDICATED = "adjudicated"
    SINGLE = "single", "Single judgement"


class Cause(models.TextChoices):
    SLIP = "slip", "A slip"
    GUIDELINES = "guidelines", "The guidelines are unclear"
    DEFINITION = "definition", "The frame is unclear"
    EVIDENCE = "evidence", "The evidence misleads"
    BORDERLINE = "borderline", "A borderline case"


class Decision(models.Model):
    """A lead's ruling. History only grows, and the latest ruling holds."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="decisions")
    label = models.CharField(max_length=20)
    origin = models.CharField(max_length=20, choices=DecisionOrigin)
    cause = models.CharField(max_length=40, choices=Cause, blank=True)
    corrected_lemma = models.CharField(max_length=300, blank=True)
    corrected_pos = models.CharField(max_length=20, blank=True)
    last_seen = models.PositiveBigIntegerField(default=0)
    """The id of the newest judgement that the lead saw. A later one flags the decision."""
    decided_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.item}: {self.label}"


class Remark(models.Model):
    item = models.ForeignKey(Item, models.PROTECT, related_name="remarks")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.author} on {self.item}"


class Discussion(models.Model):
    """How a campaign's disagreements are shown."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    names_hidden = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Discussion of {self.campaign}"
