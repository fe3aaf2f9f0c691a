"""An addition in its one spelling, and the slips for which it is refused."""

from collections import Counter
from collections.abc import Iterable

from annotation.models import Item
from annotation.queue.judging import FRAME_CHARACTERS, clean_lemma, clean_pos
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import format_frame, parse_frame, takes_preposition, verb_spelling
from lexapp.lexicons.parts_of_speech import split_unit_name
from lexapp.projects.kinds import VALENCY

_REPEATABLE = ("POBJ", "DUMMY")


def clean_entry(entry: Entry, beside: Item) -> Entry:
    return _clean_frame(entry, beside) if beside.campaign.project.kind is VALENCY else _clean_unit(entry)


def check_new_entry(entry: Entry, beside: Item, known: Iterable[Entry]) -> None:
    """Only for one that is no item yet: a reference's frame can be coarser than an addition may be."""
    if beside.campaign.project.kind is VALENCY:
        check_slots(entry.frame)
    else:
        _refuse_twin(entry, known)


def check_slots(frame: str) -> None:
    slots = parse_frame(frame)
    for slot in slots:
        if takes_preposition(slot.function, slot.category) and not slot.preposition:
            raise InputError(f"{slot} needs its preposition, as in {slot._replace(preposition='pour')}.")
    counts = Counter(slot if slot.function in _REPEATABLE else slot.function for slot in slots)
    if twice := next((each for each, count in counts.items() if count > 1), None):
        raise InputError(f"The frame has {twice} twice.")


def _refuse_twin(entry: Entry, known: Iterable[Entry]) -> None:
    """Another part of speech makes another word: *Versprechen* beside *versprechen*."""
    spelling = verb_spelling(entry.lemma)
    twins = [each for each in known if each.pos in ("", entry.pos) and verb_spelling(each.lemma) == spelling]
    if twins and entry not in twins:
        raise InputError(
            f"This frame already has “{twins[0].lemma}”. "
            "Add it in that spelling, and correct its lemma if that is wrong."
        )


def _clean_unit(entry: Entry) -> Entry:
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


def _clean_frame(entry: Entry, beside: Item) -> Entry:
    frame = format_frame(parse_frame(entry.frame))
    if len(frame) > FRAME_CHARACTERS:
        raise InputError("That frame is too long.")
    return Entry(frame, entry.lemma, beside.pos)
