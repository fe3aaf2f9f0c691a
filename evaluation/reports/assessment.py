"""A run beside a gold standard or a reference. Each kind of lexicon has a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from evaluation.gold.sample import GoldSample
from evaluation.reports.exhibits import Line, Listing
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Resource, ResourceType, Run
from lexapp.scoring.scorer import HELD_OUT, Scorer
from lexapp.scoring.standard import Claims, Entries, Standard, Tally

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
    def scorer(self) -> Scorer: ...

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
    def standard(self) -> Standard:
        return self.scorer.standard

    @property
    def tuning_groups(self) -> set[str]:
        return self.scorer.tuning_groups if self.run.method.tuned else set()

    def variants(self) -> dict[str, Standard]:
        return {
            name: each
            for name, each in self.scorer.variants().items()
            if self.tuning_groups or name != HELD_OUT
        }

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
        return self.scorer.recall_note

    @property
    def warnings(self) -> list[str]:
        """What a reader must know before any figure."""
        return self.sample.warnings if self.sample else []

    @abstractmethod
    def to_judge(self, groups: set[str]) -> set[Entry]:
        """What a campaign on these frames or verbs must hold for the run to be scored in full."""

    @cached_property
    def sample(self) -> GoldSample | None:
        is_gold = self.against.type == ResourceType.GOLD
        return GoldSample.of(self.against.gold_standard, self.run) if is_gold else None

    @cached_property
    def claims(self) -> Claims:
        return self.sample.claims if self.sample else Claims()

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
