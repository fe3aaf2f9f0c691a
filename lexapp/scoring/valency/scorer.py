"""A valency lexicon against a reference or against judgements, beside the constant baseline."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from lexapp.induction.valency.settings import is_tuning_verb
from lexapp.lexicons.detail import common_detail
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail, is_idiom
from lexapp.scoring.sample import JudgedSample
from lexapp.scoring.scorer import Scorer
from lexapp.scoring.standard import Claims, Standard
from lexapp.scoring.tuning import is_dicovalence
from lexapp.scoring.valency.dvplus import dv_plus
from lexapp.scoring.valency.scope import commonest_frames, for_every
from lexapp.scoring.valency.yardstick import Yardstick

ALL_VERBS = "all-verbs"


@dataclass(frozen=True)
class ValencyScorer(Scorer):
    lexicon: Collection[Entry]
    reference: Collection[Entry]
    claims: Claims = field(default_factory=Claims)
    sample: JudgedSample | None = None
    candidates: Collection[Entry] = ()
    """Those that the sample could have drawn."""

    @classmethod
    def against_judgements(
        cls, lexicon: Collection[Entry], sample: JudgedSample, candidates: Collection[Entry]
    ) -> Self:
        """DV+ counts as it was released. Any other gold standard counts as it was judged."""
        if sample.amended:
            reference = sample.amended.entries
        else:
            present = {entry: label == sample.accepting for entry, label in sample.labels.items()}
            reference = dv_plus([], sample.stratum_of, present).entries
        return cls(lexicon, reference, sample.claims, sample, candidates)

    @cached_property
    def verbs(self) -> set[str]:
        return {entry.lemma for entry in self.lexicon}

    @cached_property
    def yardstick(self) -> Yardstick:
        detail = common_detail(self.lexicon, self.reference)
        # A few verbs of a coarse lexicon may not show that it is coarse.
        return self.at(
            min(detail, self.sample.amended.detail) if self.sample and self.sample.amended else detail
        )

    def at(self, detail: Detail) -> Yardstick:
        return Yardstick(self.reference, detail, self.sample, self.claims, self.candidates)

    @cached_property
    def standard(self) -> Standard:
        return self.yardstick.standard(self.verbs)

    @cached_property
    def listed(self) -> set[Entry]:
        """The lexicon's entries in scope, as they are compared."""
        return self.yardstick.forms(self.lexicon)

    @cached_property
    def tuning_groups(self) -> set[str]:
        tuned_on_it = self.sample is None and is_dicovalence(self.reference)
        return set(filter(is_tuning_verb, self.standard.groups)) if tuned_on_it else set()

    @property
    def idiom_note(self) -> str:
        idioms = sum(map(is_idiom, self.verbs))
        if not idioms or self.sample or any(map(is_idiom, self.yardstick.verbs)):
            return ""
        return f"The reference has no idioms, so those of the lexicon are left out: {idioms:,}."

    @property
    def lacking_verbs(self) -> int:
        return len(self.yardstick.verbs - self.standard.groups)

    def variants(self) -> dict[str, Standard]:
        """In one, the verbs that the lexicon lacks are misses, so that leaving some out gains nothing."""
        whole = {ALL_VERBS: self.yardstick.standard(self.yardstick.verbs)} if self.lacking_verbs else {}
        return super().variants() | whole

    @cached_property
    def baseline_frames(self) -> list[str]:
        if self.sample and self.sample.amended:
            return self.sample.amended.baseline_frames
        return commonest_frames(self.reference, self.verbs, self.yardstick.detail)

    def baseline(self, verbs: Collection[str], yardstick: Yardstick) -> set[Entry]:
        if self.sample:
            # At a coarser detail other frames are the commonest, and nobody has judged those.
            return yardstick.forms(for_every(verbs, self.baseline_frames))
        own = yardstick is self.yardstick
        return for_every(
            verbs,
            self.baseline_frames if own else commonest_frames(self.reference, self.verbs, yardstick.detail),
        )

    @property
    def recall_note(self) -> str:
        if self.sample is None or self.sample.amended or self.claims.no_recall:
            return ""
        return (
            "Recall is over the frames judged present. The campaign amended no reference, so few of those can "
            "be ones that the run lacks: read recall and F as upper bounds."
        )
