"""Precision, recall and F, with intervals that treat each frame or verb as one observation."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from lexapp.metrics.estimate import DECIMALS, Estimate
from lexapp.metrics.intervals import ONE_GROUP, Floats, Spread, divide, estimates, share_bounds
from lexapp.metrics.student import critical_t, two_sided_p

Entry = TypeVar("Entry", bound=Hashable)
_UNSAMPLED = "a stratum has no sampled member"


class Counts(NamedTuple):
    true_positives: int = 0
    false_positives: int = 0
    misses: int = 0


@dataclass(frozen=True)
class Strata:
    of_group: Mapping[Any, Hashable]
    """The stratum of every sampled group, those without any count too."""
    population: Mapping[Any, int]
    """How many groups each stratum held before sampling."""


@dataclass(frozen=True)
class Scores:
    precision: Estimate
    recall: Estimate
    f1: Estimate
    total: Counts
    by_group: Mapping[Any, Counts]


@dataclass(frozen=True)
class SetScores(Generic[Entry]):
    scores: Scores
    true_positives: frozenset[Entry]
    false_positives: frozenset[Entry]
    misses: frozenset[Entry]


@dataclass(frozen=True)
class Difference:
    """The first setting's figure minus the second's, and the two-sided p of there being none."""

    estimate: Estimate
    p: float | None


@dataclass(frozen=True)
class PairedTest:
    precision: Difference
    recall: Difference
    f1: Difference


class _Measure(NamedTuple):
    """Each measure is the share of true positives among some of the three counts."""

    among: tuple[int, int, int]
    undefined: str
    scale: Callable[[Floats], Floats] = lambda share: share


_MEASURES = (
    _Measure((1, 1, 0), "no entry was predicted"),
    _Measure((1, 0, 1), "the reference has no entry in this scope"),
    _Measure((1, 1, 1), "there is no entry on either side", lambda jaccard: 2 * jaccard / (1 + jaccard)),
)


def score_counts(by_group: Mapping[Any, tuple[int, int, int]], strata: Strata | None = None) -> Scores:
    """From each group's true positives, false positives and misses; with strata, weighted by population."""
    sample = _Sample(by_group, strata)
    counts = sample.table(by_group)
    precision, recall, f1 = sample.shares(counts)
    total = Counts(*map(int, counts.sum(axis=0)))
    return Scores(precision, recall, f1, total, {group: Counts(*row) for group, row in by_group.items()})


def score_sets(
    predicted: AbstractSet[Entry],
    reference: AbstractSet[Entry],
    group: Callable[[Entry], Hashable],
    strata: Strata | None = None,
) -> SetScores[Entry]:
    sets = (
        frozenset(predicted & reference),
        frozenset(predicted - reference),
        frozenset(reference - predicted),
    )
    found, spurious, missed = (Counter(map(group, entries)) for entries in sets)
    by_group = {
        key: Counts(found[key], spurious[key], missed[key]) for key in {**found, **spurious, **missed}
    }
    return SetScores(score_counts(by_group, strata), *sets)


def paired_test(
    first: Mapping[Any, tuple[int, int, int]],
    second: Mapping[Any, tuple[int, int, int]],
    strata: Strata | None = None,
) -> PairedTest:
    """Two settings on the same groups, each as `Scores.by_group`. A group that one lacks counts nothing there."""
    sample = _Sample({**first, **second}, strata)
    tables = sample.table(first), sample.table(second)
    return PairedTest(*(sample.difference(*tables, measure) for measure in _MEASURES))


class _Sample:
    """The delete-one-group jackknife, within strata if there are any."""

    def __init__(self, groups: Iterable[Hashable], strata: Strata | None) -> None:
        self.groups = list(dict.fromkeys([*groups, *(strata.of_group if strata else ())]))
        names = [strata.of_group[group] if strata else None for group in self.groups]
        numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
        self.stratum = np.array([numbers[name] for name in names], dtype=np.int64)
        self.peers = np.bincount(self.stratum)[self.stratum]
        self.weight = np.ones(len(names))
        self.unsampled = False
        if strata:
            self.weight = np.array([strata.population[name] for name in names]) / self.peers
            self.unsampled = any(size and name not in numbers for name, size in strata.population.items())
        self.stratified = strata is not None

    def table(self, by_group: Mapping[Any, tuple[int, int, int]]) -> Floats:
        return np.array([by_group.get(group, (0, 0, 0)) for group in self.groups], float).reshape(-1, 3)

    def shares(self, counts: Floats) -> list[Estimate]:
        """All measures at once, which takes little longer than one."""
        items = np.array([counts @ measure.among for measure in _MEASURES])
        if self.unsampled:
            return [Estimate(None, n=int(n), reason=_UNSAMPLED) for n in items.sum(axis=1)]
        values, without_each = zip(*(self._shares(counts, measure) for measure in _MEASURES), strict=True)
        spread = self._spread(np.concatenate(values), np.array(without_each), items)
        figures = np.array([spread.value, *share_bounds(spread)]).T
        value, low, high = np.array(
            [measure.scale(own) for measure, own in zip(_MEASURES, figures, strict=True)]
        ).T
        return estimates(value, low, high, items.sum(axis=1), [measure.undefined for measure in _MEASURES])

    def difference(self, first: Floats, second: Floats, measure: _Measure) -> Difference:
        items = np.maximum(first @ measure.among, second @ measure.among)
        n = int(items.sum())
        one, other = ([*map(measure.scale, self._shares(counts, measure))] for counts in (first, second))
        spread = self._spread(one[0] - other[0], (one[1] - other[1])[None], items[None])
        value = round(spread.value.item(), DECIMALS) + 0.0
        if self.unsampled or np.isnan(value):
            return Difference(
                Estimate(None, n=n, reason=_UNSAMPLED if self.unsampled else measure.undefined), None
            )
        if not spread.is_measurable.item():
            return Difference(Estimate(value, n=n, reason=ONE_GROUP), None)
        error = np.sqrt(spread.variance.item() + spread.unseen_error.item() ** 2)
        reach = critical_t(spread.groups - 1).item() * error
        low, high = np.clip([value - reach, value + reach], -1, 1).round(DECIMALS).tolist()
        p = two_sided_p(value / error, spread.groups.item() - 1)
        return Difference(Estimate(value, low, high, n), round(p, DECIMALS))

    def _shares(self, counts: Floats, measure: _Measure) -> tuple[Floats, Floats]:
        part, whole = counts[:, 0] * self.weight, counts @ measure.among * self.weight
        return (
            divide(part.sum(keepdims=True), whole.sum(keepdims=True)),
            divide(self._total_without_each(part), self._total_without_each(whole)),
        )

    def _total_without_each(self, weighted: Floats) -> Floats:
        """The other groups of a stratum stand in for the one left out. A lone group is simply dropped."""
        others = np.bincount(self.stratum, weighted)[self.stratum] - weighted
        return weighted.sum() - weighted + others / np.maximum(self.peers - 1, 1)

    def _spread(self, value: Floats, without_each: Floats, items: Floats) -> Spread:
        """A row for each value, and a column for each group."""
        # Without strata, a group that has nothing to count is as good as absent.
        peers = self.peers if self.stratified else np.count_nonzero(items, axis=1, keepdims=True)
        shifts = np.nan_to_num(without_each - value[:, None])
        squares = shifts**2 * np.where(peers > 1, 1 - 1 / np.maximum(peers, 1), 1)
        weighted = items * self.weight
        square_of_sum = weighted.sum(axis=1) ** 2
        return Spread(
            value,
            squares.sum(axis=1),
            divide(square_of_sum, (weighted**2).sum(axis=1)),
            divide(square_of_sum, (weighted * self.weight).sum(axis=1)),
        )
