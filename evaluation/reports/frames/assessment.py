"""A frame run beside a gold standard or a reference."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations, compress
from typing import NamedTuple, Self

import numpy as np

from annotation.planning.picks import entries_at, rows_of_groups
from evaluation.gold.sample import GoldSample
from evaluation.reports.assessment import DEFAULT, Assessment, Setting
from evaluation.reports.exhibits import Line
from evaluation.reports.frames.mapping import full_mapping, matched_frames, unmatched_frames
from lexapp.corpus.arrays import distinct_rows
from lexapp.files.store import array, numbers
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
    of_frames: np.ndarray
    """The rows of all the candidates in the same frames."""
    reference: set[Entry]
    """The entries in scope of a reference lexicon."""
    frames: set[str]
    description: str = ""


@dataclass(frozen=True)
class FrameAssessment(Assessment):
    whole: "FrameAssessment | None" = None
    """If given, this is that one without the candidates that other sources add to NoF, for the paper's tables."""

    @property
    def paper_only(self) -> bool:
        return self.whole is not None

    @cached_property
    def sample(self) -> GoldSample | None:
        return self.whole.sample if self.whole else super().sample

    @cached_property
    def in_scope(self) -> InScope:
        if self.whole:
            return self._within_nof(self.whole.in_scope)
        return self._judged_frames(self.sample) if self.sample else self._known_lemmas()

    def _within_nof(self, found: InScope) -> InScope:
        nof = in_nof(self.run.induction.candidates)
        kept = nof[found.rows]
        entries, keys = (list(compress(each, kept.tolist())) for each in (found.entries, found.keys))
        of_frames = found.of_frames[nof[found.of_frames]]
        return found._replace(rows=found.rows[kept], entries=entries, keys=keys, of_frames=of_frames)

    def _judged_frames(self, sample: JudgedSample) -> InScope:
        frames = set(sample.stratum_of)
        rows = self._sampled_rows(frames)
        entries = entries_at(self.run, rows)
        return InScope(rows, entries, list(map(sample.counterpart, entries)), rows, set(), frames)

    def _known_lemmas(self) -> InScope:
        frames = set(matched_frames(self.against, self.run).values())
        of_frames = self._rows(frames)
        table = self.run.induction.candidates.select(Entry._fields).take(of_frames)
        # Each word is looked up once, not once for each of its frames.
        codes = (array(table, name).dictionary_encode().indices.to_numpy() for name in ("lemma", "pos"))
        one_each, words = distinct_rows(codes)
        mapping = full_mapping(self.run.project)
        scope = frame_scope(table_entries(table.take(one_each)), self.against.lexicon, frames, mapping)
        known = np.array(list(map(bool, scope.keys)), bool)[words]
        entries = table_entries(table.filter(known))
        cited = filter(None, map(scope.keys.__getitem__, words[known].tolist()))
        keys = [Entry(entry.frame, key.lemma, key.pos) for entry, key in zip(entries, cited, strict=True)]
        return InScope(of_frames[known], entries, keys, of_frames, scope.reference, frames, scope.description)

    def _sampled_rows(self, frames: set[str]) -> np.ndarray:
        rows = self._rows(frames)
        return rows[self.run.induction.sampled[rows]]

    def _rows(self, frames: set[str]) -> np.ndarray:
        rows = rows_of_groups(self.run, frames)
        return rows[in_nof(self.run.induction.candidates)[rows]] if self.paper_only else rows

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
            outside = (in_nof(induction.candidates) if self.paper_only else induction.sampled).sum() - len(
                found.of_frames
            )
            return f"{self.sample.description}. The candidates of other frames ({outside:,}) are not judged."
        of_frames = len(found.of_frames)
        left_out = of_frames - len(found.rows)
        return (
            f"precision on known lemmas. {found.description}. This leaves out {left_out:,} of the "
            f"{counted(of_frames, 'candidate')} in those frames ({left_out / max(of_frames, 1):.1%}), "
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
        if groups == self.in_scope.frames:
            return set(self.in_scope.keys)
        entries = entries_at(self.run, self._sampled_rows(groups))
        return set(map(self.sample.counterpart, entries))
