from django.db import models
from django.urls import reverse

from annotation.models import Campaign
from lexapp.projects.models import Project, Resource


class GoldStandard(models.Model):
    """A released version. Its entries are files in its resource's folder, and never change."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="gold_standards")
    number = models.PositiveIntegerField()
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="gold_standards")
    resource = models.OneToOneField(Resource, models.PROTECT, related_name="gold_standard")
    note = models.TextField(blank=True)
    version = models.CharField(max_length=20)
    """Of lexapp, at the release."""

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_gold_standard_a_number")
        ]

    def __str__(self) -> str:
        return f"Gold standard {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("gold", args=[self.id])
