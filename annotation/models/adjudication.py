from django.db import models

from annotation.models.campaigns import Item
from lexapp.projects.models import User


class DecisionOrigin(models.TextChoices):
    UNANIMOUS = "unanimous"
    MAJORITY = "majority"
    ADJUDICATED = "adjudicated"
    SINGLE = "single", "Single judgement"


class Decision(models.Model):
    """A lead's ruling, or an outcome carried over from an earlier campaign. The latest one holds."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="decisions")
    label = models.CharField(max_length=20)
    origin = models.CharField(max_length=20, choices=DecisionOrigin)
    cause = models.CharField(max_length=40, blank=True)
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
