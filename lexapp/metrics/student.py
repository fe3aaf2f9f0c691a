"""Student's t."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit  # scipy.stats takes longer to import than a command takes to run.


def critical_t(freedom: NDArray[np.float64]) -> NDArray[np.float64]:
    """The two-sided 5% point, for one degree of freedom or more."""
    return stdtrit(np.maximum(freedom, 1), 0.975)


def two_sided_p(t: float, freedom: float) -> float:
    return float(2 * stdtr(max(freedom, 1), -abs(t)))
