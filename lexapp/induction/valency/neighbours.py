"""Smoothing: a verb borrows the frames of verbs that behave, combine and are spelt like it."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import scale

from lexapp.induction.valency.features import Evidence

_WIDTH, _SPELLING_WEIGHT, _ARGUMENT_WEIGHT, _RIDGE = 0.15, 0.2, 0.35, 0.6


def similarities(evidence: Evidence, others: np.ndarray) -> np.ndarray:
    """A kernel, with a row for every verb and a column for each of the others."""
    behaviour = scale(np.sqrt(evidence.behaviour))
    spelling = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 7)).fit_transform(evidence.verbs)
    arguments = TfidfTransformer(sublinear_tf=True).fit_transform(evidence.arguments)
    kernel = rbf_kernel(behaviour, behaviour[others], gamma=_WIDTH / behaviour.shape[1])
    for weight, vectors in ((_SPELLING_WEIGHT, spelling), (_ARGUMENT_WEIGHT, arguments)):
        kernel += weight * csr_array(vectors @ vectors[others].T).toarray()
    return kernel


def borrowed_frames(kernel: np.ndarray, known: np.ndarray, listed: np.ndarray) -> np.ndarray:
    """Kernel ridge regression from the frames that are `listed` for the verbs in the rows `known`.

    Each of those gets what the others predict for it, so that a model can learn how far to trust this.
    """
    mean = listed.mean(axis=0)
    inverse = np.linalg.inv(kernel[known] + _RIDGE * np.eye(len(known)))
    weights = inverse @ (listed - mean)
    predicted = kernel @ weights + mean
    predicted[known] = listed - weights / np.diag(inverse)[:, None]
    return predicted
