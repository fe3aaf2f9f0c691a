import uuid
from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from lexapp.corpus.corpus import Corpus
from lexapp.files.removal import remove_for_good
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.lexicon import Lexicon
from lexapp.projects.models.jobs import Job, JobState
from lexapp.projects.models.projects import Project
from lexapp.projects.stored import opened


class ResourceType(models.TextChoices):
    FRAMENET = "framenet", "FrameNet"
    PARALLEL = "parallel", "Parallel corpus"
    TEXT = "text", "Corpus"
    REFERENCE = "reference", "Reference lexicon"
    DICTIONARY = "dictionary", "Dictionary"
    GOLD = "gold", "Gold standard"

    @property
    def invitation(self) -> str:
        return _INVITATIONS[self]


LEXICON_TYPES = (ResourceType.REFERENCE, ResourceType.GOLD)
_INVITATIONS = {
    ResourceType.FRAMENET: "Add FrameNet",
    ResourceType.PARALLEL: "Add a parallel corpus",
    ResourceType.TEXT: "Add a corpus",
    ResourceType.REFERENCE: "Add a reference lexicon",
    ResourceType.DICTIONARY: "Add a dictionary",
    ResourceType.GOLD: "Judge a sample and release one",
}


class ResourceQuerySet(models.QuerySet["Resource"]):
    def usable(self, *types: str) -> Self:
        return self.filter(state=JobState.DONE, confirmed=True, type__in=types or ResourceType.values)

    def lexicons(self) -> Self:
        return self.usable(*LEXICON_TYPES)


class Resource(Job):
    """Files that a lead added, or a released gold standard. Its job reads them and says what it understood."""

    queue = "checks"
    performer = "lexapp.projects.resources.importing.import_resource"

    project = models.ForeignKey(Project, models.CASCADE, related_name="resources")
    type = models.CharField(max_length=20, choices=ResourceType)
    name = models.CharField(max_length=200)
    storage = models.UUIDField(default=uuid.uuid4, editable=False)
    files = models.JSONField(default=list)
    """Each original: its role, name, size and SHA-256."""
    options = models.JSONField(default=dict)
    preview = models.JSONField(default=dict)
    checksum = models.CharField(max_length=64, blank=True)
    confirmed = models.BooleanField(default=False)
    refusal_seen = models.BooleanField(default=False)

    objects = ResourceQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("resource", args=[self.id])

    @property
    def folder(self) -> Path:
        return settings.DATA_FOLDER / "resources" / self.storage.hex

    @property
    def counts(self) -> dict[str, int]:
        return self.preview.get("counts", {})

    def originals(self, role: str = "content") -> Path:
        return self.folder / "originals" / role

    def paths(self, role: str = "content") -> list[Path]:
        return [self.originals(role) / file["name"] for file in self.files if file["role"] == role]

    @property
    def framenet_folder(self) -> Path:
        return self.folder / "framenet"

    @property
    def release_path(self) -> Path:
        """FrameNet as it was added."""
        return self.paths()[0]

    @property
    def imported(self) -> FrameNet:
        return opened(FrameNet.open, self.framenet_folder)

    @property
    def dictionary_path(self) -> Path:
        return self.folder / "dictionary.arrow"

    @property
    def lexicon_path(self) -> Path:
        return self.folder / "lexicon.arrow"

    @property
    def rejected_path(self) -> Path:
        """A gold standard's entries that were judged wrong, as a lexicon."""
        return self.folder / "rejected.arrow"

    @property
    def lexicon(self) -> Lexicon:
        return opened(Lexicon.open, self.lexicon_path)

    @property
    def corpus_folder(self) -> Path:
        return self.folder / "corpus"

    @property
    def analysed(self) -> Corpus:
        """There once a run has analysed it."""
        return opened(Corpus.open, self.corpus_folder)

    def clean_up(self) -> None:
        remove_for_good(self.folder)
