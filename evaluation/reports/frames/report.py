"""The evaluation of Padó and Lapata (2005), from a project's own data."""

from collections.abc import Callable
from dataclasses import replace

from evaluation.reports.exhibits import Exhibit
from evaluation.reports.frames import band_tables, comparisons, filter_tables, rankings
from evaluation.reports.frames.assessment import UNFILTERED, FrameAssessment
from evaluation.reports.report import COMPARE, METHODS, Report, Section, identity, remembered
from lexapp.induction.result import in_nof
from lexapp.projects.models import Resource, Run


class FrameReport(Report[FrameAssessment]):
    sections = (
        Section(
            "scores",
            "Scores",
            "How good the lexicon is, and what each filter gains and loses: Padó and Lapata’s Table 6.",
            ("default", "filters"),
        ),
        Section("combinations", "All filters", "The six filters in every combination.", ("combinations",)),
        Section(
            "rankings",
            "Rankings",
            "What a stricter threshold buys in precision and costs in recall: the paper’s Figure 1.",
            ("curves", "thresholds"),
        ),
        Section(
            "bands",
            "Bands",
            "Frequent frames beside rare ones: the paper’s Tables 7, 5 and 4.",
            ("band-sizes", "sample", "bands"),
        ),
        Section(
            "lexicons",
            "Other lexicons",
            "What a bilingual dictionary would have given, and how much of a hand-built lexicon was found.",
            ("dictionary", "overlap"),
        ),
        COMPARE,
        METHODS,
    )
    baseline = UNFILTERED

    def assess(self, run: Run, against: Resource) -> FrameAssessment:
        mapping = tuple(run.project.frame_mapping.items())
        return remembered(FrameAssessment(run, against, (identity(run, against), mapping)))

    def of_paper(self, assessment: FrameAssessment) -> FrameAssessment:
        if in_nof(assessment.run.induction.candidates).all():
            return assessment
        return remembered(replace(assessment, whole=assessment))

    def builders(self) -> dict[str, Callable[[], Exhibit]]:
        own = self.assessment
        parent = self.assess(self.run.parent, self.against) if self.run.parent else None
        paper = self.of_paper(own)

        def ranked() -> tuple[FrameAssessment, FrameAssessment | None]:
            """The paper's sample leaves out what other sources add."""
            return (paper, parent and self.of_paper(parent)) if own.unjudged else (own, parent)

        return {
            "default": lambda: filter_tables.default_scores(own, paper),
            "filters": lambda: filter_tables.paper_filters(paper),
            "combinations": lambda: filter_tables.all_filters(paper),
            "curves": lambda: rankings.curves(*ranked()),
            "thresholds": lambda: rankings.thresholds(*ranked()),
            "bands": lambda: band_tables.frequency_bands(paper),
            "sample": lambda: band_tables.sampled_frames(paper),
            "band-sizes": lambda: band_tables.true_positives_by_band(paper),
            "dictionary": self._dictionary,
            "overlap": lambda: comparisons.overlap(paper, self.references),
        }

    def _dictionary(self) -> Exhibit:
        """If this run is from a dictionary, the newest run on a corpus stands beside it."""
        assessments = [self.assess(run, self.against) for run in dict.fromkeys([self.run, *self.runs])]
        dictionaries = [each for each in assessments if each.run.method.baseline]
        corpus = next((each for each in assessments if each not in dictionaries), None)
        return comparisons.dictionary(corpus and self.of_paper(corpus), dictionaries)
