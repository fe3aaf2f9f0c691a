"""Published examples of agreement, with their figures as exact fractions."""

from fractions import Fraction

import numpy as np
import pytest

from lexapp.metrics.agreement import MISSING, Agreement


def confusion(table):
    return [cell for cell, count in np.ndenumerate(table) for _ in range(count)]


def votes(table):
    return [np.repeat(range(len(counts)), counts) for counts in table]


def rows(text):
    """A word an item, and a digit an annotator."""
    return [[MISSING if label == "." else int(label) for label in item] for item in text.split()]


EXAMPLES = {
    "Cohen 1960": (
        confusion([[88, 14, 18], [10, 40, 10], [2, 6, 12]]),
        {"observed": "7/10", "expected": "41/100", "cohen": "29/59", "scott_pi": "19/39", "alpha": "127/260"},
    ),
    "Cohen 1960, below chance": (
        confusion([[25, 12, 3], [13, 2, 15], [12, 16, 2]]),
        {
            "observed": "29/100",
            "expected": "7/20",
            "cohen": "-6/65",
            "scott_pi": "-13/129",
            "alpha": "-1229/12900",
        },
    ),
    "Artstein and Poesio 2008, two labels": (
        confusion([[20, 10], [20, 50]]),
        {"observed": "7/10", "expected": "27/50", "cohen": "8/23", "scott_pi": "31/91", "alpha": "313/910"},
    ),
    "Artstein and Poesio 2008, three labels": (
        confusion([[46, 0, 0], [6, 32, 6], [0, 0, 10]]),
        {
            "observed": "22/25",
            "expected": "99/250",
            "cohen": "121/151",
            "scott_pi": "2393/2993",
            "alpha": "2396/2993",
        },
    ),
    "SAS manual": (
        confusion([[0, 4, 1], [0, 8, 0], [0, 1, 5]]),
        {
            "observed": "13/19",
            "expected": "140/361",
            "cohen": "107/221",
            "scott_pi": "63/139",
            "alpha": "65/139",
        },
    ),
    "Fleiss 1971": (
        rows(
            "444444 222555 233335 555555 222444 113333 333355 113334 114444 555555 144444 124444 222333 "
            "144444 224445 333335 111455 111112 224444 133555 555555 244444 224555 114444 144445 222224 "
            "111155 224444 133333 555555"
        ),
        {"observed": "5/9", "expected": "3563/16200", "fleiss": "5437/12637", "alpha": "5477/12637"},
    ),
    "Wikipedia on Fleiss’ kappa": (
        votes(
            [
                [0, 0, 0, 0, 14],
                [0, 2, 6, 4, 2],
                [0, 0, 3, 5, 6],
                [0, 3, 9, 2, 0],
                [2, 2, 8, 1, 1],
                [7, 7, 0, 0, 0],
                [3, 2, 6, 3, 0],
                [2, 5, 3, 2, 2],
                [6, 5, 2, 1, 0],
                [0, 2, 2, 3, 7],
            ]
        ),
        {"fleiss": "4211/20059"},
    ),
    "Krippendorff 2011, with gaps": (
        rows("11.1 2232 3333 3333 2222 1234 4444 1121 2222 .555 ..11 ..3."),
        {"alpha": "113/152"},
    ),
    "Full agreement, with gaps": (rows("11. 111 2.2"), {"alpha": "1"}),
    "One dissent": (rows("33333 3333. 33.33 33.33 33313"), {"alpha": "0"}),
}


@pytest.mark.parametrize(("ratings", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_it_is_reproduced(ratings, expected):
    agreement = Agreement(ratings)
    summary = agreement.overall()
    figures = {
        "observed": summary.observed.value,
        "cohen": agreement.cohen_kappa().value,
        "scott_pi": summary.fleiss_kappa.value,
        "fleiss": summary.fleiss_kappa.value,
        "alpha": summary.krippendorff_alpha.value,
    }
    if "expected" in expected:
        kappa = figures["cohen" if "cohen" in expected else "fleiss"]
        figures["expected"] = (figures["observed"] - kappa) / (1 - kappa)
    for name, fraction in expected.items():
        assert figures[name] == pytest.approx(float(Fraction(fraction)), abs=1e-9), name
