"""One file's scores against another, as lines of text and as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lexapp.lexicons.lexicon import Lexicon
from lexapp.scoring.files import (
    Reference,
    Scored,
)
from lexapp.scoring.frames.scorer import POOL
from lexapp.scoring.scorer import HELD_OUT, WEIGHTED
from lexapp.scoring.standard import Tally
from lexapp.scoring.valency.scorer import ALL_VERBS, ValencyScorer

MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
_VARIANTS = {
    HELD_OUT: ("held_out", "On the half of this reference that did not serve to choose lexapp's defaults"),
    WEIGHTED: ("weighted", "Weighted by the size of each band or cell"),
    POOL: ("pool", "Against all the entries judged correct, whoever found them"),
    ALL_VERBS: (
        "on_all_verbs",
        "On all the reference's verbs, where those that the lexicon lacks are misses",
    ),
}


@dataclass(frozen=True)
class FileReport:
    lexicon: Lexicon
    reference: Reference
    scored: Scored

    @cached_property
    def main(self) -> Tally:
        return self.scored.scorer.standard.tally(self.scored.listed)

    @cached_property
    def variants(self) -> dict[str, Tally]:
        return {name: each.tally(self.scored.listed) for name, each in self.scored.scorer.variants().items()}

    @property
    def omission(self) -> str:
        """What the lexicon leaves out altogether, and how that is counted."""
        return ""

    @property
    def skipped(self) -> dict[str, list[str]]:
        return {"lexicon": self.lexicon.skipped, "reference": self.reference.lexicon.skipped}

    @property
    def notes(self) -> list[str]:
        scorer = self.scored.scorer
        of_sample = [*scorer.sample.warnings, scorer.recall_note] if scorer.sample else []
        gap = scorer.weights.gap if scorer.weights else ""
        return [*self.reference.notes, *filter(None, [*of_sample, gap]), *self.scored.notes]

    def as_json(self) -> dict[str, Any]:
        sample = self.scored.scorer.sample
        return {
            "kind": self.reference.kind,
            **_figures(self.main),
            "scope": self.scored.scope,
            "sample": sample and sample.drawing,
            "entries": len(self.lexicon.entries),
            "entries_out_of_scope": self.scored.out_of_scope,
            "unmatched_frames": self.scored.unmatched_frames,
            **{
                key: _figures(self.variants[name]) if name in self.variants else None
                for name, (key, _) in _VARIANTS.items()
            },
            "baseline": None,
            "reference_entries": len(self.reference.lexicon.entries),
            "skipped": self.skipped,
            "notes": self.notes,
        }

    def lines(self) -> Iterator[str]:
        scored, within = self.scored, len(self.scored.scorer.standard.accepted)
        yield f"Scope: {scored.scope}."
        if not self.reference.items:
            yield f"The reference's {len(self.reference.lexicon.entries):,} entries give {within:,} within it."
        yield f"{scored.out_of_scope:,} of the lexicon's {len(self.lexicon.entries):,} entries lie outside it."
        if self.main.unjudged:
            yield f"{len(self.main.unjudged):,} within it are unjudged, and count as neither right nor wrong."
        yield from filter(None, [self.omission, *self.notes])
        if scored.unmatched_frames:
            yield f"Frames of the reference that are not in FrameNet, and left out: {len(scored.unmatched_frames):,}."
        for source, records in self.skipped.items():
            if records:
                yield f"Skipped in the {source}: {len(records):,} (--json lists them), first {records[0]}."
        counts = "\n{:,} in both, {:,} only in the lexicon, {:,} only in the reference. Brackets hold 95% intervals."
        yield from _measures(counts.format(*self.main.judged.scores.total), self.main)
        for name, tally in self.variants.items():
            yield from _measures(f"\n{_VARIANTS[name][1]}", tally)


@dataclass(frozen=True)
class FrameFileReport(FileReport):
    knows_frames: bool

    @property
    def missed(self) -> int:
        return sum(counts.misses == sum(counts) for counts in self.main.judged.scores.by_group.values())

    @property
    def omission(self) -> str:
        if not self.missed or self.main.recall.value is None:
            return ""
        scored = len(self.main.judged.scores.by_group)
        advice = "" if self.knows_frames else " --framenet DIR leaves out those that FrameNet lacks."
        return f"It has no entry in {self.missed:,} of the {scored:,} scored frames, which count as missed.{advice}"

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {
            "frames": len({entry.frame for entry in self.lexicon.entries}),
            "reference_frames": len({entry.frame for entry in self.reference.lexicon.entries}),
            "shared_frames": len(self.main.judged.scores.by_group) - self.missed,
            "missed_frames": self.missed,
        }


class ValencyFileReport(FileReport):
    @property
    def scorer(self) -> ValencyScorer:
        assert isinstance(self.scored.scorer, ValencyScorer)
        return self.scored.scorer

    @cached_property
    def baseline(self) -> Tally:
        return self.scorer.standard.tally(
            self.scorer.baseline(self.scorer.standard.groups, self.scorer.yardstick)
        )

    @property
    def omission(self) -> str:
        lacking = self.scorer.lacking_verbs
        verbs = f"It lacks {lacking:,} of the reference's verbs, which are left out." if lacking else ""
        return f"{verbs} {self.scorer.idiom_note}".strip()

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {
            "verbs": len(self.scorer.verbs),
            "reference_verbs": len(self.scorer.yardstick.verbs),
            "shared_verbs": len(self.scorer.standard.groups),
            "on_all_verbs": _figures(self.variants.get(ALL_VERBS, self.main)),
            "baseline": {**_figures(self.baseline), "frames": self.scorer.baseline_frames},
        }

    def lines(self) -> Iterator[str]:
        yield from super().lines()
        if frames := self.scorer.baseline_frames:
            yield from _measures(
                f"\nConstant baseline, which gives every verb {' and '.join(frames)}", self.baseline
            )


def _figures(tally: Tally) -> dict[str, Any]:
    estimates = {name: getattr(tally, name) for name in MEASURES}
    return {
        **{name: estimate.value for name, estimate in estimates.items()},
        "intervals": {
            name: None if estimate.low is None else [estimate.low, estimate.high]
            for name, estimate in estimates.items()
        },
        "n": {name: estimate.n for name, estimate in estimates.items()},
        "reasons": {name: estimate.reason for name, estimate in estimates.items() if estimate.reason},
        **tally.judged.scores.total._asdict(),
        "unjudged": len(tally.unjudged),
    }


def _measures(heading: str, tally: Tally) -> list[str]:
    return [heading, *(f"  {title:11}{getattr(tally, name)}" for name, title in MEASURES.items())]
