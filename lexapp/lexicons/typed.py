"""Entries and comments as people type them, checked and brought to one spelling."""

import unicodedata
from collections import Counter

from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import format_frame, parse_frame, takes_preposition
from lexapp.lexicons.parts_of_speech import framenet_pos, is_pos, split_unit_name

COMMENT_CHARACTERS = 5000
LEMMA_CHARACTERS = FRAME_CHARACTERS = 300
_REPEATABLE = ("POBJ", "DUMMY")


def clean_lemma(lemma: str) -> str:
    lemma = unicodedata.normalize("NFC", " ".join(lemma.replace("\0", "").split()))
    if len(lemma) > LEMMA_CHARACTERS:
        raise InputError(f"A lemma can have {LEMMA_CHARACTERS} characters at most.")
    return lemma


def clean_pos(pos: str) -> str:
    pos = pos.strip()
    if pos and not is_pos(pos):
        raise InputError(f"“{pos[:20]}” is no part of speech. Use v, n, a, adv or prep.")
    return framenet_pos(pos)


def clean_comment(comment: str, name: str = "comment") -> str:
    comment = comment.replace("\0", "").replace("\r\n", "\n").strip()
    if len(comment) > COMMENT_CHARACTERS:
        raise InputError(f"A {name} can have {COMMENT_CHARACTERS:,} characters at most.")
    return comment


def clean_unit(entry: Entry) -> Entry:
    """The part of speech may also follow the lemma: `promettre.v`."""
    lemma, typed_pos = split_unit_name(clean_lemma(entry.lemma))
    chosen_pos = clean_pos(entry.pos)
    if not any(character.isalpha() for character in lemma):
        raise InputError("Give the lemma.")
    if not (typed_pos or chosen_pos):
        raise InputError("Choose the part of speech.")
    if typed_pos and chosen_pos and typed_pos != chosen_pos:
        raise InputError(
            f"The lemma ends in “.{typed_pos}”, but its part of speech is given as “{chosen_pos}”."
        )
    return Entry(entry.frame, lemma.strip(), typed_pos or chosen_pos)


def clean_valency_frame(text: str) -> str:
    frame = format_frame(parse_frame(text))
    if len(frame) > FRAME_CHARACTERS:
        raise InputError("That frame is too long.")
    return frame


def check_slots(frame: str) -> None:
    """Refuses slips. A reference's frames may be vaguer than this allows."""
    slots = parse_frame(frame)
    for slot in slots:
        if takes_preposition(slot.function, slot.category) and not slot.preposition:
            raise InputError(f"{slot} needs its preposition, as in {slot._replace(preposition='pour')}.")
    counts = Counter(slot if slot.function in _REPEATABLE else slot.function for slot in slots)
    if twice := next((each for each, count in counts.items() if count > 1), None):
        raise InputError(f"The frame has {twice} twice.")
