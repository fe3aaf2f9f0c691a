"""The learned filter: how likely is it that a lexicographer gives this verb this frame?"""

import hashlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from lexapp.corpus.shards import cores
from lexapp.induction.valency.features import Evidence
from lexapp.induction.valency.neighbours import Neighbours, similarities
from lexapp.progress import Progress

_FOLDS = 5
# So many of the reference's frames are tried on every verb; the others only where the corpus shows them.
_COMMON_FRAMES = 40
# The commonest frames that a verb borrows tell what kind of verb it is.
_TELLING_FRAMES = 6
_BOOSTING = {"max_iter": 60, "learning_rate": 0.12, "max_leaf_nodes": 20, "max_bins": 63}
_REGULARISATION = {"l2_regularization": 5, "max_features": 0.3, "early_stopping": False}


def probabilities(
    evidence: Evidence, listed: Mapping[str, set[str]], seed: int, progress: Progress
) -> dict[str, dict[str, float]]:
    """For each verb and frame. Nothing that scores a verb has seen its entry."""
    found: dict[str, dict[str, float]] = {verb: {} for verb in evidence.verbs}
    # A thread for each fold. The libraries' own threads would change the last digits, and crawl under load.
    with threadpool_limits(1), ThreadPoolExecutor(cores()) as pool:
        learner = _Learner(evidence, listed, seed)
        for done, scored in enumerate(pool.map(learner.score_fold, range(_FOLDS)), 1):
            for verb, frame, probability in scored:
                found[verb][frame] = probability
            progress("Learning the filter", done / _FOLDS)
    return found


def _fold_of(verb: str, seed: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed} {verb}".encode()).digest()[:8]) % _FOLDS


class _Learner:
    def __init__(self, evidence: Evidence, listed: Mapping[str, set[str]], seed: int) -> None:
        self.verbs, self.seed = evidence.verbs, seed
        self.folds = np.array([_fold_of(verb, seed) for verb in self.verbs])
        self.shared = np.flatnonzero([verb in listed for verb in self.verbs])
        by_verb = [listed.get(verb, set()) for verb in self.verbs]
        self.frames = sorted(set[str]().union(*by_verb, *evidence.seen))
        places = {frame: place for place, frame in enumerate(self.frames)}
        self.is_listed, self.is_seen = np.zeros((2, len(self.verbs), len(self.frames)), bool)
        for row, (frames, seen) in enumerate(zip(by_verb, evidence.seen, strict=True)):
            self.is_listed[row, [places[frame] for frame in frames]] = True
            self.is_seen[row, [places[frame] for frame in seen]] = True
        tried = self.is_seen.copy()
        for fold in range(_FOLDS):
            tried[:, self._common_frames(fold)] = True
        self.rows, self.columns = np.nonzero(tried)
        self.features = evidence.features(self.frames, self.rows, self.columns)
        self.kernel = similarities(evidence, self.shared)
        self.neighbours = Neighbours(self.kernel, self.shared)

    def score_fold(self, fold: int) -> list[tuple[str, str, float]]:
        teaching = self.folds[self.shared] != fold
        teachers, common = self.shared[teaching], self._common_frames(fold)
        wanted = self.is_seen[self.rows, self.columns] | np.isin(self.columns, common)
        training = np.flatnonzero(wanted & np.isin(self.rows, teachers))
        scored = np.flatnonzero(wanted & (self.folds[self.rows] == fold))
        if not (len(scored) and len(training)):
            return []
        labels = self.is_listed[self.rows[training], self.columns[training]]
        priors = self.is_listed[teachers].mean(axis=0)
        borrowed = np.tile(priors, (len(self.verbs), 1))
        # What the classifier is fitted on must not depend on this fold. What it is asked about may.
        inner = Neighbours(self.kernel[:, teaching], teachers).borrow(
            self.is_listed[:, common], priors[common]
        )
        outer = self.neighbours.borrow(self.is_listed[:, common], priors[common])
        borrowed[:, common] = np.where((self.folds == fold)[:, None], outer, inner)

        def described(pairs: np.ndarray) -> np.ndarray:
            rows, columns = self.rows[pairs], self.columns[pairs]
            kinds = borrowed[:, common[:_TELLING_FRAMES]][rows]
            return np.column_stack([priors[columns], borrowed[rows, columns], kinds, self.features[pairs]])

        if labels.all() or not labels.any():
            values = np.full(len(scored), labels.mean())
        else:
            model = HistGradientBoostingClassifier(
                random_state=self.seed % 2**32, **_BOOSTING, **_REGULARISATION
            )
            with threadpool_limits(1, "openmp"):  # OpenMP keeps its limit for each thread apart.
                values = model.fit(described(training), labels).predict_proba(described(scored))[:, 1]
        rows, columns = self.rows[scored], self.columns[scored]
        values = np.where(np.isin(columns, common), (values + borrowed[rows, columns].clip(0, 1)) / 2, values)
        pairs = zip(rows.tolist(), columns.tolist(), values.tolist(), strict=True)
        return [(self.verbs[row], self.frames[column], value) for row, column, value in pairs]

    def _common_frames(self, fold: int) -> np.ndarray:
        spread = self.is_listed[self.folds != fold].sum(axis=0)
        return np.argsort(-spread, kind="stable")[: min(_COMMON_FRAMES, np.count_nonzero(spread))]
