"""Readings that one sentence leaves open, settled by the verb's other sentences."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from lexapp.induction.valency.rivals import ANY_LONGER
from lexapp.lexicons.notation import IMPERSONAL, REFLEXIVE, Slot, format_frame, parse_frame

_CLEAR_LEAD = 3
_DE = Slot("DEOBJ", "PP", "de")
# Few uses end their sentence, so a bare frame is real unless it hardly ever does.
_LEAST_LONGER, _LOST_LEAD = 5, 60
_CLAUSES = ("VPinf", "Ssub")
_DE_INFINITIVE, _DIRECT_INFINITIVE = Slot("DEOBJ", "VPinf"), Slot("OBJ", "VPinf")


class Sighting(NamedTuple):
    verb: str
    frame: str
    rival: str
    """Another frame that the same words could show, or nothing."""


def settle(counts: Mapping[Sighting, int]) -> dict[Sighting, str]:
    """The frame of each sighting; empty if it shows none.

    A rival wins where it is clearly commoner in sentences that leave no doubt.
    """
    clear: Counter[tuple[str, Hashable]] = Counter()
    longer: Counter[tuple[str, frozenset[Slot]]] = Counter()
    for (verb, frame, rival), count in counts.items():
        clear[verb, frame] += count * (not rival)
        clear[verb, _functions(frame)] += count * (not rival or _DE in parse_frame(frame))
        longer[verb, _marks(frame)] += count * _needs_complement(frame)

    def chosen(verb: str, frame: str, rival: str) -> str:
        if rival == ANY_LONGER:
            return (
                "" if longer[verb, _marks(frame)] > _LEAST_LONGER + _LOST_LEAD * clear[verb, frame] else frame
            )
        # *L'informer que* is too rare to count, but *l'informer de cela* speaks for it.
        own, other = (_functions(each) if "DEOBJ:Ssub" in rival else each for each in (frame, rival))
        if "DEOBJ:Ssub" in rival and clear[verb, other] < 2:
            return frame
        # An infinitive that follows is evidence in itself.
        lead = 1 if rival.count("VPinf") > frame.count("VPinf") else _CLEAR_LEAD
        return rival if rival and clear[verb, other] > lead * clear[verb, own] else frame

    frames = {sighting: chosen(*sighting) for sighting in counts}
    direct = _verbs_with_direct_infinitives(
        (sighting.verb, frame, counts[sighting]) for sighting, frame in frames.items() if frame
    )
    for sighting, frame in frames.items():
        slots = set(parse_frame(frame)) if "VPinf" in frame and sighting.verb in direct else set()
        if _DE_INFINITIVE in slots and "OBJ" not in _functions(frame) and REFLEXIVE not in slots:
            frames[sighting] = format_frame(slots - {_DE_INFINITIVE} | {_DIRECT_INFINITIVE})
    return frames


def changed_functions(before: str, after: str) -> dict[str, str | None]:
    """For each function that an argument lost, the one that it gained, or None if it is no argument now."""
    old, new = (set(parse_frame(frame)) for frame in (before, after))
    gone = {slot.function for slot in old} - {slot.function for slot in new}
    return dict.fromkeys(gone) | {
        lost.function: gained.function
        for lost in old - new
        for gained in new - old
        if (lost.category in _CLAUSES) == (gained.category in _CLAUSES)
    }


@lru_cache(maxsize=1 << 14)
def _marks(frame: str) -> frozenset[Slot]:
    return frozenset(slot for slot in parse_frame(frame) if slot.function == "DUMMY")


@lru_cache(maxsize=1 << 14)
def _needs_complement(frame: str) -> bool:
    """Whether it has one that cannot be a modifier."""
    slots = parse_frame(frame)
    complements = (slot for slot in slots if slot.function not in ("SUJ", "DUMMY"))
    return any(
        slot.function == "OBJ" or slot.category in _CLAUSES or IMPERSONAL in slots for slot in complements
    )


@lru_cache(maxsize=1 << 14)
def _functions(frame: str) -> frozenset[str]:
    return frozenset(slot.function for slot in parse_frame(frame))


def _verbs_with_direct_infinitives(uses: Iterable[tuple[str, str, int]]) -> set[str]:
    """*De* with an infinitive has the function of the nouns that it alternates with.

    It is the object of *accepter* (*accepter une offre*), but the DEOBJ of *rêver* (*rêver d'une offre*).
    """
    leaning: Counter[str] = Counter()
    for verb, frame, count in uses:
        slots = parse_frame(frame)
        if REFLEXIVE not in slots and "OBJ" in _functions(frame):
            leaning[verb] += count
        elif REFLEXIVE not in slots and _DE in slots:
            leaning[verb] -= 2 * count
    return set(+leaning)
