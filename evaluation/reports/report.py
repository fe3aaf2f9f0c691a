"""A report: the tables and figures for one run against one gold standard or reference."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from django.http import Http404

from evaluation.reports.assessment import DEFAULT, Assessment
from evaluation.reports.exhibits import Exhibit
from evaluation.reports.methods import methods_paragraph
from evaluation.reports.paired import Entrant, paired
from lexapp.errors import InputError
from lexapp.files.removal import mapping_cache
from lexapp.projects.models import Resource, ResourceType, Run

Assessed = TypeVar("Assessed", bound=Assessment)
Shared = TypeVar("Shared")

PAIRED = "paired"


class Section(NamedTuple):
    id: str
    title: str
    introduction: str
    exhibits: tuple[str, ...]


COMPARE = Section("compare", "Compare", "Does one setting really beat another, or was it chance?", (PAIRED,))
METHODS = Section("methods", "Methods", "A paragraph for your paper, with settings and checksums.", ())


def remembered(value: Shared) -> Shared:
    """An earlier equal value if there is one, with all that it has worked out. Inputs never change."""
    return _kept(value)


@mapping_cache(32)
def _kept(value: Any) -> Any:
    return value


def identity(*inputs: Run | Resource) -> tuple[object, ...]:
    return tuple((each.storage, each.name) for each in inputs)


@dataclass(frozen=True)
class Report(ABC, Generic[Assessed]):
    sections: ClassVar[tuple[Section, ...]]
    baseline: ClassVar[str]
    """The setting that the default lexicon is compared with, until the reader picks another."""
    slow: ClassVar[tuple[str, ...]] = ()
    """Exhibits that a page fetches after it has opened."""

    run: Run = field(compare=False)
    against: Resource = field(compare=False)
    runs: list[Run] = field(compare=False)
    lexicons: list[Resource] = field(compare=False)
    """All the project's finished runs, and all its gold standards and references."""
    inputs: tuple[object, ...]

    @abstractmethod
    def assess(self, run: Run, against: Resource) -> Assessed: ...

    @abstractmethod
    def builders(self) -> Mapping[str, Callable[[], Exhibit]]: ...

    @cached_property
    def assessment(self) -> Assessed:
        return self.assess(self.run, self.against)

    @property
    def references(self) -> list[Resource]:
        return [lexicon for lexicon in self.lexicons if lexicon.type == ResourceType.REFERENCE]

    @cached_property
    def methods(self) -> str:
        return methods_paragraph(self.assessment)

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        """What the paired test can compare, each under `RUN_ID:SETTING`."""
        assessments = (self.assess(run, self.against) for run in self.runs)
        return {
            f"{each.run.id}:{setting.id}": Entrant(each, setting)
            for each in assessments
            for setting in each.settings.values()
            if not setting.unavailable
        }

    def pair(self, first: str = "", second: str = "") -> tuple[str, str]:
        chosen = first or f"{self.run.id}:{DEFAULT}", second or f"{self.run.id}:{self.baseline}"
        for name in chosen:
            if name not in self.entrants:
                raise InputError(f"No run of this project has the setting “{name}”.")
        return chosen

    def exhibit(self, name: str, first: str = "", second: str = "") -> Exhibit:
        """`first` and `second` are for the paired test."""
        if name == PAIRED:
            return paired(*(self.entrants[each] for each in self.pair(first, second)))
        if name not in self.builders():
            raise Http404
        if name not in self._exhibits:
            self._exhibits[name] = self.builders()[name]()
        return self._exhibits[name]

    @cached_property
    def _exhibits(self) -> dict[str, Exhibit]:
        return {}
