"""95% intervals that hold with few groups of unequal size. docs/statistics.md gives method and coverage."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexapp.metrics.estimate import DECIMALS, Estimate
from lexapp.metrics.student import critical_t

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
# Assumed between the items of a group until the data show more.
_LEAST_CORRELATION = 0.02
ONE_GROUP = "too few independent items, frames or verbs for an interval"


def divide(top: Floats, bottom: Floats) -> Floats:
    """NaN where the divisor is zero, or only rounding keeps it from being so."""
    return top / np.where(bottom > 1e-10, bottom, np.nan)


@dataclass(frozen=True)
class Spread:
    """A statistic and how far it varies, for many subsets at once."""

    value: Floats
    variance: Floats
    groups: Floats
    """As many equal groups would be as informative as the unequal ones at hand (Kish)."""
    size: Floats
    """As many items, if they were independent."""

    @property
    def is_measurable(self) -> NDArray[np.bool_]:
        return self.groups > 1 + 1e-9

    @property
    def unseen_error(self) -> Floats:
        """The weight of one more item. It is added to the variation seen, which is none when all is right."""
        return divide(1 + _LEAST_CORRELATION * (self.size / self.groups - 1), self.size)


@dataclass(frozen=True)
class GroupCounts:
    """What each group adds to the totals of its subset: a row per count, the first being the items."""

    counts: Floats
    subset: Integers
    subset_count: int
    copies: Floats
    """Groups with equal counts may share a column."""

    def sum(self, per_group: Floats | float) -> Floats:
        return np.bincount(self.subset, per_group * self.copies, self.subset_count).astype(float)

    @cached_property
    def totals(self) -> Floats:
        return np.array([self.sum(row) for row in self.counts])

    @cached_property
    def _totals_without_each(self) -> Floats:
        return self.totals.take(self.subset, axis=1) - self.counts

    def jackknife(self, statistic: Callable[[Floats], Floats]) -> Spread:
        value, groups = statistic(self.totals), self.sum(1.0)
        shifts = np.nan_to_num(statistic(self._totals_without_each) - value[self.subset])
        return Spread(
            value,
            self.sum(shifts**2) * divide(groups - 1, groups),
            divide(self.totals[0] ** 2, self.sum(self.counts[0] ** 2)),
            self.totals[0],
        )


def share_bounds(spread: Spread) -> tuple[Floats, Floats]:
    """Wilson's interval, for as many independent items as would vary as much as the groups do."""
    share = np.clip(spread.value, 0, 1)
    size = (share * (1 - share) + spread.unseen_error) / (spread.variance + spread.unseen_error**2)
    weight = divide(critical_t(spread.groups - 1) ** 2, np.where(spread.is_measurable, size, 0))
    centre = (share + weight / 2) / (1 + weight)
    reach = np.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return centre - reach, centre + reach


def estimates(value: Floats, low: Floats, high: Floats, n: Floats, undefined: list[str]) -> list[Estimate]:
    """`undefined` holds, for each, the reason to give if the value is NaN."""
    columns = (np.round([value, low, high], DECIMALS) + 0.0).tolist()
    return [
        Estimate(None, n=count, reason=reason)
        if figure != figure
        else Estimate(figure, n=count, reason=ONE_GROUP)
        if lower != lower
        else Estimate(figure, lower, upper, count)
        for figure, lower, upper, count, reason in zip(
            *columns, np.rint(n).astype(int).tolist(), undefined, strict=True
        )
    ]
