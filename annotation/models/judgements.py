from django.db import models

from annotation.models.campaigns import Campaign, Guidelines, Item
from lexapp.projects.models import User


class Judgement(models.Model):
    """One answer. History only grows: a change of mind is a new row."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="judgements")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="+")
    label = models.CharField(max_length=20)
    unsure = models.BooleanField(default=False)
    comment = models.TextField(blank=True)
    corrected_lemma = models.CharField(max_length=300, blank=True)
    corrected_pos = models.CharField(max_length=20, blank=True)
    independent = models.BooleanField()
    """Given before the annotator could see anyone else's label."""
    guidelines = models.ForeignKey(Guidelines, models.PROTECT, null=True, related_name="+")
    seconds = models.FloatField(null=True)
    key = models.UUIDField(unique=True)
    """Made by the sender, so that an answer sent twice is stored once."""
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.annotator} on {self.item}: {self.label}"


class Seat(models.Model):
    """One of the answers that an item needs. It is prepared empty, and claimed by a conditional UPDATE."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    item = models.ForeignKey(Item, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    claimed = models.DateTimeField(null=True)
    latest = models.OneToOneField(Judgement, models.PROTECT, null=True, related_name="+")
    label = models.CharField(max_length=20, blank=True)
    """The latest label, which consensus uses; empty while the seat is open."""
    independent_label = models.CharField(max_length=20, blank=True)
    """The last independent label, which agreement uses."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["item", "annotator"], name="one_seat_an_annotator"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.item}"


class Pin(models.Model):
    """A concordance line kept as evidence."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="pins")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="+")
    keyword = models.PositiveIntegerField()
    """The token's position in the run's corpus."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "annotator", "keyword"], name="one_pin_a_line")
        ]

    def __str__(self) -> str:
        return f"Token {self.keyword} for {self.item}"


class Involvement(models.Model):
    """Whether a lead judges in a campaign, and when someone first saw labels on items that they had not judged."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="involvements")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    judges = models.BooleanField(default=False)
    saw_labels = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_involvement_a_campaign")
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"
