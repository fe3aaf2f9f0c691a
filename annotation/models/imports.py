import shutil
import uuid
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from annotation.models.campaigns import Campaign
from lexapp.projects.models import User


class JudgementImport(models.Model):
    """A table of judgements made elsewhere. It changes nothing until its preview is confirmed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=200)
    storage = models.UUIDField(default=uuid.uuid4, editable=False)
    checksum = models.CharField(max_length=64)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    stored = models.PositiveIntegerField(null=True)
    """How many judgements it added; empty until it is confirmed."""

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> Path:
        return settings.DATA_FOLDER / "imports" / self.storage.hex

    @property
    def path(self) -> Path:
        return self.folder / self.name


@receiver(post_delete, sender=JudgementImport)
def _remove_file(instance: JudgementImport, **_: object) -> None:
    """Also when the row goes with its campaign or project."""
    transaction.on_commit(partial(shutil.rmtree, instance.folder, ignore_errors=True))
