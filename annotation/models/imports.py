import uuid
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse

from annotation.models.campaigns import Campaign
from lexapp.accounts.models import User
from lexapp.files.removal import remove_for_good
from lexapp.projects.models import LongWrite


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
    people = models.JSONField(default=dict)
    """The names that the table gave, each with the id of the person that it stood for."""
    builds_on = models.ManyToManyField("self", symmetrical=False, related_name="built_on_by")
    """Earlier tables with answers that this one repeated or changed. It stored only the difference."""
    withdrawn = models.DateTimeField(null=True)
    withdrawn_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    writing = models.ForeignKey(LongWrite, models.RESTRICT, null=True, related_name="+")
    """What is storing or withdrawing its judgements, or was when it was interrupted."""

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("judgement_import_preview", args=[self.campaign_id, self.id])

    @property
    def folder(self) -> Path:
        return settings.DATA_FOLDER / "imports" / self.storage.hex

    @property
    def path(self) -> Path:
        return self.folder / self.name


class StandingJudgements(models.Manager[Any]):
    """All but those of a withdrawn import, which only `Judgement.history` still gives."""

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(source__withdrawn=None)


@receiver(post_delete, sender=JudgementImport)
def _remove_file(instance: JudgementImport, **_: object) -> None:
    """Also when the row goes with its campaign or project."""
    transaction.on_commit(partial(remove_for_good, instance.folder))
