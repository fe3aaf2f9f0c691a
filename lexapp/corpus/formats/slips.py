"""A sentence is about as long as its translation. Where that stops holding, one side has slipped."""

import numpy as np

from lexapp.corpus.formats.side import Side
from lexapp.errors import InputError

_STRETCH = 200
_FARTHEST_SLIP = 20
_UNRELATED, _RELATED = 0.4, 0.7
# Harvested corpora have bad patches, which nobody can mend by hand.
_TOLERATED_SHARE = 0.1


def check_in_step(source: Side, target: Side) -> list[str]:
    """Refuses sides that would match if one were moved. Other stretches that do not match get a note."""
    starts = range(0, len(source) - _STRETCH + 1, _STRETCH)
    unmatched = [start for start in starts if _likeness(source, target, start, 0) < _UNRELATED]
    if not unmatched:
        return []
    slipped = [(start, slip) for start in unmatched if (slip := _slip(source, target, start))]
    if len(slipped) > _TOLERATED_SHARE * len(starts):
        start, slip = slipped[0]
        raise InputError(
            f"has slipped: before pair {start + _STRETCH:,}, the translations start to stand {abs(slip)} too "
            f"{'late' if slip > 0 else 'early'}. Find the line that was added or lost",
            target.path,
        )
    place = f"{unmatched[0] + 1:,} and {unmatched[0] + _STRETCH:,}"
    return [f"Between pairs {place} the lengths of the two sides do not match. Has one side slipped?"]


def _slip(source: Side, target: Side, start: int) -> int:
    slips = range(-_FARTHEST_SLIP, _FARTHEST_SLIP + 1)
    return next(
        (slip for slip in sorted(slips, key=abs) if _likeness(source, target, start, slip) > _RELATED), 0
    )


def _likeness(source: Side, target: Side, start: int, slip: int) -> float:
    """The correlation of the lengths. It is not a number where they hardly vary."""
    pairs = np.arange(max(start, -slip), min(start + _STRETCH, len(target) - slip))
    lengths = np.array([source.lengths[pairs], target.lengths[pairs + slip]])
    return np.corrcoef(lengths)[0, 1] if lengths.std(axis=1).min() > 3 else np.nan
