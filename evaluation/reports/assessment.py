"""A run beside a gold standard or a reference. Each kind of lexicon has a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from evaluation.reports.exhibits import Line, Listing
from evaluation.reports.judged import JudgedSample
from evaluation.reports.standard import Claims, Entries, Standard, Tally
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Resource, ResourceType, Run

DEFAULT = "default"


class Setting(NamedTuple):
    """One way to cut a lexicon out of a run's candidates."""

    id: str
    title: str
    explanation: str
    entries: Callable[[], Entries]
    """Those in scope, in the form in which they are compared."""
    unavailable: str = ""


@dataclass(frozen=True)
class Assessment(ABC):
    """Two are equal if they rest on the same inputs, so that the work on one can be kept."""

    run: Run = field(compare=False)
    against: Resource = field(compare=False)
    inputs: tuple[object, ...]

    @property
    @abstractmethod
    def standard(self) -> Standard: ...

    @property
    @abstractmethod
    def settings(self) -> Mapping[str, Setting]: ...

    @property
    @abstractmethod
    def candidates(self) -> Mapping[Entry, Line]:
        """For each compared form, the best candidate that has it."""

    @property
    @abstractmethod
    def extent(self) -> str:
        """What is compared, in words that can follow a colon."""

    @property
    def scope(self) -> str:
        return f"“{self.run}” against “{self.against}”: {self.extent}"

    def standard_beside(self, others: Iterable[Self]) -> Standard:
        """The one on which this run can be compared with others."""
        return self.standard

    @property
    def fitting(self) -> list[str]:
        """How the run depends on what it is scored against."""
        learning = self.run.method.fitting
        return [learning.format(reference=self.run.reference)] if learning else []

    @property
    def recall_note(self) -> str:
        return ""

    @property
    def warnings(self) -> list[str]:
        """What a reader must know before any figure."""
        return self.sample.warnings if self.sample else []

    @abstractmethod
    def to_judge(self, groups: set[str]) -> set[Entry]:
        """What a campaign on these frames or verbs must hold for the run to be scored in full."""

    @cached_property
    def sample(self) -> JudgedSample | None:
        is_gold = self.against.type == ResourceType.GOLD
        return JudgedSample.of(self.against.gold_standard) if is_gold else None

    @cached_property
    def claims(self) -> Claims:
        return self.sample.claims(self.run) if self.sample else Claims()

    @cached_property
    def default(self) -> Tally:
        return self.tally(DEFAULT)

    @cached_property
    def unjudged(self) -> set[Entry]:
        """What a follow-up campaign would ask about."""
        if self.sample is None or self.sample.of_single_items:
            return set()
        return self.to_judge(set(self.sample.stratum_of)) - self.sample.labels.keys()

    def tally(self, setting_id: str) -> Tally:
        return self.standard.tally(self.settings[setting_id].entries())

    def line(self, entry: Entry) -> Line:
        line = self.candidates.get(entry, Line(entry))
        labels = self.sample.labels if self.sample else {}
        return line._replace(label=labels.get(line.entry) or labels.get(entry, ""))

    def listing(self, title: str, entries: Iterable[Entry]) -> Listing:
        return Listing(title, lambda: map(self.line, entries), self.sample.gold.id if self.sample else None)
