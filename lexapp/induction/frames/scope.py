"""What a list of frame candidates and a reference lexicon can be compared on."""

from collections.abc import Iterable, Mapping, Sequence

from lexapp.lexicons.frame_names import DEFAULT_MAPPING, match_frames
from lexapp.lexicons.lexicon import Entry, Lexicon, Scope
from lexapp.lexicons.parts_of_speech import CONTENT, split_unit_name
from lexapp.lexicons.reflexives import without_reflexive

_PLAIN_SPELLING = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "œ": "oe", "’": "'", "_": " "})


def frame_scope(
    entries: Sequence[Entry],
    reference: Lexicon,
    framenet_frames: Iterable[str],
    mapping: Mapping[str, str] = DEFAULT_MAPPING,
) -> Scope:
    """The frames that both have, and the one-word verbs, nouns and adjectives that the reference knows.

    A word that the reference lists nowhere is unjudged, not wrong. `mapping` leads from the reference's
    frame names to FrameNet's.
    """
    frames = list(framenet_frames)
    names = {entry.frame for entry in reference.entries}
    matched = match_frames(names, frames, mapping)
    shared = set(matched.values())
    own_frames = match_frames({entry.frame for entry in entries}, shared, {})

    known = [(entry.lemma, entry.pos) for entry in reference.entries]
    known += map(split_unit_name, reference.other_words)
    words = {(lemma, pos) for frame, lemma, pos in entries if frame in own_frames}
    # A reference without reflexive verbs files *sich erinnern* under *erinnern*.
    cites_reflexives = any(without_reflexive(lemma) != lemma for lemma, _ in known)
    spelling = {
        lemma: _spelling(lemma if cites_reflexives else without_reflexive(lemma))
        for lemma, _ in [*known, *words]
    }
    untagged = {spelling[lemma] for lemma, pos in [*known, *words] if not pos}

    def key(lemma: str, pos: str) -> tuple[str, str]:
        return spelling[lemma], "" if spelling[lemma] in untagged else pos

    # Compared in plain spelling, but shown as the reference first spells it.
    cited: dict[tuple[str, str], tuple[str, str]] = {}
    for lemma, pos in known:
        if pos in (*CONTENT, "") and " " not in spelling[lemma]:
            cited.setdefault(key(lemma, pos), (lemma, key(lemma, pos)[1]))
    own_words = {word: cited[key(*word)] for word in words if key(*word) in cited}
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
    description = (
        f"Known lemmas: the {len(shared)} frames that the reference shares, and the one-word verbs, nouns "
        "and adjectives that it lists under any frame"
    )
    return Scope(description, keys, in_scope, sorted(names - matched.keys()))


def _spelling(lemma: str) -> str:
    return lemma.casefold().translate(_PLAIN_SPELLING)
