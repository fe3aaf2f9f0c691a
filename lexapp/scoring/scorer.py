"""A lexicon against a reference or against judgements. Reports and `lexapp score` both go through here."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property

from lexapp.scoring.sample import JudgedSample, Weights
from lexapp.scoring.standard import Standard

HELD_OUT, WEIGHTED = "held-out", "weighted"


class Scorer(ABC):
    sample: JudgedSample | None

    @property
    @abstractmethod
    def standard(self) -> Standard: ...

    @property
    @abstractmethod
    def tuning_groups(self) -> set[str]:
        """The frames or verbs in scope whose entries in this reference served to choose lexapp's defaults."""

    @property
    @abstractmethod
    def recall_note(self) -> str: ...

    @cached_property
    def weights(self) -> Weights | None:
        return self.sample.weights(set(self.standard.groups)) if self.sample else None

    def variants(self) -> dict[str, Standard]:
        """The other standards whose figures belong beside the main ones."""
        standard, found = self.standard, {}
        if self.tuning_groups:
            found[HELD_OUT] = standard.within(standard.groups - self.tuning_groups)
        if self.weights:
            found[WEIGHTED] = replace(standard, strata=self.weights.strata)
        return found
