"""Frames that a coarser lexicon, such as TreeLex, brought into a campaign that amends a finer one."""

from collections import defaultdict

from lexapp.lexicons.detail import common_detail
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail, at_detail, format_frame, parse_frame, takes_preposition


def in_terms_of(reference: list[Entry], present: list[Entry]) -> dict[Entry, Entry | None]:
    """What each frame that is too vague for the reference enters it as: None if a finer one says it already.

    Left as it is, one ATB would make all of DV+ count as coarse, and `POBJ:PP` beside `POBJ:PP[sur]` would be
    an entry that no run can find.
    """
    detail, listed = common_detail(reference), {(entry.lemma, entry.frame) for entry in reference}
    vague, exact = [], defaultdict(list)
    for entry in present:
        if _own_detail(entry.frame) < detail and (entry.lemma, entry.frame) not in listed:
            vague.append(entry)
        else:
            exact[entry.lemma].append(entry.frame)
    return {
        entry: None if _covers(entry.frame, exact[entry.lemma]) else entry._replace(frame=_named(entry.frame))
        for entry in vague
    }


def _own_detail(frame: str) -> Detail:
    slots = parse_frame(frame)
    if any(slot.function == "ATB" for slot in slots):
        return Detail.COARSE
    bare = any(takes_preposition(slot.function, slot.category) and not slot.preposition for slot in slots)
    return Detail.NO_PREPOSITIONS if bare else Detail.FULL


def _covers(frame: str, finer: list[str]) -> bool:
    detail = _own_detail(frame)
    return at_detail(frame, detail) in {at_detail(each, detail) for each in finer}


def _named(frame: str) -> str:
    """An attribute is that of the object if there is one."""
    slots = parse_frame(frame)
    function = "ATO" if any(slot.function == "OBJ" for slot in slots) else "ATS"
    return format_frame(
        slot._replace(function=function) if slot.function == "ATB" else slot for slot in slots
    )
