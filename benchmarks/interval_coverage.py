"""How often the 95% intervals hold the true value, on simulated groups of unequal size and difficulty."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from lexapp.metrics.agreement import Agreement
from lexapp.metrics.estimate import Estimate
from lexapp.metrics.scores import Strata, paired_test, score_counts

POPULATION_GROUPS = 20_000
STRATUM_SIZES = {0: 100, 1: 300, 2: 1000}


@dataclass(frozen=True)
class Scenario:
    groups: int
    median_size: int = 30
    size_spread: float = 1.0
    """The standard deviation of log size. At 1, the largest of 15 groups is about 30 times the smallest."""
    correlation: float = 0.1
    """Between the errors of two items in a group."""
    error_rate: float = 0.25
    size_effect: float = 0.0
    """How much the log odds of an error rise with log size."""
    annotators: int = 2
    label_shares: tuple[float, ...] = (0.5, 0.3, 0.2)


SCENARIOS = {
    "15 equal groups": Scenario(15, size_spread=0),
    "15 unequal groups": Scenario(15),
    "15 very unequal groups": Scenario(15, size_spread=1.5),
    "15 groups, large ones harder": Scenario(15, size_effect=0.4),
    "15 groups, strong correlation": Scenario(15, correlation=0.3),
    "15 groups, no correlation": Scenario(15, correlation=0.0001),
    "15 groups, 2% errors": Scenario(15, error_rate=0.02, correlation=0.05),
    "15 groups, 5 annotators": Scenario(15, annotators=5),
    "90 small groups": Scenario(90, median_size=6, size_spread=0.7),
    "50 single items": Scenario(50, median_size=1, size_spread=0),
    "200 single items, a rare label": Scenario(200, 1, 0, label_shares=(0.92, 0.08)),
    "200 single items, 10 annotators": Scenario(200, 1, 0, annotators=10),
}


def draw_groups(scenario: Scenario, count: int, random: Generator) -> tuple[NDArray, NDArray]:
    """Each group's size and error rate."""
    log_size = scenario.size_spread * random.normal(size=count)
    sizes = np.maximum(np.rint(scenario.median_size * np.exp(log_size)), 1).astype(int)
    odds = scenario.error_rate / (1 - scenario.error_rate) * np.exp(scenario.size_effect * log_size)
    mean, concentration = odds / (1 + odds), 1 / scenario.correlation - 1
    return sizes, random.beta(mean * concentration, (1 - mean) * concentration)


def score_figures(scenario: Scenario, count: int, random: Generator) -> dict[str, Estimate]:
    sizes, errors = draw_groups(scenario, count, random)
    wrong = random.binomial(sizes, errors)
    spurious = random.binomial(wrong, random.beta(6, 4, count))
    counts = np.column_stack([sizes - wrong, spurious, wrong - spurious])
    # A filter that drops some false positives and a few true ones, unevenly from group to group.
    lost, dropped = (
        random.binomial(counts[:, k], random.beta(a, b, count)) for k, a, b in [(0, 2, 18), (1, 4, 4)]
    )
    filtered = counts + np.column_stack([-lost, -dropped, lost])
    by_group, other = dict(enumerate(counts.tolist())), dict(enumerate(filtered.tolist()))
    scores = score_counts(by_group)
    # The first stratum is the smallest, and its lexicon misses more.
    uneven = {group: (tp, fp, fn * 3 if group % 3 == 0 else fn) for group, (tp, fp, fn) in by_group.items()}
    return {
        "precision": scores.precision,
        "recall": scores.recall,
        "F": scores.f1,
        "weighted F": score_counts(uneven, Strata({group: group % 3 for group in uneven}, STRATUM_SIZES)).f1,
        "difference in F": paired_test(by_group, other).f1.estimate,
    }


def agreement_figures(scenario: Scenario, count: int, random: Generator) -> dict[str, Estimate]:
    """An annotator gives the true label or, at the group's error rate, guesses."""
    sizes, errors = draw_groups(scenario, count, random)
    group = np.repeat(np.arange(count), sizes)
    shape = len(group), 1 + scenario.annotators
    labels = random.choice(len(scenario.label_shares), shape, p=scenario.label_shares)
    guessed = random.random(shape)[:, 1:] < errors[group, None]
    ratings = np.where(guessed, labels[:, 1:], labels[:, :1])
    summary = Agreement(ratings, group).overall()
    return {
        "observed": summary.observed,
        "Cohen": Agreement(ratings[:, :2], group).cohen_kappa(),
        "Fleiss": summary.fleiss_kappa,
        "alpha": summary.krippendorff_alpha,
    }


def coverage(scenario: Scenario, samples: int, seed: int = 0) -> dict[str, float]:
    """The true value is that of one very large sample. An undefined figure or interval counts as a miss."""
    random = np.random.default_rng(seed)
    population = POPULATION_GROUPS * (1 if scenario.median_size > 1 else 10)
    hits: dict[str, int] = defaultdict(int)
    for figures in (score_figures, agreement_figures):
        truth = figures(scenario, population, random)
        for _ in range(samples):
            for name, estimate in figures(scenario, scenario.groups, random).items():
                hits[name] += estimate.low is not None and estimate.low <= truth[name].value <= estimate.high
    return {name: count / samples for name, count in hits.items()}


def markdown(results: dict[str, dict[str, float]]) -> Iterator[str]:
    names = list(next(iter(results.values())))
    yield f"| Sample | {' | '.join(names)} |"
    yield "|---" * (len(names) + 1) + "|"
    for title, shares in results.items():
        yield f"| {title} | {' | '.join(f'{100 * share:.1f}' for share in shares.values())} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    results = {
        title: coverage(scenario, arguments.samples, arguments.seed) for title, scenario in SCENARIOS.items()
    }
    print(json.dumps(results, indent=2) if arguments.json else "\n".join(markdown(results)))


if __name__ == "__main__":
    main()
