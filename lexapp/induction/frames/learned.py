"""A ranking learned from a gold standard. No frame is ever scored by a model that saw its labels."""

from collections.abc import Mapping

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lexapp.corpus.arrays import group_max, group_sum, share
from lexapp.errors import InputError
from lexapp.files.store import array, numbers
from lexapp.induction.frames.candidates import RANKING, candidate_counts, with_columns
from lexapp.induction.frames.filters import frame_probability
from lexapp.induction.frames.score import SCORE_PARTS
from lexapp.induction.result import Induction
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.parts_of_speech import CONTENT

MINIMUM_FRAMES = 5
_FOLDS = 10


def reranked(induction: Induction, labels: Mapping[Entry, bool], seed: int = 0) -> Induction:
    """The same candidates under the learned score. Those more likely correct than not are kept."""
    scores = learned_scores(induction, labels, seed)
    candidates = with_columns(induction.candidates, score=scores, kept=scores >= 0.5).sort_by(RANKING)
    summary = induction.summary | {
        "counts": induction.summary["counts"] | candidate_counts(candidates),
        "learned": {"seed": seed, "judgements": len(labels)},
    }
    return Induction(candidates, induction.hits, summary)


def learned_scores(induction: Induction, labels: Mapping[Entry, bool], seed: int = 0) -> np.ndarray:
    """For every candidate, the probability that it is correct.

    The judged frames are dealt into folds, and each fold is scored by a model fitted to the others.
    Frames without judgements are scored by a model fitted to all.
    """
    verdicts = np.array([labels.get(entry, -1) for entry in induction.entries()], np.int8)
    judged = verdicts >= 0
    frames = array(induction.candidates, "frame").dictionary_encode().indices.to_numpy()
    judged_frames = np.unique(frames[judged])
    if len(judged_frames) < MINIMUM_FRAMES:
        raise InputError(
            f"Learning a ranking needs judged candidates of this run in at least {MINIMUM_FRAMES} frames; "
            f"there are some in {len(judged_frames)}."
        )
    fold_of_frame = np.full(frames.max() + 1, _FOLDS)
    fold_of_frame[judged_frames] = np.random.default_rng(seed).permutation(len(judged_frames)) % _FOLDS
    folds = fold_of_frame[frames]
    features = _features(induction, frames)
    scores = np.zeros(len(frames))
    for fold in np.unique(folds):
        training = judged & (folds != fold)
        if len(np.unique(verdicts[training])) < 2:
            raise InputError(
                "Learning a ranking needs correct and spurious candidates, each in several frames."
            )
        model = make_pipeline(StandardScaler(), LogisticRegression(C=0.3, max_iter=1000))
        model.fit(features[training], verdicts[training])
        scores[folds == fold] = model.predict_proba(features[folds == fold])[:, 1]
    return scores


def _features(induction: Induction, frames: np.ndarray) -> np.ndarray:
    table = induction.candidates
    # Not `score`: in a run that was itself reranked, that column has seen the labels.
    word, count, score = (numbers(table, name) for name in ("word", "count", "default_score"))
    pos = numbers(table, "pos")
    shares = [
        score,
        share(score, group_max(word, score)),
        share(score, group_max(frames, score)),
        frame_probability(induction),
        *(numbers(table, part.column) for part in SCORE_PARTS if part.column in table.column_names),
        *(share(numbers(table, name), count) for name in ("count_bd", "count_frd")),
    ]
    sizes = [count, group_sum(word, count), array(table, "supports").value_lengths().to_numpy()]
    entropies = [numbers(table, name) for name in ("entropy", "entropy_mod")]
    return np.column_stack([*np.sqrt(shares), *np.log1p(sizes), *entropies, *(pos == tag for tag in CONTENT)])
