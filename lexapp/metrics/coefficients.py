"""Agreement coefficients as functions of counts that add up over items, which makes the jackknife cheap."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lexapp.metrics.estimate import Estimate
from lexapp.metrics.intervals import Floats, GroupCounts, divide, estimates, share_bounds

NO_SHARED_ITEMS = "no item was judged by two annotators"
ONE_LABEL = "only one label was used, so chance agreement is total"


@dataclass(frozen=True)
class Coefficient:
    """One minus the ratio of the observed disagreement to that expected by chance."""

    observed: Callable[[Floats], Floats]
    expected: Callable[[Floats], Floats]

    def __call__(self, totals: Floats) -> Floats:
        return 1 - divide(self.observed(totals), self.expected(totals))

    def estimate(self, groups: GroupCounts, undefined: str = ONE_LABEL) -> list[Estimate]:
        """The interval is that of a share of disagreements, so it stays wide when there are none."""
        spread, expected = groups.jackknife(self), self.expected(groups.totals)
        fewest, most = share_bounds(
            replace(spread, value=(1 - spread.value) * expected, variance=spread.variance * expected**2)
        )
        low, high = np.maximum(1 - divide(most, expected), -1), 1 - divide(fewest, expected)
        reasons = [undefined if items else NO_SHARED_ITEMS for items in spread.size.tolist()]
        return estimates(spread.value, low, high, spread.size, reasons)


def item_counts(votes: Floats) -> Floats:
    """From labels × items, the rows that OBSERVED, FLEISS and ALPHA read."""
    judges = votes.sum(axis=0)
    disagreement = 1 - (votes * (votes - 1)).sum(axis=0) / (judges * (judges - 1))
    return np.vstack(
        [np.ones_like(judges), disagreement, judges, disagreement * judges, votes / judges, votes]
    )


def pair_counts(first: Floats, second: Floats) -> Floats:
    """From two sides' shares of labels × items, the rows that OBSERVED and COHEN read."""
    return np.vstack([np.ones(first.shape[1]), 1 - (first * second).sum(axis=0), first, second])


def _disagreement(totals: Floats) -> Floats:
    return divide(totals[1], totals[0])


def _cohen_expected(totals: Floats) -> Floats:
    first, second = np.split(totals[2:], 2)
    return 1 - divide((first * second).sum(axis=0), totals[0] ** 2)


def _fleiss_expected(totals: Floats) -> Floats:
    shares, _ = np.split(totals[4:], 2)
    return 1 - divide((shares**2).sum(axis=0), totals[0] ** 2)


def _alpha_expected(totals: Floats) -> Floats:
    _, votes = np.split(totals[4:], 2)
    return 1 - divide((votes * (votes - 1)).sum(axis=0), totals[2] * (totals[2] - 1))


OBSERVED = Coefficient(_disagreement, lambda totals: np.ones_like(totals[0]))
COHEN = Coefficient(_disagreement, _cohen_expected)
FLEISS = Coefficient(_disagreement, _fleiss_expected)
ALPHA = Coefficient(lambda totals: divide(totals[3], totals[2]), _alpha_expected)
