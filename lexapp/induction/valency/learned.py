"""The learned filter: how likely is it that a lexicographer gives this verb this frame?"""

import hashlib
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from lexapp.corpus.shards import cores
from lexapp.induction.valency.features import Evidence
from lexapp.progress import Progress

FOLDS = 5
_COMMON_FRAMES = 40
"""So many of the reference's frames are tried on every verb; the others only where the corpus shows them."""
PARAMS = dict(
    max_iter=120, learning_rate=0.08, max_leaf_nodes=31, l2_regularization=5, max_features=0.3, max_bins=63
)


def fold_of(verb: str, seed: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed} {verb}".encode()).digest()[:8]) % FOLDS


def probabilities(
    evidence: Evidence, listed: Mapping[str, set[str]], seed: int, progress: Progress
) -> dict[str, dict[str, float]]:
    """For each verb and frame. Nothing that is fitted for a fold has seen the entries of its verbs."""
    folds = np.array([fold_of(verb, seed) for verb in evidence.verbs])
    is_listed = np.array([verb in listed for verb in evidence.verbs])
    spreads = [
        Counter(
            frame
            for verb, other in zip(evidence.verbs, folds, strict=True)
            if other != fold
            for frame in listed.get(verb, ())
        )
        for fold in range(FOLDS)
    ]
    common = [
        set(sorted(spread, key=lambda frame: (-spread[frame], frame))[:_COMMON_FRAMES]) for spread in spreads
    ]
    tried = set[str]().union(*common)
    frames = sorted(tried.union(*evidence.seen))
    places = {frame: place for place, frame in enumerate(frames)}
    pairs = [
        (row, places[frame], frame in seen, frame in listed.get(verb, ()))
        for row, (verb, seen) in enumerate(zip(evidence.verbs, evidence.seen, strict=True))
        for frame in sorted(tried.union(seen))
    ]
    rows, columns, is_seen, is_right = np.array(pairs).T
    features = evidence.features(frames, rows, columns)

    def score_fold(fold: int) -> tuple[np.ndarray, np.ndarray]:
        wanted = (is_seen == 1) | np.isin(columns, [places[frame] for frame in common[fold]])
        training = np.flatnonzero(wanted & is_listed[rows] & (folds[rows] != fold))
        scored = np.flatnonzero(wanted & (folds[rows] == fold))
        priors = np.array([spreads[fold][frame] for frame in frames], np.float32)[columns]
        known, unknown = (
            np.column_stack([priors[chosen], features[chosen]]) for chosen in (training, scored)
        )
        return scored, _predict(known, is_right[training], unknown, seed)

    found: dict[str, dict[str, float]] = {verb: {} for verb in evidence.verbs}
    with ThreadPoolExecutor(cores()) as pool:
        for done, (scored, values) in enumerate(pool.map(score_fold, range(FOLDS)), 1):
            for row, column, value in zip(
                rows[scored].tolist(), columns[scored].tolist(), values.tolist(), strict=True
            ):
                found[evidence.verbs[row]][frames[column]] = value
            progress("Learning the filter", done / FOLDS)
    return found


def _predict(known: np.ndarray, labels: np.ndarray, unknown: np.ndarray, seed: int) -> np.ndarray:
    if not len(unknown) or len(set(labels)) < 2:
        return np.full(len(unknown), labels.mean() if len(labels) else 0.0)
    model = HistGradientBoostingClassifier(early_stopping=False, random_state=seed % 2**32, **PARAMS)
    # A thread for each fold: OpenMP's own threads spin, and crawl when the machine is busy.
    with threadpool_limits(1, "openmp"):
        return model.fit(known, labels).predict_proba(unknown)[:, 1]
