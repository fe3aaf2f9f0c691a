"""Gardent's second evaluation: all the project's lexicons against one reference, at one level of detail."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from evaluation.reports.assessment import DEFAULT
from evaluation.reports.exhibits import Absent, Column, Figure, Row, Table
from evaluation.reports.score_tables import SCORES, points, score_row, score_table
from evaluation.reports.valency.assessment import BASELINE, ValencyAssessment
from evaluation.reports.valency.scores import VERBS, figure, threshold_rows, with_verbs
from lexapp.lexicons.detail import common_detail
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Resource

_ALL_VERBS = Column("all_verbs", "All its verbs")
_COVERAGE = Column(
    "coverage",
    "Coverage, %",
    "The share of the reference’s verbs that it has.",
    1,
    percent=True,
    opens=VERBS.id,
)
_OWN_VERBS = Column("own_verbs", "Verbs", "Verbs that no other lexicon has.", group="Only here")
_OWN_ENTRIES = Column(
    "own_entries", "Entries", "Entries that no other lexicon has, on the common verbs.", group="Only here"
)


class _Entrant(NamedTuple):
    id: str
    title: str
    verbs: set[str]
    forms: set[Entry]
    """Its entries for the reference's verbs, as they are compared."""


class SideBySide:
    def __init__(self, assessment: ValencyAssessment, references: list[Resource]) -> None:
        # A reference cannot be scored against itself, nor against a gold standard that was made from it.
        sources = (assessment.against, assessment.sample and assessment.sample.gold.reference)
        others = [reference for reference in references if reference not in sources]
        own = assessment.yardstick
        detail = min([own.detail, *(common_detail(each.lexicon.entries) for each in others)])
        self.assessment = assessment
        self.yardstick = own if detail is own.detail else assessment.scorer.at(detail)
        self.entrants = [
            self._entrant(DEFAULT, str(assessment.run), assessment.kept),
            *(self._entrant(f"lexicon-{each.id}", str(each), each.lexicon.entries) for each in others),
        ]
        self.common_verbs = self.yardstick.verbs.intersection(*(each.verbs for each in self.entrants))

    def _entrant(self, row_id: str, title: str, entries: Collection[Entry]) -> _Entrant:
        return _Entrant(row_id, title, {entry.lemma for entry in entries}, self.yardstick.forms(entries))

    def _scope(self, verbs: str) -> str:
        sample = self.assessment.sample
        judged = f", {sample.description}" if sample else ""
        return (
            f"Against “{self.assessment.against}” ({len(self.yardstick.verbs):,} verbs{judged}): verb–frame "
            f"pairs of {verbs}, all at {self.yardstick.detail.description}."
        )

    @cached_property
    def _common_scope(self) -> str:
        return self._scope(f"the {len(self.common_verbs):,} verbs that all the lexicons have")

    def _rows(self, verbs: set[str] | None = None) -> list[Row]:
        run_verbs = self.entrants[0].verbs
        constant = self.assessment.scorer.baseline(run_verbs, self.yardstick)
        rows = []
        for each in [*self.entrants, _Entrant(BASELINE, "Constant baseline", run_verbs, constant)]:
            standard = self.yardstick.standard(each.verbs if verbs is None else verbs)
            coverage = len(standard.groups) / max(len(self.yardstick.verbs), 1)
            row = score_row(
                self.assessment, each.id, each.title, standard.tally(each.forms), coverage=coverage
            )
            rows.append(with_verbs(with_verbs(row, VERBS, standard.groups), _ALL_VERBS, each.verbs))
        return rows

    def own_verbs(self) -> Table:
        notes = [
            "The constant baseline gives each of the run’s verbs the reference’s three commonest frames."
        ]
        if len(self.entrants) == 1:
            notes.append("To compare more lexicons, such as TreeLex or LexSchem, add them under Resources.")
        return score_table(
            self.assessment,
            "Each lexicon, on the verbs that it shares with the reference",
            "Lexicon",
            self._rows(),
            [_ALL_VERBS, VERBS, _COVERAGE, *SCORES],
            notes,
            self._scope("the verbs that each lexicon shares with it"),
        )

    @cached_property
    def on_common_verbs(self) -> Table:
        title, rows = "Each lexicon, on the verbs common to all", self._rows(self.common_verbs)
        return score_table(
            self.assessment, title, "Lexicon", rows, [VERBS, *SCORES], scope=self._common_scope
        )

    def overlap(self) -> Table:
        standard = self.yardstick.standard(self.common_verbs)
        reference = _Entrant(
            "reference", str(self.assessment.against), self.yardstick.verbs, {*standard.accepted}
        )
        lexicons = [
            each._replace(forms={entry for entry in each.forms if entry.lemma in self.common_verbs})
            for each in [*self.entrants, reference]
        ]
        verbs = Counter(verb for each in lexicons for verb in each.verbs)
        entries = Counter(entry for each in lexicons for entry in each.forms)
        shared = [Column(each.id, each.title, group="Entries in common with") for each in lexicons]
        rows = []
        for each in lexicons:
            row = with_verbs(Row(each.id, each.title), _OWN_VERBS, [v for v in each.verbs if verbs[v] == 1])
            counts = {other.id: (f"Also in {other.title}", each.forms & other.forms) for other in lexicons}
            counts[each.id] = "All its entries", each.forms
            counts[_OWN_ENTRIES.id] = (
                "Entries only here",
                {entry for entry in each.forms if entries[entry] == 1},
            )
            for column_id, (title, found) in counts.items():
                row = row.counting(column_id, len(found), self.assessment.listing(title, found))
            rows.append(row)
        notes = [
            "The diagonal holds each lexicon’s own size. Verbs that one alone has are counted over all verbs."
        ]
        title = "What the lexicons share, and what each alone has"
        return Table(title, self._common_scope, "Lexicon", [*shared, _OWN_ENTRIES, _OWN_VERBS], rows, notes)

    def curve(self) -> Figure | Absent:
        standard = self.yardstick.standard(self.common_verbs)
        along = threshold_rows(self.assessment, self.yardstick, standard)
        series = points("The run, along its threshold", along)
        series += [each for row in self.on_common_verbs.rows for each in points(row.title, [row])]
        return figure(self.assessment, "The lexicons on the verbs common to all", self._common_scope, series)
