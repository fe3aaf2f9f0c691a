"""Gardent's first evaluation: a run against one reference, at its own threshold and at others."""

from collections.abc import Collection

from evaluation.reports.assessment import DEFAULT
from evaluation.reports.exhibits import Absent, Column, Figure, Line, Listing, Row, Series, Table
from evaluation.reports.score_tables import SCORES, points, score_row, score_table, setting_row
from evaluation.reports.valency.assessment import BASELINE, ValencyAssessment
from lexapp.lexicons.lexicon import Entry
from lexapp.scoring.scorer import HELD_OUT, WEIGHTED
from lexapp.scoring.standard import Standard
from lexapp.scoring.valency.scorer import ALL_VERBS
from lexapp.scoring.valency.yardstick import Yardstick
from lexapp.scoring.wording import counted

VERBS = Column("verbs", "Verbs", "The verbs that are scored.")
WEIGHTING = (
    "Pooled figures count each sampled verb alike, as the paper does. The cells differ in size, so only the "
    "weighted figures estimate all the verbs that the sample was drawn from."
)


def with_verbs(row: Row, column: Column, verbs: Collection[str]) -> Row:
    listing = Listing(column.title, lambda: (Line(Entry("", verb)) for verb in verbs))
    return row.counting(column.id, len(verbs), listing)


def scores(assessment: ValencyAssessment) -> Table:
    scorer, standard = assessment.scorer, assessment.standard
    titles = {HELD_OUT: "The same, held-out verbs", ALL_VERBS: "The lexicon, with the verbs it lacks"}
    notes = [assessment.baseline_note, assessment.recall_note, scorer.idiom_note]
    if scorer.weights:
        titles[WEIGHTED] = f"The same, {scorer.weights.title}"
        notes += [WEIGHTING, scorer.weights.gap]
    if scorer.lacking_verbs:
        notes.append(
            f"The run lacks {counted(scorer.lacking_verbs, 'verb')} of “{assessment.against}”. Their frames are "
            "misses in the row “with the verbs it lacks”, and left out of the others."
        )
    if frameless := standard.groups - {entry.lemma for entry in standard.accepted}:
        notes.append(
            f"Annotators left {counted(len(frameless), 'verb')} without a frame. Such verbs are scored too."
        )
    own, baseline = (
        with_verbs(setting_row(assessment, assessment.settings[name]), VERBS, standard.groups)
        for name in (DEFAULT, BASELINE)
    )
    variants = [
        with_verbs(score_row(assessment, name, titles[name], each.tally(scorer.listed)), VERBS, each.groups)
        for name, each in assessment.variants().items()
    ]
    rows = [own, *variants, baseline]
    return score_table(
        assessment, "The run beside a constant answer", "Lexicon", rows, [VERBS, *SCORES], notes
    )


def threshold_rows(assessment: ValencyAssessment, yardstick: Yardstick, standard: Standard) -> list[Row]:
    own, rows = assessment.run.induction.summary["threshold"], []
    for threshold, entries in assessment.thresholds.items():
        tally = standard.tally(yardstick.forms(entries))
        title = f"{threshold:g}" + (" (the run’s)" if threshold == own else "")
        rows.append(score_row(assessment, f"{threshold:g}", title, tally, threshold=float(threshold)))
    return rows


def thresholds(assessment: ValencyAssessment) -> Table:
    rows = threshold_rows(assessment, assessment.yardstick, assessment.standard)
    notes = [
        "Every threshold is scored on the same verbs. A threshold that you pick from this table is fitted to "
        "this reference, so its figures flatter it.",
        assessment.recall_note,
    ]
    rows.append(setting_row(assessment, assessment.settings[BASELINE]))
    return score_table(assessment, "The lexicon at other thresholds", "Threshold", rows, notes=notes)


def curve(assessment: ValencyAssessment) -> Figure | Absent:
    series = [
        *points("Along the threshold", threshold_rows(assessment, assessment.yardstick, assessment.standard)),
        *(each for name in (DEFAULT, BASELINE) for each in setting_point(assessment, name)),
    ]
    return figure(assessment, "Precision and recall along the threshold", assessment.scope, series)


def setting_point(assessment: ValencyAssessment, setting_id: str) -> list[Series]:
    setting = assessment.settings[setting_id]
    return points(setting.title, [setting_row(assessment, setting)])


def figure(assessment: ValencyAssessment, title: str, scope: str, series: list[Series]) -> Figure | Absent:
    if not series:
        return Absent(title, "No list has both a precision and a recall here; the tables say why.")
    undefined = "Points whose figures hang on unjudged entries are left out." if assessment.sample else ""
    return Figure(
        title, scope, series, [*filter(None, [undefined]), *assessment.fitting, *assessment.warnings]
    )
