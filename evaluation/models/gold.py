from pathlib import Path

import pyarrow as pa
from django.db import models
from django.urls import reverse

from annotation.models import Campaign
from evaluation.gold.settled import SettledItem, read_table, settled_items
from lexapp.projects.models import Project, Resource
from lexapp.projects.stored import opened


class GoldStandard(models.Model):
    """A released version. Its entries are files in its resource's folder, and never change."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="gold_standards")
    number = models.PositiveIntegerField()
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="gold_standards")
    resource = models.OneToOneField(Resource, models.PROTECT, related_name="gold_standard")
    note = models.TextField(blank=True)
    version = models.CharField(max_length=20)
    """Of lexapp, at the release."""
    harvest = models.BooleanField(default=False)
    """Some items were picked by rank."""
    is_estimate = models.BooleanField(default=False)
    """Chance alone picked its groups, so scores against it estimate the quality of the whole run."""
    strata = models.JSONField(default=dict)
    """For each band or cell, how many frames or verbs it held when the sample was drawn."""
    reference = models.ForeignKey(Resource, models.PROTECT, null=True, blank=True, related_name="+")
    """The lexicon that it amends, as DV+ does Dicovalence."""
    unsettled = models.PositiveIntegerField(default=0)
    """How many items it left out."""

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_gold_standard_a_number")
        ]

    def __str__(self) -> str:
        return f"Gold standard {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("gold", args=[self.id])

    @property
    def settled_path(self) -> Path:
        return self.resource.folder / "settled.arrow"

    @property
    def table(self) -> pa.Table:
        """A row for each settled item, with the columns of `SettledItem`."""
        return opened(read_table, self.settled_path)

    def settled_items(self) -> list[SettledItem]:
        return settled_items(self.table)

    @property
    def entries_path(self) -> Path:
        return self.resource.folder / "entries.arrow"

    @property
    def entries(self) -> pa.Table:
        """A row for each accepted or rejected entry, with the columns of `GoldEntry`."""
        return opened(read_table, self.entries_path)
