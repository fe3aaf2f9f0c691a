"""Agreement between annotators on nominal labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexapp.metrics import coefficients
from lexapp.metrics.coefficients import ALPHA, COHEN, FLEISS, OBSERVED, item_counts, pair_counts
from lexapp.metrics.estimate import Estimate
from lexapp.metrics.intervals import Floats, GroupCounts, Integers, divide, estimates, share_bounds

MISSING = -1
_UNUSED_LABEL = "this label was not used on an item that two annotators judged"
_DOMINANT_SHARE, _HIGH_KAPPA = 0.75, 0.8


@dataclass(frozen=True)
class Summary:
    items: int
    """Those with two judgements or more; no other enters a figure."""
    judgements: int
    observed: Estimate
    fleiss_kappa: Estimate
    krippendorff_alpha: Estimate


@dataclass(frozen=True)
class PairAgreement:
    first: int
    second: int
    observed: Estimate
    cohen_kappa: Estimate
    confusion: list[list[int]]
    """A row for each label of the first annotator, a column for each of the second."""


@dataclass(frozen=True)
class LabelAgreement:
    judgements: int
    specific: Estimate
    """How often another annotator gave this label too, when one did."""
    kappa: Estimate
    """Fleiss' kappa for this label against all others."""


@dataclass(frozen=True)
class AnnotatorAgreement:
    label_counts: list[int]
    """Over all their judgements, shared or not."""
    observed: Estimate
    kappa: Estimate
    """Cohen's kappa, with whoever else judged each item as the second annotator."""

    @property
    def judgements(self) -> int:
        return sum(self.label_counts)

    @property
    def label_shares(self) -> list[float | None]:
        total = self.judgements
        return [count / total if total else None for count in self.label_counts]


class Agreement:
    """`ratings` is items × annotators, with labels numbered from 0 and MISSING for no answer.

    `groups` names each item's frame or verb. Intervals leave out one group at a time; for a figure
    that lies within one group, or without groups, one item at a time.
    """

    def __init__(
        self, ratings: ArrayLike, groups: ArrayLike | None = None, label_count: int | None = None
    ) -> None:
        self.ratings = np.asarray(ratings, np.int16)
        self.label_count = max(label_count or 1, int(self.ratings.max(initial=0)) + 1)
        items, self._annotator = np.nonzero(self.ratings != MISSING)
        self._label = self.ratings[items, self._annotator].astype(np.int64)
        self._item = items
        self.entered: NDArray[np.bool_] = np.bincount(items, minlength=len(self.ratings)) > 1
        self._group = np.zeros(len(self.ratings), np.int64) if groups is None else _number(groups)[1]

    def collapsed(self, new_labels: Sequence[int]) -> "Agreement":
        """With label i counted as `new_labels[i]`: [0, 1, 1] sets the first against the other two."""
        lookup = np.array([*new_labels, MISSING], np.int16)
        return Agreement(lookup[self.ratings], self._group, max(new_labels) + 1)

    def overall(self) -> Summary:
        return self._overall

    @cached_property
    def _overall(self) -> Summary:
        return self._summaries(np.zeros(len(self.ratings), np.int64), 1)[0]

    def by(self, subsets: ArrayLike) -> dict[Any, Summary]:
        """For each distinct value among the items' `subsets`, numbers or strings: bands, frames, weeks."""
        names, subset = _number(subsets)
        return dict(zip(names.tolist(), self._summaries(subset, len(names)), strict=True))

    def cohen_kappa(self) -> Estimate:
        """Defined when just one pair of annotators shares items."""
        if len(self.pairs) == 1:
            return self.pairs[0].cohen_kappa
        reason = "more than two annotators: see each pair" if self.pairs else coefficients.NO_SHARED_ITEMS
        return Estimate(None, n=int(self.entered.sum()), reason=reason)

    def why_low(self, label_names: Sequence[str]) -> str | None:
        """The paradox of high agreement and low kappa, if one label's share brings it about."""
        given = np.bincount(self._label[self.entered[self._item]], minlength=1)
        if given.max() < _DOMINANT_SHARE * given.sum():
            return None
        summary = self.overall()
        observed, kappa = summary.observed.value, summary.fleiss_kappa.value
        if observed is None or kappa is None or kappa >= _HIGH_KAPPA:
            return None
        return (
            f"One label dominates: {given.max():,} of {given.sum():,} judgements are "
            f"“{label_names[int(given.argmax())]}”. Chance alone would give {(observed - kappa) / (1 - kappa):.1%} "
            f"agreement, against the {observed:.1%} observed. Kappa and alpha count only what goes beyond chance, "
            "so a few disagreements on the rarer labels keep them low."
        )

    @cached_property
    def pairs(self) -> list[PairAgreement]:
        """Every two annotators who share an item."""
        return [pair for first in range(self.ratings.shape[1] - 1) for pair in self._pairs_after(first)]

    def confusion(self) -> list[list[int]]:
        """Symmetric: how many pairs of judgements on one item gave these two labels."""
        votes, pattern = self._patterns
        weighted = votes * np.bincount(pattern[self.entered], minlength=votes.shape[1])
        pairs = weighted @ votes.T
        np.fill_diagonal(pairs, (pairs.diagonal() - weighted.sum(axis=1)) / 2)
        return pairs.astype(int).tolist()

    def confused_items(self) -> list[list[int]]:
        """On how many items each count of `confusion` lies: three judgements of an item make three pairs."""
        votes, pattern = self._patterns
        copies = np.bincount(pattern[self.entered], minlength=votes.shape[1])
        items = ((votes > 0) * copies) @ (votes > 0).T
        np.fill_diagonal(items, (votes > 1) @ copies)
        return items.tolist()

    def labels(self) -> list[LabelAgreement]:
        votes, pattern = self._patterns
        judges = votes.sum(axis=0)
        grouping = _Grouping(
            np.zeros_like(pattern[self.entered]), 1, self._group[self.entered], pattern[self.entered]
        )
        figures = []
        for given in votes:
            seconded = given * (given - 1) / (judges - 1)
            use = grouping.add_up(np.array([given > 0, given, seconded]))
            spread = use.jackknife(lambda totals: divide(totals[2], totals[1]))
            specific = estimates(spread.value, *share_bounds(spread), spread.size, [_UNUSED_LABEL])[0]
            kappa = FLEISS.estimate(
                grouping.add_up(item_counts(np.array([given, judges - given]))),
                coefficients.ONE_LABEL if specific.n else _UNUSED_LABEL,
            )[0]
            figures.append(LabelAgreement(int(use.totals[1, 0]), specific, kappa))
        return figures

    def annotators(self) -> list[AnnotatorAgreement]:
        votes, item_pattern = self._patterns
        size, annotators = self.label_count, self.ratings.shape[1]
        shared = self.entered[self._item]
        items = self._item[shared]
        cases, pattern = _number(item_pattern[items] * size + self._label[shared])
        own = np.eye(size)[:, cases % size]
        others = votes[:, cases // size] - own
        grouping = _Grouping(self._annotator[shared], annotators, self._group[items], pattern)
        groups = grouping.add_up(pair_counts(own, others / others.sum(axis=0)))
        given = np.bincount(self._annotator * size + self._label, minlength=annotators * size).reshape(
            -1, size
        )
        return list(
            map(AnnotatorAgreement, given.tolist(), OBSERVED.estimate(groups), COHEN.estimate(groups))
        )

    def _summaries(self, subset: Integers, subset_count: int) -> list[Summary]:
        votes, pattern = self._patterns
        grouping = _Grouping(
            subset[self.entered], subset_count, self._group[self.entered], pattern[self.entered]
        )
        groups = grouping.add_up(item_counts(votes))
        items, judgements = groups.totals[[0, 2]].astype(int).tolist()
        return list(
            map(Summary, items, judgements, *(each.estimate(groups) for each in (OBSERVED, FLEISS, ALPHA)))
        )

    @cached_property
    def _patterns(self) -> tuple[Floats, Integers]:
        """The distinct counts of votes, as labels × patterns, and the pattern of each item that entered."""
        shared = self.entered[self._item]
        pattern = np.zeros(len(self.ratings), np.int64)
        for label in range(self.label_count):
            given = np.bincount(self._item[shared & (self._label == label)], minlength=len(pattern))
            pattern = _number(pattern * (self.ratings.shape[1] + 1) + given)[1]
        distinct, pattern[self.entered] = _number(pattern[self.entered])
        examples = np.zeros(len(distinct), np.int64)
        examples[pattern[self.entered]] = np.flatnonzero(self.entered)
        rows = self.ratings[examples]
        return np.array([(rows == label).sum(axis=1) for label in range(self.label_count)], float), pattern

    def _pairs_after(self, first: int) -> list[PairAgreement]:
        """One annotator at a time, so that memory grows with the judgements and not with their pairs."""
        judged = self._item[self._annotator == first]
        rows, later = np.nonzero(self.ratings[judged, first + 1 :] != MISSING)
        items, second, size = judged[rows], later + first + 1, self.label_count
        seconds, pair = _number(second)
        cell = self.ratings[items, first].astype(np.int64) * size + self.ratings[items, second]
        cells, pattern = _number(cell)
        counts = pair_counts(np.eye(size)[:, cells // size], np.eye(size)[:, cells % size])
        groups = _Grouping(pair, len(seconds), self._group[items], pattern).add_up(counts)
        confusions = np.bincount(pair * size**2 + cell, minlength=len(seconds) * size**2)
        figures = (
            OBSERVED.estimate(groups),
            COHEN.estimate(groups),
            confusions.reshape(-1, size, size).tolist(),
        )
        return list(map(PairAgreement, repeat(first), seconds.tolist(), *figures))


class _Grouping:
    """Adds up the counts of items' patterns into the units that the jackknife leaves out."""

    def __init__(self, subset: Integers, subset_count: int, group: Integers, pattern: Integers) -> None:
        some_group = np.zeros(subset_count, np.int64)
        some_group[subset] = group
        spans_groups = np.bincount(subset, group != some_group[subset], subset_count) > 0
        # Within one group each item is a unit, and items of one pattern are copies of each other.
        part = np.where(spans_groups[subset], group, pattern)
        width = int(part.max(initial=0)) + 1
        units, self.unit = _number(subset * width + part)
        self.subset, self.subset_count, self.pattern = units // width, subset_count, pattern
        self.copies = np.where(spans_groups[self.subset], 1.0, np.bincount(self.unit))

    def add_up(self, pattern_counts: Floats) -> GroupCounts:
        sums = np.array([np.bincount(self.unit, row[self.pattern]) for row in pattern_counts])
        return GroupCounts(sums / self.copies, self.subset, self.subset_count, self.copies)


def _number(values: ArrayLike) -> tuple[NDArray[Any], Integers]:
    """The distinct values in order, and each value's position among them."""
    array = np.asarray(values)
    if array.dtype.kind == "i" and array.min(initial=0) >= 0 and array.max(initial=0) <= 8 * len(array):
        present = np.bincount(array) > 0  # Several times faster than sorting.
        return np.flatnonzero(present), (present.cumsum() - 1)[array]
    return np.unique(array, return_inverse=True)
