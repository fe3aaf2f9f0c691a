"""What a list of frame candidates and a reference lexicon can be compared on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from lexapp.lexicons.frame_names import DEFAULT_MAPPING, match_frames
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.parts_of_speech import CONTENT, split_unit_name
from lexapp.lexicons.reflexives import without_reflexive

_PLAIN_SPELLING = {"ä": "ae", "ö": "oe", "ü": "ue", "œ": "oe", "’": "'", "_": " "}


@dataclass(frozen=True)
class Scope:
    """A list of entries and a reference, cut down to what they can be compared on."""

    description: str
    keys: list[Entry | None]
    """For each given entry, the form in which it is compared, or None if it is out of scope."""
    reference: set[Entry]
    """The reference's entries that are in scope, in that same form."""
    unmatched_frames: list[str] = field(default_factory=list)


def frame_scope(
    entries: Sequence[Entry],
    reference: Lexicon,
    framenet_frames: Iterable[str] | None,
    mapping: Mapping[str, str] = DEFAULT_MAPPING,
) -> Scope:
    """The reference's frames, and the one-word verbs, nouns and adjectives that it knows.

    A word that the reference lists nowhere is unjudged, not wrong. A frame is left out only if FrameNet lacks
    it, never because `entries` do. `mapping` leads from older frame names to FrameNet's.
    """
    names, own_names = ({entry.frame for entry in each} for each in (reference.entries, entries))
    if framenet_frames is None:
        heirs = set(mapping.values())
        frames = sorted(heirs | (names - match_frames(names, heirs, mapping).keys()))
    else:
        frames = list(framenet_frames)
    matched = match_frames(names, frames, mapping)
    shared = set(matched.values())
    # A name that FrameNet uses means that frame, whatever the reference means by it.
    renamed = match_frames(own_names, frames, mapping) | match_frames(own_names, frames, {})
    own_frames = {name: frame for name, frame in renamed.items() if frame in shared}

    known = [(entry.lemma, entry.pos) for entry in reference.entries]
    known += map(split_unit_name, reference.other_words)
    words = {(lemma, pos) for frame, lemma, pos in entries if frame in own_frames}
    # A reference without reflexive verbs files *sich erinnern* under *erinnern*.
    cites_reflexives = any(without_reflexive(lemma) != lemma for lemma, _ in known)
    spelling = {lemma: _spelling(lemma, cites_reflexives) for lemma, _ in [*known, *words]}
    untagged = {spelling[lemma] for lemma, pos in [*known, *words] if not pos}

    def key(lemma: str, pos: str) -> tuple[str, str]:
        return spelling[lemma], "" if spelling[lemma] in untagged else pos

    # Compared in plain spelling, but shown as the reference first spells it.
    cited: dict[tuple[str, str], tuple[str, str]] = {}
    for lemma, pos in known:
        if pos in (*CONTENT, "") and " " not in spelling[lemma]:
            cited.setdefault(key(lemma, pos), (lemma, key(lemma, pos)[1]))
    own_words = {word: own for word in words if (own := cited.get(key(*word)))}
    keys = [
        Entry(own_frames[frame], *own_words[lemma, pos])
        if frame in own_frames and (lemma, pos) in own_words
        else None
        for frame, lemma, pos in entries
    ]
    in_scope = {
        Entry(matched[frame], *cited[key(lemma, pos)])
        for frame, lemma, pos in reference.entries
        if frame in matched and key(lemma, pos) in cited
    }
    which = "of the reference" if framenet_frames is None else "that the reference shares with FrameNet"
    description = (
        f"Known lemmas: the {len(shared)} frames {which}, and the one-word verbs, nouns and adjectives that it "
        "lists under any frame"
    )
    return Scope(description, keys, in_scope, sorted(names - matched.keys()))


@lru_cache(maxsize=1 << 16)
def _spelling(lemma: str, keeps_reflexive: bool) -> str:
    folded = (lemma if keeps_reflexive else without_reflexive(lemma)).casefold()
    return (
        folded
        if _PLAIN_SPELLING.keys().isdisjoint(folded)
        else folded.translate(str.maketrans(_PLAIN_SPELLING))
    )
