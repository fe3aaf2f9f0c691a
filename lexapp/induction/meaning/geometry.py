"""Groups of vectors, and a metric that suits them."""

from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

_SHRINKAGE = 0.5


def means(rows: np.ndarray | sparse.csr_array, groups: np.ndarray, count: int) -> Any:
    """A row for each group; zeros for one without members."""
    weights = (1 / np.bincount(groups)[groups]).astype(np.float32)
    return sparse.csr_array((weights, (groups, np.arange(len(groups)))), (count, len(groups))) @ rows


def normal(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def whitened(vectors: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Their centre; a matrix that shrinks the directions in which a group's members differ; and them under both."""
    centre = vectors.mean(axis=0)
    with threadpool_limits(1):
        within = vectors - means(vectors, groups, groups.max() + 1)[groups]
        variances, directions = np.linalg.eigh((within.T @ within).astype(float))
        whitening = (directions / np.sqrt(variances + (_SHRINKAGE * variances.mean() or 1))).astype(
            np.float32
        )
        return centre, whitening, normal((vectors - centre) @ whitening)
