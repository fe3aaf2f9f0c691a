"""A valency lexicon scored against a reference, beside the constant baseline."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import attrgetter

from lexapp.lexicons.detail import common_detail
from lexapp.lexicons.lexicon import Entry, Scope
from lexapp.lexicons.notation import Detail
from lexapp.metrics.scores import Scores, SetScores, Strata, score_sets
from lexapp.scoring.valency.scope import constant_baseline, valency_scope


@dataclass(frozen=True)
class Comparison:
    scope: Scope
    detail: Detail
    verbs: int
    reference_verbs: int
    shared_verbs: int
    result: SetScores[Entry]
    on_all_verbs: Scores
    """The reference's verbs that the lexicon lacks are misses here, so leaving verbs out gains nothing."""
    baseline: SetScores[Entry]
    baseline_frames: list[str]


def compare(
    entries: Sequence[Entry],
    reference: Collection[Entry],
    detail: Detail | None = None,
    verbs: Collection[str] | None = None,
    strata: Strata | None = None,
) -> Comparison:
    """Intervals resample verbs. `detail` and `verbs` are those of `valency_scope`."""
    detail = detail or common_detail(entries, reference)
    scope = valency_scope(entries, reference, detail, verbs)
    constant = constant_baseline(scope)
    verb_of = attrgetter("lemma")
    listed = {key for key in scope.keys if key}
    whole = valency_scope([], reference, detail, set(map(verb_of, reference))).reference
    return Comparison(
        scope,
        detail,
        verbs=len(set(map(verb_of, entries))),
        reference_verbs=len(set(map(verb_of, reference))),
        shared_verbs=len(set(map(verb_of, scope.reference))),
        result=score_sets(listed, scope.reference, verb_of, strata),
        on_all_verbs=score_sets(listed, whole, verb_of).scores,
        baseline=score_sets(constant, scope.reference, verb_of, strata),
        baseline_frames=sorted({entry.frame for entry in constant}),
    )
