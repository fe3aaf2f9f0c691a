from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from lexapp.metrics.agreement import MISSING, Agreement

SEEDS = range(15)


def random_ratings(seed, gaps=0.0):
    random = np.random.default_rng(seed)
    items, annotators, labels = random.integers([30, 3, 3], [90, 6, 6])
    guesses = random.integers(labels, size=(items, annotators))
    ratings = np.where(random.random(guesses.shape) < 0.5, guesses[:, :1], guesses)
    return np.where(random.random(ratings.shape) < gaps, MISSING, ratings), random.integers(8, size=items)


@pytest.mark.parametrize("seed", SEEDS)
def test_pairs_match_scikit_learn(seed):
    ratings, groups = random_ratings(seed, gaps=0.2)
    agreement = Agreement(ratings, groups)
    assert len(agreement.pairs) == ratings.shape[1] * (ratings.shape[1] - 1) // 2
    for pair in agreement.pairs:
        both = ratings[:, [pair.first, pair.second]]
        first, second = both[(both != MISSING).all(axis=1)].T
        assert pair.cohen_kappa.value == pytest.approx(cohen_kappa_score(first, second))
        assert (pair.observed.value, pair.observed.n) == (pytest.approx(np.mean(first == second)), len(first))
        assert pair.confusion == confusion_matrix(first, second, labels=range(agreement.label_count)).tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_fleiss_matches_statsmodels_overall_and_for_each_label(seed):
    ratings, groups = random_ratings(seed)
    agreement = Agreement(ratings, groups)
    assert agreement.overall().fleiss_kappa.value == pytest.approx(fleiss_kappa(aggregate_raters(ratings)[0]))
    for label, figures in enumerate(agreement.labels()):
        assert figures.kappa.value == pytest.approx(fleiss_kappa(aggregate_raters(ratings == label)[0]))
    collapsed = agreement.collapsed([0] + [1] * (agreement.label_count - 1))
    assert collapsed.overall().fleiss_kappa == agreement.labels()[0].kappa


@pytest.mark.parametrize("seed", SEEDS)
def test_no_figure_depends_on_any_order(seed):
    ratings, groups = random_ratings(seed, gaps=0.3)
    random = np.random.default_rng(seed)
    items, people, labels = (random.permutation(size) for size in (*ratings.shape, ratings.max() + 1))
    one = Agreement(ratings, groups)
    other = Agreement(
        np.append(labels, MISSING)[ratings[items][:, people]], [f"g{-g}" for g in groups[items]]
    )
    assert one.overall() == other.overall()
    assert Agreement(ratings).overall() == Agreement(other.ratings).overall()
    assert one.labels() == [other.labels()[label] for label in labels]
    assert [one.annotators()[person].kappa for person in people] == [
        each.kappa for each in other.annotators()
    ]
    assert {pair.cohen_kappa for pair in one.pairs} == {pair.cohen_kappa for pair in other.pairs}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_subset_gives_what_it_would_alone(seed):
    ratings, groups = random_ratings(seed, gaps=0.4)
    for subsets in (groups, groups % 3, np.arange(len(groups)) % 4):
        for name, summary in Agreement(ratings, groups).by(subsets).items():
            assert summary == Agreement(ratings[subsets == name], groups[subsets == name]).overall()


def test_one_of_two_annotators_agrees_with_the_others_as_the_pair_does():
    agreement = Agreement(random_ratings(0, gaps=0.2)[0][:, :2])
    assert [each.kappa for each in agreement.annotators()] == [agreement.cohen_kappa()] * 2


def test_small_table_counted_by_hand():
    agreement = Agreement([[0, 0, 1], [1, 1, MISSING], [0, MISSING, MISSING], [MISSING] * 3], label_count=3)
    assert agreement.entered.tolist() == [True, True, False, False]
    assert agreement.confusion() == [[1, 2, 0], [2, 1, 0], [0, 0, 0]]
    assert [label.specific.value for label in agreement.labels()] == [0.5, pytest.approx(2 / 3), None]
    assert agreement.annotators()[0].label_shares == pytest.approx([2 / 3, 1 / 3, 0])
    assert [each.observed.value for each in agreement.annotators()] == [0.75, 0.75, 0]


@pytest.mark.parametrize(
    ("ratings", "reason"),
    [
        ([[0, MISSING], [MISSING, 1]], "no item was judged by two"),
        (np.zeros((0, 0)), "no item was judged by two"),
        ([[1, 1], [1, 1], [0, MISSING]], "only one label"),
    ],
)
def test_undefined_figures_say_why(ratings, reason):
    agreement = Agreement(ratings)
    summary = agreement.overall()
    for figure in (summary.fleiss_kappa, summary.krippendorff_alpha, agreement.cohen_kappa()):
        assert figure.value is figure.low is None
        assert reason in figure.reason


def test_perfect_agreement_keeps_an_interval_that_narrows_with_more_items():
    few, many = (Agreement([[0, 0], [1, 1]] * repeats).cohen_kappa() for repeats in (10, 100))
    assert few.low < 0.75 < many.low < 0.99
    assert replace(few, low=None) == replace(many, low=None, n=20)
    assert few.value == few.high == 1
