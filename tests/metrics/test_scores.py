import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from benchmarks.interval_coverage import SCENARIOS, coverage
from lexapp.metrics.curve import precision_recall_curve
from lexapp.metrics.scores import Strata, paired_test, score_counts, score_sets
from lexapp.metrics.student import critical_t, two_sided_p


@pytest.mark.parametrize("seed", range(10))
def test_scores_match_scikit_learn_in_any_order(seed):
    predicted, reference = np.random.default_rng(seed).random((2, 200)) < 0.5
    result = score_sets(
        set(np.flatnonzero(predicted)), set(np.flatnonzero(reference)), lambda entry: entry % 9
    )
    scores = result.scores
    expected = metrics.precision_recall_fscore_support(reference, predicted, average="binary")[:3]
    assert (scores.precision.value, scores.recall.value, scores.f1.value) == pytest.approx(expected)
    assert result.misses == set(np.flatnonzero(reference & ~predicted))
    assert score_counts(dict(reversed(scores.by_group.items())) | {"empty": (0, 0, 0)}).f1 == scores.f1


@pytest.mark.parametrize("seed", range(10))
def test_curve_matches_scikit_learn_and_keeps_ties_together(seed):
    random = np.random.default_rng(seed)
    scores, correct = random.integers(12, size=80), random.random(80) < 0.4
    precision, recall, thresholds = metrics.precision_recall_curve(correct, scores)
    points = precision_recall_curve(scores, correct).points
    assert np.allclose(
        [(point.precision, point.recall, point.threshold) for point in reversed(points)],
        np.column_stack([precision[:-1], recall[:-1], thresholds]),
    )


def test_curve_can_run_upwards_against_a_larger_reference():
    curve = precision_recall_curve(
        [0.1, 0.2, 0.9, np.nan], [1, 1, 0, 1], reference_size=4, lower_is_better=True
    )
    assert curve.best == (0.2, 2, 2, 1, 0.5, pytest.approx(2 / 3))
    assert curve.points[-1].kept == 3
    assert precision_recall_curve([1], [False]).best is None


def test_nothing_predicted_leaves_precision_undefined():
    scores = score_counts({"a": (0, 0, 3), "b": (0, 0, 1)})
    assert (scores.precision.value, scores.precision.reason) == (None, "no entry was predicted")
    assert scores.recall.value == scores.f1.value == 0 < scores.recall.high


def test_one_group_gives_a_value_but_no_interval():
    share = score_counts({"a": (3, 1, 0)}).precision
    assert (share.value, share.low, share.n) == (0.75, None, 4)
    assert "too few" in share.reason


def test_all_right_keeps_an_interval():
    precision = score_counts(dict.fromkeys(range(15), (10, 0, 0))).precision
    assert 0.9 < precision.low < 0.98 < precision.high == 1


def test_strata_weigh_by_population():
    counts = {"a": (1, 0, 0), "b": (1, 0, 0), "c": (0, 1, 0)}
    cells = {"a": "rare", "b": "rare", "c": "common", "without counts": "common"}
    assert score_counts(counts, Strata(cells, {"rare": 90, "common": 20})).precision.value == 0.9
    unsampled = score_counts(counts, Strata(cells, {"rare": 90, "common": 20, "middling": 5})).precision
    assert unsampled.value is None


def test_paired_test_sees_a_steady_gain_that_the_separate_intervals_hide():
    worse = {group: (5 + 3 * group, 45 - 3 * group, 5) for group in range(15)}
    better = {group: (found + 2, spurious - 2, 3) for group, (found, spurious, _) in worse.items()}
    assert score_counts(better).f1.low < score_counts(worse).f1.value
    gain = paired_test(better, worse).f1
    assert 0 < gain.estimate.low < gain.estimate.value
    assert gain.p < 0.001
    assert paired_test(worse, worse).f1.p == 1


@pytest.mark.parametrize("freedom", [1, 1.5, 2, 3.7, 14, 89, 2000])
def test_students_t_matches_scipy(freedom):
    assert critical_t(np.array(freedom)) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-3)
    assert two_sided_p(2.5, freedom) == pytest.approx(2 * stats.t.sf(2.5, freedom), rel=1e-2)


def test_intervals_cover_about_95_percent_with_15_unequal_groups():
    for name, share in coverage(SCENARIOS["15 unequal groups"], samples=400).items():
        assert 0.92 <= share <= 0.985, name
