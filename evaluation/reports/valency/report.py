"""The three evaluations of Gardent (2009), from a project's own data."""

from collections.abc import Callable
from functools import cached_property

from evaluation.reports import papers
from evaluation.reports.exhibits import Absent, Exhibit
from evaluation.reports.report import COMPARE, METHODS, Report, Section, identity, remembered
from evaluation.reports.valency import scores
from evaluation.reports.valency.amended import Amendment
from evaluation.reports.valency.assessment import BASELINE, ValencyAssessment
from evaluation.reports.valency.side_by_side import SideBySide
from lexapp.projects.models import Resource, ResourceType, Run

_NO_AMENDMENT = Absent(
    "The run against DV and DV+",
    "DV+ is a reference, such as Dicovalence, mended by annotators on a sample of verbs. Start a campaign on "
    "the 3×3 cells with this reference, and release its gold standard.",
)


class ValencyReport(Report[ValencyAssessment]):
    sections = (
        Section(
            "scores",
            "Scores",
            "Gardent’s first evaluation: the run against one reference, on the verbs that both have.",
            ("scores", "paper-scores", "curve", "thresholds"),
        ),
        Section(
            "lexicons",
            "Side by side",
            "Gardent’s second evaluation. Where even a hand-checked lexicon has a low precision, the reference "
            "lacks entries.",
            ("lexicons", "paper-lexicons", "common-verbs", "overlap", "lexicons-curve"),
        ),
        Section(
            "amended",
            "DV and DV+",
            "Gardent’s third evaluation: the reference (DV), and the same verbs after annotators mended it (DV+).",
            ("amended", "paper-amended", "cells", "amended-curves"),
        ),
        COMPARE,
        METHODS,
    )
    baseline = BASELINE
    slow = ("curve", "thresholds", "common-verbs", "overlap", "lexicons-curve")

    def assess(self, run: Run, against: Resource) -> ValencyAssessment:
        return remembered(ValencyAssessment(run, against, identity(run, against)))

    def builders(self) -> dict[str, Callable[[], Exhibit]]:
        return {
            "scores": lambda: scores.scores(self.assessment),
            "paper-scores": lambda: papers.EASYLEX,
            "curve": lambda: scores.curve(self.assessment),
            "thresholds": lambda: scores.thresholds(self.assessment),
            "lexicons": lambda: self._side_by_side.own_verbs(),
            "paper-lexicons": lambda: papers.LEXICONS,
            "common-verbs": lambda: self._side_by_side.on_common_verbs,
            "overlap": lambda: self._side_by_side.overlap(),
            "lexicons-curve": lambda: self._side_by_side.curve(),
            "amended": lambda: self._amended(Amendment.scores),
            "paper-amended": lambda: papers.DV_PLUS,
            "cells": lambda: self._amended(Amendment.cells),
            "amended-curves": lambda: self._amended(Amendment.curves),
        }

    @cached_property
    def _side_by_side(self) -> SideBySide:
        return SideBySide(self.assessment, self.references)

    def _amended(self, build: Callable[[Amendment], Exhibit]) -> Exhibit:
        """From the chosen gold standard, or else from the newest that amends the chosen reference."""
        for resource in [self.against, *reversed(self.lexicons)]:
            original = resource.gold_standard.reference if resource.type == ResourceType.GOLD else None
            if original and self.against in (resource, original):
                return build(Amendment(self.assess(self.run, original), self.assess(self.run, resource)))
        return _NO_AMENDMENT
