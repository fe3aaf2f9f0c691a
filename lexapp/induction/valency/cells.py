"""Gardent's 3×3 strata: how frequent a verb is, and how many frames it was given."""

from collections import Counter
from collections.abc import Iterable, Mapping

from lexapp.induction.result import Induction

_FREQUENCIES = ("low frequency", "medium frequency", "high frequency")
_SIZES = ("few frames", "some frames", "many frames")
CELLS = tuple(f"{frequency}, {size}" for frequency in _FREQUENCIES for size in _SIZES)


def cells(induction: Induction, verbs: Iterable[str]) -> dict[str, str]:
    """The cell of each of these verbs that the run has. Thirds are taken among them, so a cell can be empty."""
    wanted = set(verbs)
    frequencies: dict[str, int] = {}
    sizes: Counter[str] = Counter()
    columns = (induction.candidates[name].to_pylist() for name in ("lemma", "verb_count", "kept"))
    for verb, frequency, kept in zip(*columns, strict=True):
        if verb in wanted:
            frequencies[verb] = frequency
            sizes[verb] += kept
    rows, places = _thirds(frequencies), _thirds(sizes)
    return {verb: CELLS[3 * rows[verb] + places[verb]] for verb in frequencies}


def _thirds(values: Mapping[str, int]) -> dict[str, int]:
    """Verbs with the same value go together to the third in which their middle falls."""
    third_of, below = {}, 0
    for value, tied in sorted(Counter(values.values()).items()):
        third_of[value] = 3 * (2 * below + tied) // (2 * len(values))
        below += tied
    return {verb: third_of[value] for verb, value in values.items()}
