"""Student's t by integrating its density, since SciPy takes longer to import than a command takes to run."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

_ANGLES = np.linspace(0, np.pi / 2, 4001)


def critical_t(freedom: NDArray[np.float64]) -> NDArray[np.float64]:
    """The two-sided 5% point, for one degree of freedom or more."""
    return np.exp(np.interp(1 / np.maximum(freedom, 1), *_log_critical_by_inverse_freedom()))


def two_sided_p(t: float, freedom: float) -> float:
    freedom = min(max(freedom, 1), 5000)
    return float(np.interp(np.arctan(abs(t) / np.sqrt(freedom)), _ANGLES, _tails(freedom)))


def _tails(freedom: float) -> NDArray[np.float64]:
    """With t = √ν tan θ, the density of θ is proportional to cos θ to the power of ν − 1."""
    density = np.cos((_ANGLES[1:] + _ANGLES[:-1]) / 2) ** (freedom - 1)
    return np.append(np.cumsum(density[::-1])[::-1], 0) / density.sum()


@cache
def _log_critical_by_inverse_freedom() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    inverse = np.linspace(0.001, 1, 25)
    angles = [np.interp(-0.05, -_tails(freedom), _ANGLES) for freedom in 1 / inverse]
    return inverse, np.log(np.tan(angles) / np.sqrt(inverse))
