"""Precision and recall as a threshold moves down a score."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class CurvePoint(NamedTuple):
    threshold: float
    """Entries with this score or a better one are kept."""
    kept: int
    true_positives: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Curve:
    points: list[CurvePoint]
    """From the strictest threshold on; none if nothing is correct, as recall is then undefined."""

    @property
    def best(self) -> CurvePoint | None:
        """Chosen on the data that it is scored on, so it flatters that threshold."""
        return max(self.points, key=lambda point: point.f1, default=None)


def precision_recall_curve(
    scores: ArrayLike, correct: ArrayLike, reference_size: int | None = None, lower_is_better: bool = False
) -> Curve:
    """Equal scores enter together, and NaN never. Recall is over the correct entries, or `reference_size`."""
    values, hits = np.asarray(scores, float), np.asarray(correct, bool)
    relevant = int(hits.sum()) if reference_size is None else reference_size
    if not relevant:
        return Curve([])
    sign, scored = 1 if lower_is_better else -1, ~np.isnan(values)
    thresholds, step = np.unique(sign * values[scored], return_inverse=True)
    kept = np.bincount(step).cumsum()
    found = np.bincount(step[hits[scored]], minlength=len(thresholds)).cumsum()
    columns = sign * thresholds, kept, found, found / kept, found / relevant, 2 * found / (kept + relevant)
    return Curve([CurvePoint(*point) for point in zip(*(column.tolist() for column in columns), strict=True)])
