"""Frames that leave something open, as Dicovalence's do, and the frames that fill it in."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product

from lexapp.lexicons.notation import ANY_PLACE, Slot, format_frame, parse_frame

PLACE_PREPOSITIONS = frozenset(
    {"à", "dans", "sur", "sous", "en", "chez", "vers", "devant", "derrière", "entre", "parmi", "jusqu'à"}
    | {"près de", "auprès de", "autour de", "au sein de", "au-dessus de", "à travers", "à côté de"}
)


def open_slots(slot: Slot) -> list[Slot]:
    """The slot itself, and then each vaguer slot that it is a case of."""
    if slot.function in ("ATS", "ATO"):
        return list(dict.fromkeys([slot, Slot(slot.function, "XP")]))
    if slot.category == "PP" and slot.preposition in PLACE_PREPOSITIONS:
        return [slot, Slot("POBJ", "PP", ANY_PLACE)]
    return [slot]


@lru_cache(maxsize=1 << 14)
def open_frames(frame: str) -> tuple[str, ...]:
    """The frame itself, and then each vaguer frame that it is a case of."""
    return tuple(dict.fromkeys(map(format_frame, product(*map(open_slots, parse_frame(frame))))))


def counterpart(frame: str, listed: Collection[str]) -> str | None:
    """The listed frame that says the same: an equal one, else a vaguer one, else a more exact one."""
    vaguer = next((option for option in open_frames(frame) if option in listed), None)
    return vaguer or min((option for option in listed if frame in open_frames(option)), default=None)
