import uuid
from pathlib import Path

import pyarrow as pa
from django.conf import settings
from django.db import models
from django.urls import reverse

from lexapp.accounts.models import User
from lexapp.files.store import read_arrow
from lexapp.lexicons.articles import Imprint
from lexapp.projects.models import Project


class Edition(models.Model):
    """The lexicon, frozen. Its downloads are files in its folder, and never change."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="editions")
    storage = models.UUIDField(default=uuid.uuid4, editable=False)
    title = models.CharField(max_length=200)
    authors = models.JSONField(default=list)
    licence = models.CharField(max_length=200)
    version = models.CharField(max_length=40)
    address = models.CharField(max_length=500, blank=True)
    acknowledgements = models.TextField(blank=True)
    credits = models.JSONField(default=list)
    """Those that its sources ask for, and then the acknowledgements."""
    checksum = models.CharField(max_length=64)
    entry_count = models.PositiveIntegerField()
    files = models.JSONField(default=list)
    lexapp_version = models.CharField(max_length=20)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField()

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["project", "version"], name="one_edition_a_version")]

    def __str__(self) -> str:
        return f"{self.title} {self.version}"

    def get_absolute_url(self) -> str:
        return reverse("edition", args=[self.id])

    @property
    def folder(self) -> Path:
        return settings.DATA_FOLDER / "editions" / self.storage.hex

    @property
    def table(self) -> pa.Table:
        return read_arrow(self.folder / "entries.arrow")[0]

    @property
    def previous(self) -> "Edition | None":
        return self.project.editions.filter(id__lt=self.id).first()

    @property
    def imprint(self) -> Imprint:
        first = self.project.editions.last() or self
        return Imprint(
            *(self.title, self.authors, self.licence, self.version, self.created.date().isoformat()),
            *(self.project.language, self.checksum, self.credits, self.address),
            # Without an address, an entry still has one IRI in all editions.
            namespace=f"{self.address or first.storage.urn}#",
        )
