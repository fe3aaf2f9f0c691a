"""The rows and columns that every table of precision and recall has."""

from collections.abc import Sequence

from evaluation.reports.assessment import Assessment, Setting
from evaluation.reports.exhibits import Column, Point, Row, Series, Table, Value
from lexapp.metrics.estimate import Estimate
from lexapp.scoring.standard import Tally

LISTED = Column("listed", "n", "The entries of this list that are in scope.")
UNJUDGED = Column("unjudged", "Unjudged", "In scope, but nobody has judged them. They do not count as wrong.")
COUNTS = [
    LISTED,
    Column("true_positives", "TP", "True positives: in the list, and right.", in_print=False),
    Column("false_positives", "FP", "False positives: in the list, and wrong.", in_print=False),
    Column("misses", "Misses", "Right, but not in the list.", in_print=False),
    UNJUDGED,
]
PRECISION = Column("precision", "P", "Precision: TP / (TP + FP).", opens="false_positives")
RECALL = Column("recall", "R", "Recall: TP / (TP + misses).", opens="misses")
F1 = Column("f1", "F", "The harmonic mean of precision and recall.", opens="true_positives")
SCORES = [*COUNTS, PRECISION, RECALL, F1]


def score_row(
    assessment: Assessment, row_id: str, title: str, tally: Tally, explanation: str = "", **more: Value
) -> Row:
    sets = {
        "listed": ("In the list", tally.listed),
        "true_positives": ("True positives", tally.judged.true_positives),
        "false_positives": ("False positives", tally.judged.false_positives),
        "misses": ("Misses", tally.judged.misses),
        **({"unjudged": ("Unjudged", tally.unjudged)} if tally.unjudged else {}),
    }
    counts = {"unjudged": 0} | {name: len(entries) for name, (_, entries) in sets.items()}
    figures = {"precision": tally.precision, "recall": tally.recall, "f1": tally.f1}
    listings = {name: assessment.listing(*titled) for name, titled in sets.items()}
    return Row(row_id, title, {**counts, **figures, **more}, explanation, listings)


def setting_row(assessment: Assessment, setting: Setting, **more: Value) -> Row:
    if setting.unavailable:
        return Row(
            setting.id, setting.title, explanation=setting.explanation, unavailable=setting.unavailable
        )
    tally = assessment.tally(setting.id)
    return score_row(assessment, setting.id, setting.title, tally, setting.explanation, **more)


def score_table(
    assessment: Assessment,
    title: str,
    heading: str,
    rows: list[Row],
    columns: Sequence[Column] = SCORES,
    notes: Sequence[str] = (),
    scope: str = "",
) -> Table:
    """With all that a reader must know of the figures, since a table is read apart from its page."""
    unjudged = any(row.values.get(UNJUDGED.id) for row in rows)
    general = []
    if not assessment.claims.no_interval:
        general.append(assessment.run.project.kind.says_of_scores.brackets)
    if unjudged and not assessment.claims.judged_only:
        general.append(
            "Unjudged entries count as neither right nor wrong; where they bear on a figure, its brackets "
            "cover every verdict on them."
        )
    return Table(
        title,
        scope or assessment.scope,
        heading,
        [column for column in columns if unjudged or column != UNJUDGED],
        rows,
        [*notes, *general, *assessment.fitting, *assessment.warnings],
    )


def points(title: str, rows: Sequence[Row]) -> list[Series]:
    """The rows as one series of a figure; none if no row has both figures."""
    found = []
    for row in rows:
        threshold, kept, precision, recall = map(
            row.values.get, ("threshold", "listed", "precision", "recall")
        )
        match precision, recall, kept:
            case Estimate(value=float(height)), Estimate(value=float(reach)), int(size):
                found.append(Point(threshold if isinstance(threshold, float) else None, size, height, reach))
    return [Series(title, found)] if found else []
