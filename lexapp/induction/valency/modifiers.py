"""Tells arguments from modifiers by their frequency, where the parse does not."""

from collections import Counter
from collections.abc import Mapping

from lexapp.induction.valency.ambiguities import Sighting
from lexapp.lexicons.notation import Slot, format_frame, parse_frame

_LEAD = 2


def without_modifiers(frames: Mapping[Sighting, str], counts: Mapping[Sighting, int]) -> dict[Sighting, str]:
    """A preposition stays if its verb has it twice as often as the other verbs do."""
    verbs, slots, together = Counter[str](), Counter[Slot](), Counter[tuple[str, Slot]]()
    for sighting, frame in ((sighting, frame) for sighting, frame in frames.items() if frame):
        verb, count = sighting.verb, counts[sighting]
        verbs[verb] += count
        for slot in parse_frame(frame):
            slots[slot] += count
            together[verb, slot] += count
    total = verbs.total()

    def is_modifier(verb: str, slot: Slot) -> bool:
        others, elsewhere = total - verbs[verb], slots[slot] - together[verb, slot]
        is_usual = together[verb, slot] * others < _LEAD * elsewhere * verbs[verb]
        return is_usual and slot.category == "PP" and slot.function in ("POBJ", "DEOBJ")

    return {
        sighting: frame
        and format_frame(slot for slot in parse_frame(frame) if not is_modifier(sighting.verb, slot))
        for sighting, frame in frames.items()
    }
