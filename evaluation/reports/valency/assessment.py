"""A valency run beside a gold standard or a reference."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property, partial
from operator import attrgetter

import numpy as np

from annotation.planning.picks import picks_at, picks_of_groups, rows_of_groups
from evaluation.reports.assessment import DEFAULT, Assessment, Setting
from evaluation.reports.exhibits import Line
from evaluation.reports.standard import Standard
from lexapp.files.store import numbers
from lexapp.induction.valency.settings import is_tuning_verb
from lexapp.induction.valency.thresholds import along_threshold, threshold_steps
from lexapp.lexicons.detail import common_detail, frames_by_verb
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail
from lexapp.projects.kinds import VALENCY
from lexapp.scoring.valency.dvplus import dv_plus
from lexapp.scoring.valency.scope import compared_form, constant_baseline, valency_scope

BASELINE = "baseline"


class Yardstick:
    """The reference at one level of detail, for any number of lexicons."""

    def __init__(self, assessment: "ValencyAssessment", detail: Detail) -> None:
        self.detail, self._assessment = detail, assessment
        self._listed = frames_by_verb(assessment.reference, detail)
        sample = assessment.sample
        # A sampled verb stays in scope even if annotators left it no frame.
        self.verbs = set(sample.stratum_of if sample else self._listed)
        self._present = sample.labelled(VALENCY.accepting.id) if sample else set()
        self._missing = sample.labels.keys() - self._present if sample else set()
        self._forms: dict[Entry, Entry] = {}

    def form(self, entry: Entry) -> Entry:
        if entry not in self._forms:
            # What annotators found missing does not pass as a case of a vaguer frame.
            listed = () if entry in self._missing else self._listed.get(entry.lemma, ())
            form = compared_form(entry, listed, self.detail)
            if entry in self._present and form.frame not in listed:
                # DV+ may hold `AOBJ:PP[à]` as `POBJ:PP[loc]`, a tie that coarse detail no longer shows.
                held_as = compared_form(entry, self._as_written.get(entry.lemma, ()), Detail.FULL)
                form = compared_form(held_as, listed, self.detail)
            self._forms[entry] = form
        return self._forms[entry]

    @cached_property
    def _as_written(self) -> dict[str, set[str]]:
        return frames_by_verb(self._assessment.reference, Detail.FULL)

    def forms(self, entries: Collection[Entry]) -> set[Entry]:
        return {self.form(entry) for entry in entries if entry.lemma in self.verbs}

    def standard(self, verbs: Collection[str]) -> Standard:
        shared = self.verbs.intersection(verbs)
        accepted = {Entry(frame, verb, "v") for verb in shared for frame in self._listed.get(verb, ())}
        sample = self._assessment.sample
        rejected = self.forms(self._missing | sample.corrected) - accepted if sample else None
        claims, run = self._assessment.claims, self._assessment.run
        standard = Standard(accepted, attrgetter("lemma"), shared, rejected, claims=claims)
        if not claims.judged_only:
            return standard
        candidates = [pick.entry for pick in picks_of_groups(run, shared)]
        return replace(standard, drawn_from=self.forms(candidates))


class ValencyAssessment(Assessment):
    @cached_property
    def kept(self) -> dict[Entry, int]:
        """The run's lexicon, with each entry's row among the candidates."""
        rows = np.flatnonzero(numbers(self.run.induction.candidates, "kept"))
        return dict(zip((pick.entry for pick in picks_at(self.run, rows)), rows.tolist(), strict=True))

    @cached_property
    def verbs(self) -> set[str]:
        return {entry.lemma for entry in self.kept}

    @cached_property
    def reference(self) -> list[Entry]:
        if self.sample is None:
            return self.against.lexicon.entries
        if self.sample.gold.reference:
            # DV+ as it was released, so that `lexapp score` gives the same figures for its export.
            return [entry for entry in self.against.lexicon.entries if entry.lemma in self.sample.stratum_of]
        present = {entry: label == VALENCY.accepting.id for entry, label in self.sample.labels.items()}
        return dv_plus([], self.sample.stratum_of, present).entries

    @cached_property
    def _amended(self) -> list[Entry]:
        amended = self.sample and self.sample.gold.reference
        return amended.lexicon.entries if amended else []

    @cached_property
    def yardstick(self) -> Yardstick:
        # A few verbs of a coarse lexicon may not show that it is coarse.
        return Yardstick(self, common_detail(self.kept, self.reference, self._amended))

    @cached_property
    def standard(self) -> Standard:
        return self.yardstick.standard(self.verbs)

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

    def _commonest_frames(self, reference: list[Entry], detail: Detail) -> list[str]:
        constant = constant_baseline(valency_scope([], reference, detail, self.verbs))
        return sorted({entry.frame for entry in constant})

    @cached_property
    def baseline_frames(self) -> list[str]:
        """For DV+ they are those of the reference that it amends, as the campaign has had them judged."""
        reference = self._amended or self.reference
        return self._commonest_frames(reference, common_detail(self.kept, reference))

    def baseline(self, verbs: Collection[str], yardstick: Yardstick) -> set[Entry]:
        if self.sample:
            # At a coarser detail other frames are the commonest, and nobody has judged those.
            return yardstick.forms(_for_every(verbs, self.baseline_frames))
        if yardstick is self.yardstick:
            return _for_every(verbs, self.baseline_frames)
        return _for_every(verbs, self._commonest_frames(self.reference, yardstick.detail))

    @cached_property
    def baseline_note(self) -> str:
        frames = "; ".join(self.baseline_frames)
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
            Setting(DEFAULT, "The run’s lexicon", explanation, lambda: self.yardstick.forms(self.kept)),
            Setting(
                BASELINE,
                "Constant baseline",
                "The same three frames for every verb.",
                lambda: self.baseline(self.standard.groups, self.yardstick),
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
                f"that the run has ({shared:,}). Its other verbs ({len(self.verbs) - shared:,}) are not judged."
            )
        return (
            f"verb–frame pairs of the {shared:,} verbs that both have (the run has {len(self.verbs):,}, the "
            f"reference {len(self.yardstick.verbs):,}), at {detail}."
        )

    @property
    def recall_note(self) -> str:
        if self.sample is None or self.sample.gold.reference or self.claims.no_recall:
            return ""
        return (
            "Recall is over the frames judged present. The campaign amended no reference, so few of those can "
            "be ones that the run lacks: read recall and F as upper bounds."
        )

    @cached_property
    def tuning_verbs(self) -> set[str]:
        """Those in scope whose entries in this reference served to choose the rules and the default settings."""
        tuned_on_it = self.against.lexicon.format == "Dicovalence"
        return set(filter(is_tuning_verb, self.standard.groups)) if tuned_on_it else set()

    @cached_property
    def fitting(self) -> list[str]:
        notes = []
        if self.tuning_verbs:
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
        return own | _for_every(groups & self.verbs, self.baseline_frames)


def _for_every(verbs: Collection[str], frames: list[str]) -> set[Entry]:
    return {Entry(frame, verb, "v") for frame in frames for verb in verbs}
