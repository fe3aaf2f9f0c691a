"""The paper's two comparisons: with a bilingual dictionary, and with a lexicon built by hand."""

from dataclasses import replace

from evaluation.reports import papers
from evaluation.reports.assessment import DEFAULT
from evaluation.reports.exhibits import Absent, Column, Row, Table
from evaluation.reports.frames.assessment import UNFILTERED, FrameAssessment
from evaluation.reports.frames.filter_tables import ERRORS, with_errors
from evaluation.reports.frames.mapping import full_mapping
from evaluation.reports.score_tables import SCORES, score_row, score_table
from lexapp.lexicons.lexicon import Entry
from lexapp.metrics.scores import score_sets
from lexapp.projects.models import Resource
from lexapp.scoring.frames.scope import frame_scope
from lexapp.scoring.frames.scorer import POOLED_RECALL

_ALSO = Column("shared", "Also in the corpus", "Entries that the corpus run has too, unfiltered.")


def dictionary(corpus: FrameAssessment | None, dictionaries: list[FrameAssessment]) -> Table | Absent:
    title = "Parallel text beside a dictionary"
    if corpus is None:
        return Absent(title, "Start a run on a parallel corpus to compare this dictionary with.")
    if not dictionaries:
        return Absent(
            title, "Start a run with the dictionary baseline, which needs a dictionary under Resources."
        )

    def scored(assessment: FrameAssessment, setting_id: str, row_id: str, name: str) -> Row:
        setting = assessment.settings[setting_id]
        tally = assessment.standard_beside([corpus, *dictionaries]).tally(setting.entries())
        return with_errors(assessment, setting, score_row(assessment, row_id, name, tally))

    rows = [
        scored(corpus, UNFILTERED, UNFILTERED, f"{corpus.run}, unfiltered"),
        scored(corpus, DEFAULT, DEFAULT, f"{corpus.run}, default lexicon{' within NoF' * corpus.paper_only}"),
    ]
    for each in dictionaries:
        row = scored(each, UNFILTERED, f"run-{each.run.id}", str(each.run))
        shared = set(each.in_scope.keys) & set(corpus.in_scope.keys)
        rows.append(row.counting(_ALSO.id, len(shared), each.listing(_ALSO.title, shared)))
    if corpus.sample is None:
        return score_table(corpus, title, "List", rows, [*SCORES, _ALSO])
    advice = [
        f"To have the rest judged, choose “{each.run}” as the run." for each in dictionaries if each.unjudged
    ]
    table = score_table(corpus, title, "List", rows, [*SCORES, *ERRORS, _ALSO], [POOLED_RECALL, *advice])
    return papers.dictionary(UNFILTERED, [row.id for row in rows[2:]]).beside(table)


def overlap(assessment: FrameAssessment, references: list[Resource]) -> Table | Absent:
    title = "Overlap with a lexicon built by hand"
    if assessment.sample is None:
        return Absent(
            title,
            "The paper counts how many of a reference’s verbs are among the candidates judged correct. "
            "Score the run against a gold standard to see this.",
        )
    if not references:
        return Absent(title, "Add a reference lexicon, such as SALSA or ASFALDA, under Resources.")
    setting = assessment.settings["bd-pos"]
    if setting.unavailable:
        setting = assessment.settings[UNFILTERED]
    tally = assessment.tally(setting.id)
    correct = sorted(tally.judged.true_positives)
    rows = [_overlap_row(assessment, reference, correct, sorted(tally.unjudged)) for reference in references]
    columns = [
        Column("verbs", "Verbs", "The reference’s verbs in the judged frames."),
        Column("correct", "Correct", f"The {setting.title} candidates that were judged correct."),
        Column("shared", "In both"),
        Column("misses", "Not found", in_print=False),
        Column("share", "% of its verbs", decimals=1, percent=True, opens="shared"),
    ]
    notes = [
        f"Correct counts the {setting.title} candidates judged correct, of any part of speech. A reference’s "
        "entries without a part of speech count as verbs.",
        "For P, R and F on the frames and lemmas that a reference covers, score the run against that reference.",
    ]
    table = score_table(assessment, title, "Reference", rows, columns, notes)
    return papers.overlap([row.id for row in rows]).beside(table)


def _overlap_row(
    assessment: FrameAssessment, reference: Resource, correct: list[Entry], unjudged: list[Entry]
) -> Row:
    assert assessment.run.framenet
    frames, mapping = assessment.run.framenet.imported.frames, full_mapping(assessment.run.project)
    scope = frame_scope([*correct, *unjudged], reference.lexicon, frames, mapping)
    verbs = {
        entry
        for entry in scope.reference
        if entry.frame in assessment.standard.groups and entry.pos in ("v", "")
    }
    found, still_open = (
        set(filter(None, keys)) for keys in (scope.keys[: len(correct)], scope.keys[len(correct) :])
    )
    share = assessment.claims.limit(score_sets(found, verbs, assessment.standard.group).scores.recall)
    if (still_open - found) & verbs or assessment.claims.no_recall or assessment.claims.judged_only:
        share = replace(
            share, value=None, low=None, high=None, reason="not all its verbs’ candidates are judged"
        )
    sets = {
        "verbs": ("The reference’s verbs", verbs),
        "correct": ("Judged correct", correct),
        "shared": ("In both", verbs & found),
        "misses": ("Not found", verbs - found),
    }
    return Row(
        f"lexicon-{reference.id}",
        str(reference),
        {"share": share} | {name: len(entries) for name, (_, entries) in sets.items()},
        listings={name: assessment.listing(*titled) for name, titled in sets.items()},
    )
