"""A valency lexicon scored against a reference, beside the constant baseline."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import attrgetter

from lexapp.induction.valency.scope import common_detail, constant_baseline, valency_scope
from lexapp.lexicons.lexicon import Entry, Scope
from lexapp.lexicons.notation import Detail
from lexapp.metrics.scores import SetScores, Strata, score_sets


@dataclass(frozen=True)
class Comparison:
    scope: Scope
    detail: Detail
    verbs: int
    reference_verbs: int
    shared_verbs: int
    result: SetScores[Entry]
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
    return Comparison(
        scope,
        detail,
        verbs=len(set(map(verb_of, entries))),
        reference_verbs=len(set(map(verb_of, reference))),
        shared_verbs=len(set(map(verb_of, scope.reference))),
        result=score_sets({key for key in scope.keys if key}, scope.reference, verb_of, strata),
        baseline=score_sets(constant, scope.reference, verb_of, strata),
        baseline_frames=sorted({entry.frame for entry in constant}),
    )
