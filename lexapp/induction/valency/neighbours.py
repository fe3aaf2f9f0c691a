"""Smoothing: a verb borrows the frames of verbs that behave, combine and are spelt like it."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import StandardScaler

from lexapp.induction.valency.features import Evidence

_WIDTH, _RIDGE = 0.15, 0.65
_SPELLING_WEIGHT, _ARGUMENT_WEIGHT, _CONTEXT_WEIGHT = 0.2, 0.3, 0.2


def similarities(evidence: Evidence, others: np.ndarray) -> np.ndarray:
    """A kernel, with a row for every verb and a column for each of the others."""
    behaviour = StandardScaler().fit_transform(np.sqrt(evidence.behaviour))
    spelling = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 7)).fit_transform(evidence.verbs)
    arguments, contexts = map(TfidfTransformer(sublinear_tf=True).fit_transform, evidence.company)
    kernel = rbf_kernel(behaviour, behaviour[others], gamma=_WIDTH / behaviour.shape[1])
    for weight, vectors in (
        (_SPELLING_WEIGHT, spelling),
        (_ARGUMENT_WEIGHT, arguments),
        (_CONTEXT_WEIGHT, contexts),
    ):
        kernel += weight * csr_array(vectors @ vectors[others].T).toarray()
    return kernel


class Neighbours:
    """Kernel ridge regression. The kernel's columns are the verbs in its rows `known`."""

    def __init__(self, kernel: np.ndarray, known: np.ndarray) -> None:
        self._kernel, self._known = kernel, known
        self._inverse = np.linalg.inv(kernel[known] + _RIDGE * np.eye(len(known)))

    def borrow(self, listed: np.ndarray, priors: np.ndarray) -> np.ndarray:
        """From a row of frames for every verb. A known verb gets what the others predict without it."""
        labels = listed[self._known]
        weights = self._inverse @ (labels - priors)
        predicted = self._kernel @ weights + priors
        predicted[self._known] = labels - weights / np.diag(self._inverse)[:, None]
        # The verb's own row cancels out above, but for the last bits.
        return predicted.round(6)
