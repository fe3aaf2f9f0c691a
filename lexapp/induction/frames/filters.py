"""The paper's six filters, in any combination, from a run's stored columns alone."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.arrays import group_max, group_sum, share
from lexapp.errors import InputError
from lexapp.files.store import numbers
from lexapp.induction.result import Induction, in_nof
from lexapp.lexicons.parts_of_speech import CONTENT


@dataclass(frozen=True)
class Filter:
    id: str
    name: str
    description: str
    default_threshold: float | None = None

    @property
    def takes_threshold(self) -> bool:
        return self.default_threshold is not None


POS = Filter("pos", "POS", "Keeps only verbs, nouns and adjectives (eq. 4).")
BD = Filter("bd", "BD", "Counts a link only if the aligner finds it in both directions (eq. 5).")
FRD = Filter(
    "frd", "FrD", "Counts a link only for the frame that its English word has in that sentence (eq. 6)."
)
MAXFR = Filter(
    "maxfr", "MaxFr", "Keeps each word only in the frame where it has the most translation pairs (eq. 7)."
)
ENTROPY = Filter(
    "entropy",
    "Entropy",
    "Keeps words that are translated consistently: the entropy of their English words, in bits, is below "
    "the threshold (eq. 8).",
    default_threshold=2.0,
)
ENTROPY_MOD = Filter(
    "entropy_mod",
    "Entropy_mod",
    "Like Entropy, but all the English units of the candidate's frame count as one word (eq. 9).",
    default_threshold=2.0,
)
NOF = Filter(
    "nof",
    "NoF",
    "The paper’s unfiltered list: single words with enough links (eq. 3). Every filter starts from it.",
)
FILTERS = (POS, BD, FRD, MAXFR, ENTROPY, ENTROPY_MOD)


def unavailable(induction: Induction) -> dict[str, str]:
    """The filters that this run's input cannot support, each with the reason."""
    return dict(induction.summary["unavailable_filters"])


def keep(
    induction: Induction, filter_ids: Collection[str], thresholds: Mapping[str, float] | None = None
) -> np.ndarray:
    """Which of NoF pass. Token filters act first; the type filters see only the pairs that they leave."""
    counts = pair_counts(induction, filter_ids)
    kept = counts > 0 if set(filter_ids) - {NOF.id} else in_nof(induction.candidates).copy()
    if MAXFR.id in filter_ids:
        kept &= counts == group_max(numbers(induction.candidates, "word"), counts)
    for rule in FILTERS:
        if rule.id in filter_ids and rule.default_threshold is not None:
            threshold = (thresholds or {}).get(rule.id, rule.default_threshold)
            kept &= values(induction, rule.id, filter_ids) < threshold
    return kept


def values(induction: Induction, filter_id: str, filter_ids: Collection[str] = ()) -> np.ndarray:
    """One of the two entropies after the token filters among `filter_ids`.

    Only BD changes it: POS takes a target word whole or not at all, and FrD removes frames, not links.
    """
    _check(induction, filter_ids)
    if filter_id not in (ENTROPY.id, ENTROPY_MOD.id):
        raise InputError(f"The filter {filter_id} has no values; only entropy and entropy_mod do.")
    return numbers(induction.candidates, filter_id + "_bd" * (BD.id in filter_ids))


def pair_counts(induction: Induction, filter_ids: Collection[str] = ()) -> np.ndarray:
    """Each candidate's translation pairs after the token filters among `filter_ids`."""
    _check(induction, filter_ids)
    table = induction.candidates
    counts = numbers(table, "count" + "_bd" * (BD.id in filter_ids) + "_frd" * (FRD.id in filter_ids))
    counts = counts * in_nof(table)
    return counts * pc.is_in(table["pos"], pa.array(CONTENT)).to_numpy() if POS.id in filter_ids else counts


def frame_probability(induction: Induction, filter_ids: Collection[str] = ()) -> np.ndarray:
    """p(f|t) (eq. 2) after the token filters among `filter_ids`."""
    counts = pair_counts(induction, filter_ids)
    return share(counts, group_sum(numbers(induction.candidates, "word"), counts))


def _check(induction: Induction, filter_ids: Collection[str]) -> None:
    names = {rule.id: rule.name for rule in (NOF, *FILTERS)}
    for filter_id in filter_ids:
        if filter_id not in names:
            raise InputError(f"There is no filter “{filter_id}”; choose among {', '.join(names)}.")
        if reason := unavailable(induction).get(filter_id):
            raise InputError(f"The {names[filter_id]} filter is unavailable. {reason}")
