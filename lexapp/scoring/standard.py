"""What counts as right, wrong or unjudged, and what the resulting figures may be taken for."""

from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace
from typing import Self

from lexapp.lexicons.lexicon import Entry
from lexapp.metrics.estimate import Estimate
from lexapp.metrics.scores import Scores, SetScores, Strata, score_sets

Entries = AbstractSet[Entry]

LARGEST_DOUBT = 0.1
_TOO_OPEN = f"the unjudged entries could move the figure by more than {LARGEST_DOUBT}"


@dataclass(frozen=True)
class Claims:
    """What the way in which a gold standard was sampled rules out. A reference lexicon rules out nothing."""

    no_interval: str = ""
    no_recall: str = ""
    no_precision: str = ""
    judged_only: bool = False
    """The unjudged entries do not bear on the figures: chance left them out, or nothing is said of them."""

    def limit(self, estimate: Estimate) -> Estimate:
        if self.no_interval and estimate.value is not None:
            return Estimate(estimate.value, n=estimate.n, reason=self.no_interval)
        return estimate


@dataclass(frozen=True)
class Tally:
    """One list of entries, scored."""

    precision: Estimate
    recall: Estimate
    f1: Estimate
    judged: SetScores[Entry]
    unjudged: Entries
    groups: AbstractSet[str]
    in_doubt: bool
    """Judging what is unjudged could change the figures."""

    @property
    def listed(self) -> Entries:
        return self.judged.true_positives | self.judged.false_positives | self.unjudged


@dataclass(frozen=True)
class Standard:
    accepted: Entries
    group: Callable[[Entry], str]
    groups: AbstractSet[str]
    """The frames or verbs in scope."""
    rejected: Entries | None = None
    """None for a reference lexicon: within its scope, whatever it lacks is wrong."""
    undecided: Entries = frozenset()
    """Unjudged entries that recall would count if they were found correct."""
    claims: Claims = Claims()
    strata: Strata | None = None
    drawn_from: Entries | None = None
    """The candidates that `claims.judged_only` speaks of, if a list can reach beyond them."""

    def within(self, groups: Iterable[str]) -> Self:
        kept = self.groups & set(groups)
        accepted, undecided = (
            {entry for entry in entries if self.group(entry) in kept}
            for entries in (self.accepted, self.undecided)
        )
        return replace(self, groups=kept, accepted=accepted, undecided=undecided)

    def tally(self, entries: Iterable[Entry]) -> Tally:
        listed = {entry for entry in entries if self.group(entry) in self.groups}
        unjudged = set() if self.rejected is None else listed - self.accepted - self.rejected
        judged = score_sets(listed - unjudged, self.accepted, self.group, self.strata)
        precision, recall, f1 = self._figures(judged.scores)
        excused = self.claims.judged_only and (self.drawn_from is None or unjudged <= self.drawn_from)
        in_doubt = bool(unjudged or self.undecided) and not excused
        if in_doubt:
            worst, best = (
                self._figures(score_sets(listed, self.accepted | more, self.group, self.strata).scores)
                for more in (self.undecided - listed, unjudged)
            )
            precision, recall, f1 = map(_bounded, (precision, recall, f1), worst, best)
        if self.claims.no_recall:
            recall = f1 = Estimate(None, reason=self.claims.no_recall)
        if self.claims.no_precision:
            precision = f1 = Estimate(None, reason=self.claims.no_precision)
        return Tally(precision, recall, f1, judged, unjudged, self.groups, in_doubt)

    def share(self, part: Entries, entries: Iterable[Entry]) -> Estimate:
        """How many of the entries had one kind of error: their precision, had that error been the aim."""
        others = (self.accepted | (self.rejected or set())) - part
        return replace(self, accepted=part, rejected=others, undecided=frozenset()).tally(entries).precision

    def _figures(self, scores: Scores) -> list[Estimate]:
        return [self.claims.limit(estimate) for estimate in (scores.precision, scores.recall, scores.f1)]


def _bounded(judged: Estimate, worst: Estimate, best: Estimate) -> Estimate:
    """Judged entries are no fair sample of the unjudged, so the interval covers every verdict on those."""
    if worst.value is None or best.value is None or worst.value == best.value:
        return judged
    low = worst.value if worst.low is None else worst.low
    high = best.value if best.high is None else best.high
    if best.value - worst.value > LARGEST_DOUBT:
        return Estimate(None, low, high, judged.n, _TOO_OPEN)
    return replace(judged, low=low, high=high)
