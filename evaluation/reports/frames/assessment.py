"""A frame run beside a gold standard or a reference."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations, compress
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from annotation.planning.picks import rows_of_groups
from evaluation.reports.assessment import DEFAULT, Assessment, Setting
from evaluation.reports.exhibits import Line
from evaluation.reports.frames.mapping import full_mapping, matched_frames, unmatched_frames
from lexapp.files.store import numbers
from lexapp.induction.frames import filters
from lexapp.induction.frames.filters import BD, ENTROPY, ENTROPY_MOD, FRD, MAXFR, POS, Filter
from lexapp.induction.result import Induction, in_nof
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.metrics.estimate import Estimate
from lexapp.scoring.frames.scope import frame_scope
from lexapp.scoring.frames.scorer import FrameScorer
from lexapp.scoring.sample import JudgedSample
from lexapp.scoring.standard import Standard, Tally
from lexapp.scoring.wording import counted

UNFILTERED = "nof"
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
    reference: set[Entry]
    """The entries in scope of a reference lexicon."""
    frames: set[str]
    description: str = ""


@dataclass(frozen=True)
class FrameAssessment(Assessment):
    paper_only: bool = False
    """Without the candidates that other sources add to NoF, as the paper's tables need it."""

    @cached_property
    def in_scope(self) -> InScope:
        return self._judged_frames(self.sample) if self.sample else self._known_lemmas()

    def _judged_frames(self, sample: JudgedSample) -> InScope:
        frames = set(sample.stratum_of)
        rows = self._sampled_rows(frames)
        entries = table_entries(self._entries_at(rows))
        return InScope(rows, entries, list(map(sample.counterpart, entries)), len(rows), set(), frames)

    def _known_lemmas(self) -> InScope:
        frames = set(matched_frames(self.against, self.run).values())
        mapping = full_mapping(self.run.project)
        scope_of = partial(
            frame_scope, reference=self.against.lexicon, framenet_frames=frames, mapping=mapping
        )
        of_frames = self._rows(frames)
        table = self._entries_at(of_frames)
        # Most words are unknown to the reference, so each is looked up once, not once for each of its frames.
        one_each = table.group_by(["lemma", "pos"]).aggregate([("frame", "min")])
        words = table_entries(one_each.rename_columns({"frame_min": "frame"}))
        lemmas = pa.array([word.lemma for word in compress(words, scope_of(words).keys)], pa.string())
        rows = of_frames[pc.is_in(table["lemma"], lemmas).to_numpy()]
        entries = table_entries(self._entries_at(rows))
        scope = scope_of(entries)
        known = [key is not None for key in scope.keys]
        return InScope(
            rows[np.array(known, bool)],
            list(compress(entries, known)),
            list(filter(None, scope.keys)),
            len(of_frames),
            scope.reference,
            frames,
            scope.description,
        )

    def _sampled_rows(self, frames: set[str]) -> np.ndarray:
        rows = self._rows(frames)
        return rows[self.run.induction.sampled[rows]]

    def _rows(self, frames: set[str]) -> np.ndarray:
        rows = rows_of_groups(self.run, frames)
        return rows[in_nof(self.run.induction.candidates)[rows]] if self.paper_only else rows

    def _entries_at(self, rows: np.ndarray) -> pa.Table:
        return self.run.induction.candidates.select(Entry._fields).take(rows)

    @cached_property
    def part(self) -> Induction:
        """The run, cut down to the candidates in scope."""
        whole = self.run.induction
        plain = [name for name in whole.candidates.column_names if name not in ("supports", "closest")]
        return replace(whole, candidates=whole.candidates.select(plain).take(self.in_scope.rows))

    @cached_property
    def scorer(self) -> FrameScorer:
        found = self.in_scope
        if self.sample is None:
            reference = self.against.lexicon.entries
            return FrameScorer.against_reference(reference, found.reference, found.frames, self.claims)
        # A baseline keeps all its candidates, so against its own list it could miss nothing.
        return FrameScorer.against_judgements(
            self.sample, found.keys, own_recall=not self.run.method.baseline
        )

    @cached_property
    def unlinked(self) -> set[Entry]:
        """Those in scope that no word link supports."""
        return self.keys_where(~self.run.induction.linked[self.in_scope.rows])

    @property
    def pool(self) -> Standard:
        return self.scorer.pool

    def standard_beside(self, others: Iterable[Self]) -> Standard:
        """What another run has unjudged could be this one's misses."""
        return replace(
            self.pool, undecided=set(self.pool.undecided).union(*(each.pool.undecided for each in others))
        )

    def tally(self, setting_id: str) -> Tally:
        tally = super().tally(setting_id)
        is_whole = setting_id == UNFILTERED and in_nof(self.part.candidates).all()
        if is_whole and self.scorer.unfiltered is not None and tally.recall.value is not None:
            return replace(
                tally, recall=Estimate(1.0, n=tally.recall.n, reason="NoF’s recall is 1 by definition")
            )
        return tally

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
            "Default lexicon within NoF" if self.paper_only else "Default lexicon",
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
            " ".join(f"{rule.name}: {rule.description}" for rule in rules)
            or "No filter: all of the paper’s list.",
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
    def extent(self) -> str:
        found = self.in_scope
        if self.sample:
            induction = self.run.induction
            outside = (
                in_nof(induction.candidates) if self.paper_only else induction.sampled
            ).sum() - found.of_frames
            return f"{self.sample.description}. The candidates of other frames ({outside:,}) are not judged."
        left_out = found.of_frames - len(found.rows)
        return (
            f"precision on known lemmas. {found.description}. This leaves out {left_out:,} of the "
            f"{counted(found.of_frames, 'candidate')} in those frames ({left_out / max(found.of_frames, 1):.1%}), "
            "and with them most alignment errors. "
            f"Frames of the reference that match none in FrameNet: {len(self.unmatched_frames):,}."
        )

    @cached_property
    def unmatched_frames(self) -> list[str]:
        return [] if self.sample else unmatched_frames(self.against, self.run)

    @property
    def fitting(self) -> list[str]:
        if self.tuning_groups:
            return [
                f"lexapp’s default score and its cut-off were chosen on {len(self.tuning_groups)} of these frames "
                f"of {self.scorer.tuning_reference}. Their figures over all the frames flatter them; those on "
                "the held-out frames do not."
            ]
        return super().fitting

    def to_judge(self, groups: set[str]) -> set[Entry]:
        assert self.sample
        entries = table_entries(self._entries_at(self._sampled_rows(groups)))
        return set(map(self.sample.counterpart, entries))
