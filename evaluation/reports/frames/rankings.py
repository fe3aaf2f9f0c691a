"""Padó and Lapata's Figure 1: precision and recall along each ranking of the candidates."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evaluation.reports.assessment import DEFAULT
from evaluation.reports.exhibits import Absent, Column, Figure, Point, Row, Series, Table
from evaluation.reports.frames.assessment import COMBINATIONS, FrameAssessment
from evaluation.reports.score_tables import SCORES, points, score_row, score_table, setting_row
from lexapp.files.store import numbers
from lexapp.induction.frames import filters
from lexapp.lexicons.lexicon import Entry
from lexapp.metrics.curve import Curve, precision_recall_curve
from lexapp.scoring.standard import LARGEST_DOUBT

ENTROPY_RANKINGS = ("entropy", "entropy_mod", "bd-pos-entropy", "bd-pos-entropy_mod")
_FOLDS = 5
_BEST = Column("best_f1", "Best F", "The highest F along the ranking. Its threshold is picked on these data.")


@dataclass(frozen=True)
class Ranking:
    id: str
    title: str
    assessment: FrameAssessment
    values: np.ndarray
    """For each candidate in scope; NaN where the token filters remove it."""
    lower_is_better: bool = False

    @cached_property
    def _merit(self) -> dict[Entry, float]:
        """Higher is better. Where candidates share a compared form, the best one counts."""
        merit, keys = self._sign * self.values, self.assessment.in_scope.keys
        order = np.argsort(merit, kind="stable")[: np.count_nonzero(~np.isnan(merit))]
        return dict(zip((keys[place] for place in order.tolist()), merit[order].tolist(), strict=True))

    @property
    def _sign(self) -> int:
        return -1 if self.lower_is_better else 1

    def curve(self, frames: set[str] | None = None) -> Curve:
        """Over the judged candidates, of all frames or of some. Its thresholds are for `passing`."""
        standard = self.assessment.standard if frames is None else self.assessment.standard.within(frames)
        judged = [
            key for key in self._merit if key.frame in standard.groups and key not in standard.undecided
        ]
        correct = [key in standard.accepted for key in judged]
        return precision_recall_curve([self._merit[key] for key in judged], correct, len(standard.accepted))

    def passing(self, threshold: float) -> set[Entry]:
        return {key for key, merit in self._merit.items() if merit >= threshold}

    def cross_validated(self) -> set[Entry]:
        """Each fold of frames is cut at the threshold that gives the best F on the other folds."""
        frames, kept = sorted(self.assessment.standard.groups), set()
        for fold in (set(frames[start::_FOLDS]) for start in range(_FOLDS)):
            if best := self.curve(set(frames) - fold).best:
                kept |= {key for key in self.passing(best.threshold) if key.frame in fold}
        return kept

    def series(self) -> list[Series]:
        found = [
            Point(self._sign * at.threshold, at.kept, at.precision, at.recall) for at in self.curve().points
        ]
        return [Series(self.title, found)] if found else []


def by_score(assessment: FrameAssessment) -> Ranking:
    name = "learned" if assessment.run.method.reranks else "default"
    return Ranking(name, f"{name.title()} score", assessment, numbers(assessment.part.candidates, "score"))


def by_entropy(assessment: FrameAssessment, setting_id: str) -> Ranking:
    *token_filters, entropy = (rule.id for rule in COMBINATIONS[setting_id])
    values = filters.values(assessment.part, entropy, token_filters)
    values = np.where(filters.keep(assessment.part, token_filters), values, np.nan)
    return Ranking(
        setting_id, assessment.settings[setting_id].title, assessment, values, lower_is_better=True
    )


def why_no_curve(assessment: FrameAssessment) -> str:
    standard = assessment.standard
    if assessment.claims.no_recall:
        return f"There is no recall to follow: {assessment.claims.no_recall}. Judge a random sample."
    if not standard.accepted:
        return "No entry in scope is correct, so recall is undefined."
    unjudged, total = len(standard.undecided), len(assessment.in_scope.keys)
    if unjudged > LARGEST_DOUBT * total and not assessment.claims.judged_only:
        return f"{unjudged:,} of the {total:,} candidates in scope are unjudged. Judge them in a follow-up first."
    return ""


def _rankings(assessment: FrameAssessment, parent: FrameAssessment | None) -> list[Ranking]:
    available = [name for name in ENTROPY_RANKINGS if not assessment.settings[name].unavailable]
    scores = [by_score(each) for each in (assessment, parent) if each]
    return [*scores, *(by_entropy(assessment, name) for name in available)]


def curves(assessment: FrameAssessment, parent: FrameAssessment | None) -> Figure | Absent:
    title = "Precision at each level of recall"
    if reason := why_no_curve(assessment):
        return Absent(title, reason)
    default = assessment.settings[DEFAULT]
    series = [each for ranking in _rankings(assessment, parent) for each in ranking.series()]
    standard = assessment.standard
    notes = [
        f"The curves follow {len(set(assessment.in_scope.keys) - standard.undecided):,} scored candidates; "
        f"recall is over {len(standard.accepted):,} correct entries. Their left ends rest on few candidates.",
        "On other data, Padó and Lapata’s Figure 1 reaches a precision of about 0.70 (German) and 0.50 "
        "(French) at a recall of 0.20, with BD POS and entropy.",
        *assessment.fitting,
        *assessment.warnings,
    ]
    kept = points(default.title, [setting_row(assessment, default)])
    return Figure(title, assessment.scope, [*series, *kept], notes)


def thresholds(assessment: FrameAssessment, parent: FrameAssessment | None) -> Table | Absent:
    title = "Each ranking, cut at a threshold chosen on other frames"
    if reason := why_no_curve(assessment):
        return Absent(title, reason)
    if len(assessment.standard.groups) < 2:
        return Absent(
            title, "This needs two frames or more: one to choose the threshold, and one to score it."
        )
    rows = [_threshold_row(ranking) for ranking in _rankings(assessment, parent)]
    rows += [
        setting_row(assessment, setting)
        for setting in map(assessment.settings.__getitem__, ENTROPY_RANKINGS)
        if setting.unavailable
    ]
    note = (
        f"The frames are dealt into up to {_FOLDS} folds, and each fold is cut where F is best on the others. "
        "Best F is the peak of the whole curve: it is picked on these data, so it flatters the ranking."
    )
    return score_table(assessment, title, "Ranking", rows, [*SCORES, _BEST], [note])


def _threshold_row(ranking: Ranking) -> Row:
    tally, best = ranking.assessment.standard.tally(ranking.cross_validated()), ranking.curve().best
    return score_row(ranking.assessment, ranking.id, ranking.title, tally, best_f1=best.f1 if best else None)
