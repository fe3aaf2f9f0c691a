"""What two valency lexicons can be compared on: the verbs that both have, at the detail that both record."""

from collections import Counter
from collections.abc import Collection, Sequence

from lexapp.lexicons.detail import common_detail, frames_by_verb
from lexapp.lexicons.lexicon import Entry, Scope
from lexapp.lexicons.matching import counterpart
from lexapp.lexicons.notation import Detail, at_detail

BASELINE_FRAMES = 3


def compared_form(entry: Entry, listed: Collection[str], detail: Detail) -> Entry:
    """The entry as a reference that lists these frames for its verb would write it."""
    frame = at_detail(entry.frame, detail)
    if detail is not Detail.COARSE:
        frame = counterpart(frame, listed) or frame
    return Entry(frame, entry.lemma, "v")


def valency_scope(
    entries: Sequence[Entry],
    reference: Collection[Entry],
    detail: Detail | None = None,
    verbs: Collection[str] | None = None,
) -> Scope:
    """`verbs` replaces the verbs of `entries`, as for a sample: one that has no entry then counts as missed."""
    detail = detail or common_detail(entries, reference)
    listed = frames_by_verb(reference, detail)
    own = {entry.lemma for entry in entries} if verbs is None else set(verbs)
    shared = own & listed.keys()
    return Scope(
        f"{len(shared):,} shared verbs (of {len(own):,}, and of {len(listed):,} in the reference), "
        f"at {detail.description}",
        [
            compared_form(entry, listed[entry.lemma], detail) if entry.lemma in shared else None
            for entry in entries
        ],
        {Entry(frame, verb, "v") for verb in shared for frame in listed[verb]},
    )


def constant_baseline(scope: Scope) -> set[Entry]:
    """The reference's three commonest frames, given to every verb. Score it against `scope.reference`."""
    counts = Counter(entry.frame for entry in scope.reference)
    commonest = sorted(counts, key=lambda frame: (-counts[frame], frame))[:BASELINE_FRAMES]
    return {Entry(frame, entry.lemma, "v") for entry in scope.reference for frame in commonest}
