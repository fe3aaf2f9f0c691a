"""Readings that one sentence leaves open, settled by the verb's other sentences."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from lexapp.lexicons.notation import REFLEXIVE, Slot, format_frame, parse_frame

_CLEAR_LEAD = 3
_DE_INFINITIVE, _DIRECT_INFINITIVE = Slot("DEOBJ", "VPinf"), Slot("OBJ", "VPinf")


class Sighting(NamedTuple):
    verb: str
    frame: str
    rival: str
    """Another frame that the same words could show, or nothing."""


def settle(counts: Mapping[Sighting, int]) -> dict[Sighting, str]:
    """The frame of each sighting. A rival wins where it is clearly commoner in sentences that leave no doubt."""
    direct = _verbs_with_direct_infinitives(counts)
    frames = {}
    for sighting in counts:
        verb, frame, rival = sighting
        own, other = (counts.get(Sighting(verb, option, ""), 0) for option in (frame, rival))
        slots = set(parse_frame(frame))
        if other > _CLEAR_LEAD * own:
            frame = rival
        elif verb in direct and _DE_INFINITIVE in slots and not _has_object(slots) and REFLEXIVE not in slots:
            frame = format_frame(slots - {_DE_INFINITIVE} | {_DIRECT_INFINITIVE})
        frames[sighting] = frame
    return frames


def changed_function(before: str, after: str) -> tuple[str, str]:
    """The function that an argument lost and the one that it gained; both empty if none did."""
    old, new = ({slot.function for slot in parse_frame(frame)} for frame in (before, after))
    return (min(old - new), min(new - old)) if old - new and new - old else ("", "")


def _verbs_with_direct_infinitives(counts: Mapping[Sighting, int]) -> set[str]:
    """*De* with an infinitive has the function of the nouns that it alternates with.

    It is the object of *accepter* (*accepter une offre*), but the DEOBJ of *rêver* (*rêver d'une offre*).
    """
    leaning: Counter[str] = Counter()
    for (verb, frame, _), count in counts.items():
        slots = set(parse_frame(frame))
        if REFLEXIVE not in slots and _has_object(slots):
            leaning[verb] += count
        elif REFLEXIVE not in slots and Slot("DEOBJ", "PP", "de") in slots:
            leaning[verb] -= 2 * count
    return set(+leaning)


def _has_object(slots: set[Slot]) -> bool:
    return any(slot.function == "OBJ" for slot in slots)
