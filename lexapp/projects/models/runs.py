import shutil
import uuid
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from lexapp.accounts.models import User
from lexapp.corpus.corpus import Corpus
from lexapp.errors import InputError
from lexapp.files.removal import mapping_cache
from lexapp.files.store import remove_unfinished
from lexapp.induction.result import Induction
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.projects.kinds import METHODS
from lexapp.projects.models.jobs import ACTIVE_STATES, Job, JobState
from lexapp.projects.models.projects import Project, Role
from lexapp.projects.models.resources import LEXICON_TYPES, Resource
from lexapp.projects.runs.methods import CORPUS, FRAMENET, OTHER_CORPORA, REFERENCE, Method
from lexapp.projects.stored import opened


class RunQuerySet(models.QuerySet["Run"]):
    def finished(self) -> Self:
        return self.filter(state=JobState.DONE)

    def led_by(self, user: User) -> Self:
        return self.filter(project__in=Project.objects.of(user, Role.LEAD))

    def of_method(self, method: Method) -> Self:
        return self.filter(method_id=method.id)

    def at_work_on(self, corpora: Sequence[Resource]) -> Self:
        return self.filter(state__in=ACTIVE_STATES, input_rows__resource__in=corpora)

    def with_inputs(self) -> Self:
        return self.prefetch_related("input_rows")


class Run(Job):
    """One induction. Its candidates are the rows of an Arrow file, which appears whole when the run is done."""

    queue = "runs"
    performer = "lexapp.projects.runs.inducing.perform_run"

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    name = models.CharField(max_length=200)
    method_id = models.CharField("method", max_length=20)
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

    def kept_entries(self) -> list[Entry]:
        """Its default lexicon."""
        candidates = self.induction.candidates
        return table_entries(candidates.select(Entry._fields).filter(candidates["kept"]))

    @property
    def candidate_count(self) -> int:
        return self.counts.get("candidates", 0)

    @property
    def unavailable_filters(self) -> dict[str, str]:
        """Each filter that the input cannot support, with the reason."""
        return self.induction.summary.get("unavailable_filters", {}) if self.done else {}

    @property
    def encoder(self) -> str:
        """The model that it used, with its checksum; empty for none."""
        return self.induction.summary.get("encoder", "") if self.done else ""

    def is_linked(self, row: int | None) -> bool:
        """Whether a word link of the corpus supports the candidate in this row."""
        return row is not None and bool(self.induction.linked[row])

    @property
    def method(self) -> Method:
        return METHODS[self.method_id]

    @cached_property
    def inputs_by_role(self) -> dict[str, list[Resource]]:
        return _inputs_of_finished(self, self.storage) if self.done else _inputs(self)

    @property
    def inputs(self) -> list[Resource]:
        return [resource for resources in self.inputs_by_role.values() for resource in resources]

    def first_input(self, role: str) -> Resource | None:
        return next(iter(self.inputs_by_role.get(role, ())), None)

    @property
    def corpus(self) -> Resource | None:
        """The first, if it has several."""
        return self.first_input(CORPUS)

    @cached_property
    def corpora(self) -> list[Resource]:
        return [each for role in (CORPUS, OTHER_CORPORA) for each in self.inputs_by_role.get(role, ())]

    @property
    def pooled_folder(self) -> Path:
        return self.parent.pooled_folder if self.parent else self.folder / "corpus"

    @cached_property
    def analysed(self) -> Corpus:
        """What its evidence points into: its corpora, end to end."""
        if self.corpus is None or not self.done:
            raise InputError("this run has no analysed corpus")
        return opened(Corpus.open, self.pooled_folder) if len(self.corpora) > 1 else self.corpus.analysed

    def source_of(self, sentence: int) -> Resource:
        for corpus in self.corpora[:-1]:
            if (sentence := sentence - len(corpus.analysed.text)) < 0:
                return corpus
        return self.corpora[-1]

    @property
    def corpus_names(self) -> str:
        return " + ".join(map(str, self.corpora))

    @property
    def framenet(self) -> Resource | None:
        return self.first_input(FRAMENET)

    @property
    def reference(self) -> Resource | None:
        """What a learned method is fitted to."""
        return self.first_input(REFERENCE)

    @property
    def lexicons(self) -> list[Resource]:
        return [each for each in self.inputs if each.type in LEXICON_TYPES]

    def describe(self, entry: Entry) -> str:
        return self.project.kind.explain(
            entry, self.project.language, self.framenet.imported if self.framenet else None
        )

    def clean_up(self) -> None:
        # Not for good, since a retry writes here again. No page maps the files of an unfinished run.
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder)
        # Since this run was cancelled, a corpus may have been taken up by another run.
        others = Run.objects.exclude(id=self.id)
        for corpus in self.corpora:
            if not others.at_work_on([corpus]).exists():
                remove_unfinished(corpus.folder)


def _inputs(run: Run) -> dict[str, list[Resource]]:
    found: dict[str, list[Resource]] = {}
    for row in run.input_rows.all():
        found.setdefault(row.role, []).append(row.resource)
    return found


@mapping_cache(64)
def _inputs_of_finished(run: Run, storage: uuid.UUID) -> dict[str, list[Resource]]:
    """They never change, and every answer needs them. A restored database can reuse an id, but not a storage."""
    return _inputs(run)


class _WithResources(models.Manager["RunInput"]):
    def get_queryset(self) -> models.QuerySet["RunInput"]:
        return super().get_queryset().select_related("resource")


class RunInput(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="input_rows", db_index=False)
    role = models.CharField(max_length=40)
    resource = models.ForeignKey(Resource, models.RESTRICT, related_name="+")

    objects = _WithResources()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["run", "resource"], name="one_role_an_input")]

    def __str__(self) -> str:
        return f"{self.resource}, {self.role} of {self.run}"


class RunVisit(models.Model):
    """Someone has seen the run's scores or filter verdicts, so their later judgements are less than blind."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="visits")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    first_seen = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "user"], name="one_visit_a_run")]

    def __str__(self) -> str:
        return f"{self.user} saw {self.run}"
