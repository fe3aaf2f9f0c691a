"""Padó and Lapata's Table 6, and the scores of a run's default lexicon."""

from collections.abc import Iterable
from dataclasses import replace

from evaluation.reports import papers
from evaluation.reports.assessment import DEFAULT, Setting
from evaluation.reports.exhibits import Column, Row, Table
from evaluation.reports.frames.assessment import COMBINATIONS, FrameAssessment
from evaluation.reports.score_tables import COUNTS, F1, PRECISION, RECALL, score_row, score_table, setting_row
from lexapp.induction.frames.filters import ENTROPY, ENTROPY_MOD
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.kinds.frames import FRAMES
from lexapp.scoring.frames.scorer import POOL
from lexapp.scoring.scorer import HELD_OUT, WEIGHTED

WITHIN_NOF = "within-nof"
_IN_THE_PAPER = ("nof", "bd", "pos", "frd", "maxfr", "pos-frd", "bd-pos", "bd-pos-frd", "bd-pos-maxfr")
ERRORS = [
    Column(label.id, f"%{label.name[0]}", f"{label.name}s, in percent of the list.", decimals=1, percent=True)
    for label in FRAMES.labels[1:]
]


def default_scores(assessment: FrameAssessment, paper: FrameAssessment) -> Table:
    scorer, default = assessment.scorer, assessment.settings[DEFAULT]
    titles = {HELD_OUT: "Default lexicon, held-out frames", POOL: "Against the larger pool"}
    notes = [assessment.recall_note]
    if scorer.weights:
        titles[WEIGHTED] = f"The same, {scorer.weights.title}"
        notes += [
            "Weighted by band, each judged frame stands for its share of its band’s frames.",
            scorer.weights.gap,
        ]
    if added := scorer.added_to_pool:
        notes.append(
            f"The larger pool adds the correct entries that annotators or other runs found: {added:,}."
        )
    rows = [setting_row(assessment, default)]
    for name, standard in assessment.variants().items():
        row = score_row(assessment, name, titles[name], standard.tally(default.entries()))
        rows.insert(0 if name == HELD_OUT else len(rows), row)
    if beyond := assessment.default.unjudged - paper.default.listed:
        rows.append(score_row(paper, WITHIN_NOF, paper.settings[DEFAULT].title, paper.default))
        notes.append(
            f"The default lexicon has unjudged entries outside the paper’s list, NoF: {len(beyond):,}. The last "
            "row leaves them out; a follow-up campaign asks about them."
        )
    return score_table(assessment, "The default lexicon", "List", rows, notes=notes)


def paper_filters(assessment: FrameAssessment) -> Table:
    table = _filter_table(assessment, "The filters and their combinations", [*_IN_THE_PAPER, DEFAULT])
    comparable = assessment.sample and not assessment.sample.gold.harvest
    return papers.filters(assessment.run.project.language).beside(table) if comparable else table


def all_filters(assessment: FrameAssessment) -> Table:
    thresholds = ", ".join(f"{rule.name} {rule.default_threshold} bits" for rule in (ENTROPY, ENTROPY_MOD))
    table = _filter_table(assessment, "Every combination of filters", COMBINATIONS)
    return replace(table, notes=[f"The thresholds are the defaults: {thresholds}.", *table.notes])


def _filter_table(assessment: FrameAssessment, title: str, setting_ids: Iterable[str]) -> Table:
    settings = (assessment.settings[name] for name in setting_ids)
    rows = [with_errors(assessment, setting, setting_row(assessment, setting)) for setting in settings]
    columns = [*COUNTS, RECALL, PRECISION, F1, *(ERRORS if assessment.sample else ())]
    notes = [assessment.recall_note]
    if assessment.sample and (unrelated := _unrelated(assessment)):
        notes.append(
            f"%A leaves out the unrelated candidates, which no word link supports: {len(unrelated):,}."
        )
    return score_table(assessment, title, "Filters", rows, columns, notes)


def _unrelated(assessment: FrameAssessment) -> frozenset[Entry]:
    assert assessment.sample
    return assessment.sample.labelled(FRAMES.labels[-1].id) & assessment.unlinked


def with_errors(assessment: FrameAssessment, setting: Setting, row: Row) -> Row:
    """Adds %P and %A, which only judgements can give."""
    if assessment.sample is None or setting.unavailable:
        return row
    entries, unrelated = setting.entries(), _unrelated(assessment)
    for label in FRAMES.labels[1:]:
        errors = assessment.sample.labelled(label.id) - unrelated
        share = assessment.pool.share(errors, entries)
        row = row.counting(label.id, share, assessment.listing(f"{label.name}s", errors & entries))
    return row
