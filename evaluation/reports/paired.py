"""Whether one setting really beats another, on the same frames or verbs."""

from dataclasses import replace
from typing import NamedTuple

from evaluation.reports.assessment import Assessment, Setting
from evaluation.reports.exhibits import Absent, Row, Table
from evaluation.reports.score_tables import F1, PRECISION, RECALL, score_row, score_table
from lexapp.metrics.estimate import Estimate
from lexapp.metrics.scores import Difference, paired_test
from lexapp.scoring.standard import Claims, Tally
from lexapp.scoring.wording import counted

TITLE = "Two settings compared"
_LEVEL = 0.05
_SMALLEST_P = 0.001
_P_MEANS = "How often equally good settings would differ this much by chance."


class Entrant(NamedTuple):
    assessment: Assessment
    setting: Setting

    def __str__(self) -> str:
        return f"{self.assessment.run}: {self.setting.title}"


def paired(first: Entrant, second: Entrant) -> Table | Absent:
    if reason := first.setting.unavailable or second.setting.unavailable:
        return Absent(TITLE, reason)
    one_run = first.assessment.run == second.assessment.run
    both = [first.assessment, second.assessment]
    standards = [each.standard if one_run else each.standard_beside(both) for each in both]
    groups = standards[0].groups & standards[1].groups
    one, other = (
        standard.within(groups).tally(each.setting.entries())
        for standard, each in zip(standards, (first, second), strict=True)
    )
    test = paired_test(one.judged.scores.by_group, other.judged.scores.by_group)
    differences = {
        column.id: _limited(getattr(test, column.id), column.id, one, other, first.assessment.claims)
        for column in (PRECISION, RECALL, F1)
    }
    rows = [
        score_row(first.assessment, "first", str(first), one),
        score_row(second.assessment, "second", str(second), other),
        Row("difference", "First minus second", {name: each.estimate for name, each in differences.items()}),
        Row("p", "p", {name: _p(each) for name, each in differences.items()}, _P_MEANS),
    ]
    paired_on = counted(len(groups), first.assessment.run.project.kind.says_of_scores.group)
    notes = [
        f"The test is two-sided, and pairs the settings on the same {paired_on}. If you try "
        "many pairs, one in twenty will pass it by chance.",
        *([] if one_run else ["Recall is over the same correct entries for both runs."]),
        *(note for note in second.assessment.fitting if note not in first.assessment.fitting),
    ]
    scope = first.assessment.scope
    if not one_run:
        scope = f"The {paired_on} in both these scopes. {scope} {second.assessment.scope}"
    table = score_table(first.assessment, TITLE, "Setting", rows, notes=notes, scope=scope)
    return replace(table, finding=_verdict(differences[F1.id]))


def _limited(difference: Difference, measure: str, one: Tally, other: Tally, claims: Claims) -> Difference:
    for figure in (getattr(one, measure), getattr(other, measure)):
        if figure.value is None:
            return Difference(Estimate(None, reason=figure.reason), None)
    reason = claims.no_interval or (
        "unjudged entries could change it" if one.in_doubt or other.in_doubt else ""
    )
    if reason:
        return Difference(Estimate(difference.estimate.value, n=difference.estimate.n, reason=reason), None)
    return difference


def _p(difference: Difference) -> float | str | None:
    return f"< {_SMALLEST_P}" if difference.p is not None and difference.p < _SMALLEST_P else difference.p


def _verdict(difference: Difference) -> str:
    if difference.p is None or difference.estimate.value is None:
        return f"The difference in F cannot be tested: {difference.estimate.reason}."
    if difference.p >= _LEVEL:
        return "These data do not show that either setting has the higher F."
    return f"The {'first' if difference.estimate.value > 0 else 'second'} setting has the higher F (p < {_LEVEL})."
