"""A frame run beside a gold standard or a reference."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations, compress
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from annotation.sampling import picks_at, rows_of_groups
from evaluation.reports.assessment import DEFAULT, Assessment, Setting
from evaluation.reports.exhibits import Line
from evaluation.reports.frames.mapping import full_mapping, matched_frames, unmatched_frames
from evaluation.reports.judged import counted
from evaluation.reports.standard import Standard
from lexapp.files.store import numbers
from lexapp.induction.frames import filters
from lexapp.induction.frames.filters import BD, ENTROPY, ENTROPY_MOD, FRD, MAXFR, POS, Filter
from lexapp.induction.frames.scope import frame_scope
from lexapp.induction.result import Induction
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.projects.kinds import FRAMES
from lexapp.projects.models import Method

UNFILTERED = "nof"
POOLED_RECALL = "Recall is over all the entries judged correct, whichever run or annotator proposed them."
# At one threshold, whatever passes Entropy passes Entropy_mod, so the two are not combined.
COMBINATIONS = {
    "-".join(rule.id for rule in (*rules, *entropy)) or UNFILTERED: (*rules, *entropy)
    for entropy in ((), (ENTROPY,), (ENTROPY_MOD,))
    for size in range(5)
    for rules in combinations((BD, POS, FRD, MAXFR), size)
}


class InScope(NamedTuple):
    """The candidates that can be scored."""

    rows: np.ndarray
    entries: list[Entry]
    keys: list[Entry]
    """The form in which each is compared."""
    of_frames: int
    """How many candidates the same frames have in all."""
    accepted: set[Entry]
    frames: set[str]
    description: str = ""


class FrameAssessment(Assessment):
    @cached_property
    def in_scope(self) -> InScope:
        if self.sample:
            frames = set(self.sample.stratum_of)
            rows, entries = self._candidates_of(frames)
            return InScope(
                rows, entries, entries, len(rows), self.sample.labelled(FRAMES.accepting.id), frames
            )
        frames = set(matched_frames(self.against, self.run).values())
        rows, entries = self._candidates_of(frames)
        scope = frame_scope(entries, self.against.lexicon, frames, full_mapping(self.run.project))
        known = [key is not None for key in scope.keys]
        return InScope(
            rows[np.array(known, bool)],
            list(compress(entries, known)),
            list(filter(None, scope.keys)),
            len(rows),
            scope.reference,
            frames,
            scope.description,
        )

    def _candidates_of(self, frames: Iterable[str]) -> tuple[np.ndarray, list[Entry]]:
        rows = rows_of_groups(self.run, frames)
        return rows, table_entries(self.run.induction.candidates.select(Entry._fields).take(rows))

    @cached_property
    def part(self) -> Induction:
        """The run, cut down to the candidates in scope."""
        whole = self.run.induction
        return replace(whole, candidates=whole.candidates.drop_columns("supports").take(self.in_scope.rows))

    @cached_property
    def shared_standard(self) -> Standard:
        """Recall is over every entry known to be correct, whoever found it."""
        found = self.in_scope
        standard = Standard(found.accepted, attrgetter("frame"), found.frames, claims=self.claims)
        if self.sample is None:
            return standard
        judged = self.sample.labels.keys()
        return replace(standard, rejected=judged - found.accepted, undecided=set(found.keys) - judged)

    @cached_property
    def standard(self) -> Standard:
        """Against judgements, recall is over the correct candidates of the unfiltered list, as in Table 6."""
        pool = self.shared_standard
        return replace(pool, accepted=pool.accepted & set(self.in_scope.keys)) if self._own_recall else pool

    @property
    def _own_recall(self) -> bool:
        # A dictionary run keeps all its candidates, so against its own list it could miss nothing.
        return self.sample is not None and self.run.method != Method.DICTIONARY

    @property
    def recall_note(self) -> str:
        size = len(self.standard.accepted)
        if self.claims.no_recall:
            return ""
        if self._own_recall:
            return f"Recall is over the correct candidates in the unfiltered list ({size:,})."
        return (
            POOLED_RECALL if self.sample else f"Recall is over the reference’s entries in scope ({size:,})."
        )

    @cached_property
    def candidates(self) -> dict[Entry, Line]:
        found, run_id = self.in_scope, self.run.id
        return {
            found.keys[place]: Line(found.entries[place], "", run_id, int(found.rows[place]))
            for place in np.argsort(numbers(self.part.candidates, "score"), kind="stable").tolist()
        }

    @cached_property
    def settings(self) -> dict[str, Setting]:
        default = Setting(
            DEFAULT,
            "Default lexicon",
            "The candidates that the run keeps unless you choose filters.",
            lambda: self.keys_where(numbers(self.part.candidates, "kept")),
        )
        return {DEFAULT: default} | {
            name: self._filtered(name, rules) for name, rules in COMBINATIONS.items()
        }

    def _filtered(self, name: str, rules: tuple[Filter, ...]) -> Setting:
        reasons = filters.unavailable(self.run.induction)
        return Setting(
            name,
            " ".join(rule.name for rule in rules) or "NoF",
            " ".join(f"{rule.name}: {rule.description}" for rule in rules) or "No filter: every candidate.",
            partial(self._passing, rules),
            " ".join(reasons[rule.id] for rule in rules if rule.id in reasons),
        )

    def _passing(self, rules: tuple[Filter, ...]) -> set[Entry]:
        kept = filters.keep(self.part, [rule.id for rule in rules if rule != MAXFR])
        if MAXFR in rules:
            kept &= self._commonest_frame(tuple(rule.id for rule in rules if rule in (BD, FRD)))
        return self.keys_where(kept)

    def _commonest_frame(self, token_filters: tuple[str, ...]) -> np.ndarray:
        """MaxFr alone needs the whole run: a word's commonest frame may be out of scope."""
        if token_filters not in self._maxfr:
            kept = filters.keep(self.run.induction, [*token_filters, MAXFR.id])
            self._maxfr[token_filters] = kept[self.in_scope.rows]
        return self._maxfr[token_filters]

    @cached_property
    def _maxfr(self) -> dict[tuple[str, ...], np.ndarray]:
        return {}

    def keys_where(self, mask: np.ndarray) -> set[Entry]:
        return set(compress(self.in_scope.keys, mask.tolist()))

    @cached_property
    def scope(self) -> str:
        found, opening = self.in_scope, f"“{self.run}” against “{self.against}”"
        if self.sample:
            outside = counted(len(self.run.induction.candidates) - found.of_frames, "candidate")
            return f"{opening}: {self.sample.description}. Not judged, in other frames: {outside}."
        left_out = found.of_frames - len(found.rows)
        return (
            f"{opening}. {found.description}. This leaves out {left_out:,} of the "
            f"{counted(found.of_frames, 'candidate')} in those frames ({left_out / max(found.of_frames, 1):.1%}), "
            "and with them most alignment errors: P is precision on known lemmas. "
            f"Frames of the reference that match none in FrameNet: {len(self.unmatched_frames):,}."
        )

    @cached_property
    def unmatched_frames(self) -> list[str]:
        return [] if self.sample else unmatched_frames(self.against, self.run)

    @property
    def fitting(self) -> list[str]:
        if self.run.method != Method.RERANKED:
            return []
        return [
            f"The ranking was learned from “{self.run.reference}”, by folds: each frame is scored by a model "
            "that saw none of that frame’s labels."
        ]

    def to_judge(self, groups: set[str]) -> set[Entry]:
        return {pick.entry for pick in picks_at(self.run, rows_of_groups(self.run, groups))}
