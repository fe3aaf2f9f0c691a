"""The form in which two valency lexicons are compared, and the constant answer that either has to beat."""

from collections import Counter
from collections.abc import Collection

from lexapp.lexicons.detail import common_detail, frames_by_verb
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.matching import counterpart
from lexapp.lexicons.notation import Detail, at_detail

BASELINE_FRAMES = 3


def compared_form(entry: Entry, listed: Collection[str], detail: Detail) -> Entry:
    """The entry as a reference that lists these frames for its verb would write it."""
    frame = at_detail(entry.frame, detail)
    if detail is not Detail.COARSE:
        frame = counterpart(frame, listed) or frame
    return Entry(frame, entry.lemma, "v")


def commonest_frames(reference: Collection[Entry], verbs: Collection[str], detail: Detail) -> list[str]:
    """The constant baseline's: the three that the reference lists most often for these verbs."""
    listed = frames_by_verb(reference, detail)
    counts = Counter(frame for verb in listed.keys() & set(verbs) for frame in listed[verb])
    return sorted(sorted(counts, key=lambda frame: (-counts[frame], frame))[:BASELINE_FRAMES])


def for_every(verbs: Collection[str], frames: list[str]) -> set[Entry]:
    return {Entry(frame, verb, "v") for frame in frames for verb in verbs}


def constant_baseline(lexicon: Collection[Entry], reference: Collection[Entry]) -> set[Entry]:
    """For the verbs that both have, at the detail that both record."""
    shared = {entry.lemma for entry in lexicon} & {entry.lemma for entry in reference}
    return for_every(shared, commonest_frames(reference, shared, common_detail(lexicon, reference)))
