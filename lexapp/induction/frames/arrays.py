"""Runs of rows in flat arrays, which is how the pipeline avoids a Python object a token."""

import numpy as np

from lexapp.corpus.text import offsets


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`range(start, start + size)` for each run, end to end."""
    bounds = offsets(sizes)
    return np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """The first row of each run of equal values."""
    return np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]])[: len(ordered)])


def group_sum(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the sum over its group."""
    return np.bincount(groups, values)[groups]


def group_max(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the greatest value in its group. Values are not negative."""
    greatest = np.zeros(groups.max(initial=0) + 1, values.dtype)
    np.maximum.at(greatest, groups, values)
    return greatest[groups]


def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """0 where the whole is 0."""
    return np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 0)
