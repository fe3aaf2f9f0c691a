import shutil
import uuid
from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from lexapp.accounts.models import User
from lexapp.files.store import remove_unfinished
from lexapp.induction.result import Induction
from lexapp.induction.valency.wording import in_words
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models.jobs import ACTIVE_STATES, Job, JobState
from lexapp.projects.models.projects import Project
from lexapp.projects.models.resources import Resource
from lexapp.projects.stored import opened


class Method(models.TextChoices):
    PARALLEL = "parallel", "Parallel text"
    DICTIONARY = "dictionary", "Dictionary baseline"
    RERANKED = "reranked", "Learned ranking"
    EASYLEX = "easylex", "EasyLex"
    LEARNED = "learned", "Learned filter"


class RunQuerySet(models.QuerySet["Run"]):
    def finished(self) -> Self:
        return self.filter(state=JobState.DONE)


class Run(Job):
    """One induction. Its candidates are the rows of an Arrow file, which appears whole when the run is done."""

    queue = "runs"
    performer = "lexapp.projects.runs.inducing.perform_run"

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    name = models.CharField(max_length=200)
    method = models.CharField(max_length=20, choices=Method)
    corpus = models.ForeignKey(Resource, models.RESTRICT, null=True, blank=True, related_name="+")
    framenet = models.ForeignKey(Resource, models.RESTRICT, null=True, blank=True, related_name="+")
    dictionary = models.ForeignKey(Resource, models.RESTRICT, null=True, blank=True, related_name="+")
    reference = models.ForeignKey(Resource, models.RESTRICT, null=True, blank=True, related_name="+")
    """What a learned method is fitted to. Like the other references, it also feeds the frame filter."""
    other_references = models.ManyToManyField(Resource, blank=True, related_name="filtered_runs")
    parent = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="+")
    """The run whose candidates a learned ranking orders anew."""
    settings = models.JSONField(default=dict)
    storage = models.UUIDField(default=uuid.uuid4, editable=False)
    counts = models.JSONField(default=dict)
    checksum = models.CharField(max_length=64, blank=True)
    version = models.CharField(max_length=20, blank=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            # Two runs would analyse the same corpus into the same folder.
            models.UniqueConstraint(
                fields=["corpus"], condition=models.Q(state__in=ACTIVE_STATES), name="one_active_run_a_corpus"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.id])

    @property
    def folder(self) -> Path:
        return settings.DATA_FOLDER / "runs" / self.storage.hex

    @property
    def result_folder(self) -> Path:
        return self.folder / "result"

    @property
    def induction(self) -> Induction:
        return opened(Induction.open, self.result_folder)

    @property
    def candidate_count(self) -> int:
        return self.counts.get("candidates", 0)

    @property
    def unavailable_filters(self) -> dict[str, str]:
        """Each filter that the input cannot support, with the reason."""
        return self.induction.summary.get("unavailable_filters", {}) if self.done else {}

    @property
    def inputs(self) -> list[Resource]:
        named = [self.corpus, self.framenet, self.dictionary, self.reference]
        return [*filter(None, named), *self.other_references.all()]

    def describe(self, entry: Entry) -> str:
        """The frame's definition, or the valency frame in words."""
        if self.framenet is None:
            return in_words(entry.lemma, entry.frame, self.project.language)
        frame = self.framenet.imported.frames.get(entry.frame)
        return frame.definition if frame else ""

    def clean_up(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        if self.corpus_id is None:
            return
        # Since this run was cancelled, its corpus may have been deleted, or taken up by another run.
        corpus = Resource.objects.filter(id=self.corpus_id).first()
        if corpus and not Run.objects.filter(corpus=corpus, state__in=ACTIVE_STATES).exclude(id=self.id):
            remove_unfinished(corpus.folder)


class RunVisit(models.Model):
    """Someone has seen the run's scores or filter verdicts, so their later judgements are less than blind."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="visits")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    first_seen = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "user"], name="one_visit_a_run")]

    def __str__(self) -> str:
        return f"{self.user} saw {self.run}"
