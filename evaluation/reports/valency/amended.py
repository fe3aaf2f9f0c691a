"""Gardent's third evaluation: a reference (DV) beside its amended form (DV+), on the same verbs."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from evaluation.reports.assessment import DEFAULT
from evaluation.reports.exhibits import Absent, Figure, Row, Table
from evaluation.reports.score_tables import SCORES, points, score_row, score_table
from evaluation.reports.valency.assessment import BASELINE, ValencyAssessment
from evaluation.reports.valency.scores import VERBS, WEIGHTING, figure, threshold_rows, with_verbs
from lexapp.induction.valency.cells import CELLS
from lexapp.metrics.scores import Strata
from lexapp.scoring.standard import Standard


class _Side(NamedTuple):
    id: str
    name: str
    assessment: ValencyAssessment
    standard: Standard


class Amendment:
    def __init__(self, original: ValencyAssessment, amended: ValencyAssessment) -> None:
        assert amended.sample
        self.amended, self.sample = amended, amended.sample
        self.verbs = set(original.standard.groups & amended.standard.groups)
        # The sample limits what the figures against the original may be taken for, too.
        claims = replace(amended.claims, no_recall="")
        self.sides = [
            _Side("dv", "DV", original, replace(original.standard.within(self.verbs), claims=claims)),
            _Side("dv-plus", "DV+", amended, amended.standard.within(self.verbs)),
        ]
        self.scope = (
            f"“{amended.run}” against “{original.against}” (DV) and “{amended.against}” (DV+), which amends it "
            f"by {self.sample.description}. Verb–frame pairs of the {len(self.verbs):,} of these verbs that "
            f"the run and DV have, at {amended.yardstick.detail.description}."
        )

    def _row(self, side: _Side, standard: Standard, setting_id: str, row_id: str, title: str) -> Row:
        tally = standard.tally(side.assessment.settings[setting_id].entries())
        return with_verbs(score_row(side.assessment, row_id, title, tally), VERBS, standard.groups)

    def _rows(self, setting_id: str, ending: str, strata: Strata | None = None) -> list[Row]:
        suffix = "-weighted" if strata else f"-{setting_id}"
        return [
            self._row(
                side, replace(side.standard, strata=strata), setting_id, side.id + suffix, side.name + ending
            )
            for side in self.sides
        ]

    def scores(self) -> Table:
        rows, notes = self._rows(DEFAULT, ", pooled"), [self.amended.baseline_note]
        if weights := self.sample.weights(self.verbs):
            rows += self._rows(DEFAULT, f", {weights.title}", weights.strata)
            notes += [WEIGHTING, weights.gap]
        rows += self._rows(BASELINE, ", constant baseline")
        title = "The run against DV and DV+"
        return score_table(self.amended, title, "Against", rows, [VERBS, *SCORES], notes, self.scope)

    def cells(self) -> Table | Absent:
        title, members = "The run against DV+, cell by cell", defaultdict(set)
        for verb in self.verbs:
            members[self.sample.stratum_of[verb]].add(verb)
        side = self.sides[1]
        rows = [
            self._row(side, side.standard.within(members[cell]), DEFAULT, f"cell-{number}", cell.capitalize())
            for number, cell in enumerate(CELLS, 1)
            if cell in members
        ]
        if not rows:
            return Absent(title, "These verbs were not drawn from the 3×3 cells.")
        return score_table(self.amended, title, "Cell", rows, [VERBS, *SCORES], scope=self.scope)

    def curves(self) -> Figure | Absent:
        series = []
        for side in self.sides:
            along = threshold_rows(self.amended, side.assessment.yardstick, side.standard)
            series += points(f"{side.name}, along the threshold", along)
        for row in [
            *self._rows(DEFAULT, ", the run’s lexicon"),
            *self._rows(BASELINE, ", constant baseline"),
        ]:
            series += points(row.title, [row])
        return figure(self.amended, "Against DV and DV+, along the threshold", self.scope, series)
