"""A frame lexicon against a reference or against judgements."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Self

from lexapp.lexicons.lexicon import Entry
from lexapp.scoring.sample import JudgedSample
from lexapp.scoring.scorer import Scorer
from lexapp.scoring.standard import Claims, Standard
from lexapp.scoring.tuning import tuned_frames

POOL = "pool"
POOLED_RECALL = "Recall is over all the entries judged correct, whichever run or annotator proposed them."
_FRAME_OF = attrgetter("frame")


@dataclass(frozen=True)
class FrameScorer(Scorer):
    pool: Standard
    """Recall is over every entry known to be correct, whoever found it."""
    sample: JudgedSample | None = None
    unfiltered: set[Entry] | None = None
    """The run's candidates, if recall is over the correct ones among them, as in Padó and Lapata's Table 6."""
    reference: Collection[Entry] = ()

    @classmethod
    def against_reference(
        cls, reference: Collection[Entry], in_scope: set[Entry], frames: set[str], claims: Claims
    ) -> Self:
        return cls(Standard(in_scope, _FRAME_OF, frames, claims=claims), reference=reference)

    @classmethod
    def against_judgements(
        cls, sample: JudgedSample, candidates: Iterable[Entry], own_recall: bool = True
    ) -> Self:
        """`candidates` are the run's in the judged frames, each as its `sample.counterpart`."""
        unfiltered, judged = set(candidates), sample.labels.keys()
        accepted = {
            entry for entry in sample.labelled(sample.accepting) if sample.counterpart(entry) == entry
        }
        frames = set(sample.stratum_of)
        pool = Standard(accepted, _FRAME_OF, frames, judged - accepted, unfiltered - judged, sample.claims)
        return cls(pool, sample, unfiltered if own_recall else None)

    @cached_property
    def standard(self) -> Standard:
        if self.unfiltered is None:
            return self.pool
        return replace(self.pool, accepted=self.pool.accepted & self.unfiltered)

    @cached_property
    def tuning_groups(self) -> set[str]:
        return set(self.pool.groups & tuned_frames(self.reference)[1])

    @property
    def tuning_reference(self) -> str:
        return tuned_frames(self.reference)[0]

    @property
    def added_to_pool(self) -> int:
        return len(self.pool.accepted) - len(self.standard.accepted)

    def variants(self) -> dict[str, Standard]:
        return super().variants() | ({POOL: self.pool} if self.added_to_pool else {})

    @property
    def recall_note(self) -> str:
        size = len(self.standard.accepted)
        if self.pool.claims.no_recall:
            return ""
        if self.unfiltered is not None:
            return f"Recall is over the correct candidates in the unfiltered list ({size:,})."
        return (
            POOLED_RECALL if self.sample else f"Recall is over the reference’s entries in scope ({size:,})."
        )
