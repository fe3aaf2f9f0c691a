"""A valency run beside a gold standard or a reference."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from annotation.planning.picks import picks_at, picks_of_groups, rows_of_groups
from evaluation.reports.assessment import DEFAULT, Assessment, Setting
from evaluation.reports.exhibits import Line
from lexapp.files.store import numbers
from lexapp.induction.valency.thresholds import along_threshold, threshold_steps
from lexapp.lexicons.lexicon import Entry
from lexapp.scoring.valency.scope import for_every
from lexapp.scoring.valency.scorer import ValencyScorer
from lexapp.scoring.valency.yardstick import Yardstick

BASELINE = "baseline"


class ValencyAssessment(Assessment):
    @cached_property
    def kept(self) -> dict[Entry, int]:
        """The run's lexicon, with each entry's row among the candidates."""
        rows = np.flatnonzero(numbers(self.run.induction.candidates, "kept"))
        return dict(zip((pick.entry for pick in picks_at(self.run, rows)), rows.tolist(), strict=True))

    @cached_property
    def scorer(self) -> ValencyScorer:
        if self.sample is None:
            return ValencyScorer(self.kept, self.against.lexicon.entries)
        candidates = [pick.entry for pick in picks_of_groups(self.run, self.sample.stratum_of)]
        return ValencyScorer.against_judgements(self.kept, self.sample, candidates)

    @property
    def yardstick(self) -> Yardstick:
        return self.scorer.yardstick

    @cached_property
    def candidates(self) -> dict[Entry, Line]:
        # A verb's candidates stand best first.
        return {
            self.yardstick.form(entry): Line(entry, "", self.run.id, row)
            for entry, row in reversed(self.kept.items())
            if entry.lemma in self.standard.groups
        }

    def line(self, entry: Entry) -> Line:
        return super().line(entry)._replace(entry=entry)

    @cached_property
    def baseline_note(self) -> str:
        frames = "; ".join(self.scorer.baseline_frames)
        return (
            f"The constant baseline gives every verb the reference’s three commonest frames ({frames}). "
            "They are picked from the reference itself, which favours the baseline."
        )

    @cached_property
    def thresholds(self) -> dict[float, list[Entry]]:
        whole, rows = self.run.induction, rows_of_groups(self.run, self.standard.groups)
        return along_threshold(replace(whole, candidates=whole.candidates.take(rows)))

    @cached_property
    def settings(self) -> dict[str, Setting]:
        explanation = f"The run’s lexicon, at its threshold of {self.run.induction.summary['threshold']:g}."
        found = [
            Setting(DEFAULT, "The run’s lexicon", explanation, lambda: self.scorer.listed),
            Setting(
                BASELINE,
                "Constant baseline",
                "The same three frames for every verb.",
                lambda: self.scorer.baseline(self.standard.groups, self.yardstick),
            ),
        ]
        found += [
            Setting(f"threshold-{step:g}", f"Threshold {step:g}", "", partial(self._at_threshold, step))
            for step in threshold_steps(self.run.induction)
        ]
        return {setting.id: setting for setting in found}

    def _at_threshold(self, threshold: float) -> set[Entry]:
        return self.yardstick.forms(self.thresholds[threshold])

    @cached_property
    def extent(self) -> str:
        detail, shared = self.yardstick.detail.description, len(self.standard.groups)
        if self.sample:
            return (
                f"{self.sample.description}. Verb–frame pairs are counted at {detail}, for those of these verbs "
                f"that the run has ({shared:,}). Its other verbs ({len(self.scorer.verbs) - shared:,}) are not judged."
            )
        return (
            f"verb–frame pairs of the {shared:,} verbs that both have (the run has {len(self.scorer.verbs):,}, the "
            f"reference {len(self.yardstick.verbs):,}), at {detail}."
        )

    @cached_property
    def fitting(self) -> list[str]:
        notes = []
        if self.tuning_groups:
            notes.append(
                "lexapp’s rules and default settings were chosen on half of Dicovalence’s verbs; the held-out "
                "verbs are the other half."
            )
        notes += super().fitting
        if self.against in self.run.inputs:
            notes.append(f"The run’s frame filter took its inventory of frames from “{self.against}”.")
        return notes

    def to_judge(self, groups: set[str]) -> set[Entry]:
        own = {entry for entry in self.kept if entry.lemma in groups}
        return own | for_every(groups & self.scorer.verbs, self.scorer.baseline_frames)
