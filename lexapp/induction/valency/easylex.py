"""Gardent's statistical filter, after Zeman and Sarkar: a rare frame hands its uses to a shorter one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from lexapp.corpus.hits import Support
from lexapp.lexicons.notation import format_frame, parse_frame


class Candidate(NamedTuple):
    frame: str
    score: float
    kept: bool
    supports: list[Support]


@lru_cache(maxsize=1 << 14)
def shortened(frame: str) -> str | None:
    """Without its most oblique argument. None if it has only a subject and DUMMY marks."""
    slots = list(parse_frame(frame))
    arguments = [slot for slot in slots if slot.function not in ("SUJ", "DUMMY")]
    if not arguments or len(slots) == 1:
        return None
    slots.remove(arguments[-1])
    return format_frame(slots)


def statistical_filter(observed: Iterable[Support], verb_count: int, threshold: float) -> list[Candidate]:
    """Every frame on the way. Its score is its share of the verb's uses, with those handed down to it."""
    by_length: defaultdict[int, dict[str, list[Support]]] = defaultdict(dict)
    for support in observed:
        by_length[len(parse_frame(support.name))][support.name] = [support]
    candidates = []
    for length in range(max(by_length, default=0), 0, -1):
        for frame, supports in by_length[length].items():
            share = sum(support.size for support in supports) / verb_count
            candidates.append(Candidate(frame, share, share >= threshold, supports))
            if share < threshold and (shorter := shortened(frame)):
                by_length[length - 1].setdefault(shorter, []).extend(supports)
    return candidates
