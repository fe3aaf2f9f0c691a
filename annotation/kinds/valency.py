from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from annotation.kinds.judging import Description, Judging
from annotation.kinds.slots import SlotsForm, gloss
from annotation.models import Campaign, Item
from annotation.queue.judging import FRAME_CHARACTERS
from lexapp.corpus.concordance.concordance import Order
from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import format_frame, parse_frame, takes_preposition

_REPEATABLE = ("POBJ", "DUMMY")


@dataclass(frozen=True)
class FrameDescription(Description):
    wording: str = ""
    slots: list[tuple[str, str]] = field(default_factory=list)


class ValencyJudging(Judging):
    folder = "valency"
    lines = 10
    proposal_form = SlotsForm
    previews_proposal = True

    def describe(self, campaign: Campaign, item: Item, order: Order) -> Description:
        try:
            slots = parse_frame(item.frame)
        except InputError:
            # An imported item may be in a notation of its own.
            return FrameDescription(self, order)
        return FrameDescription(
            self, order, campaign.run.describe(item.entry), [(str(slot), gloss(slot)) for slot in slots]
        )

    def clean_addition(self, entry: Entry, beside: Item) -> Entry:
        frame = format_frame(parse_frame(entry.frame))
        if len(frame) > FRAME_CHARACTERS:
            raise InputError("That frame is too long.")
        return Entry(frame, entry.lemma, beside.pos)

    def check_addition(self, entry: Entry, known: Iterable[Entry]) -> None:
        slots = parse_frame(entry.frame)
        for slot in slots:
            if takes_preposition(slot.function, slot.category) and not slot.preposition:
                raise InputError(f"{slot} needs its preposition, as in {slot._replace(preposition='pour')}.")
        counts = Counter(slot if slot.function in _REPEATABLE else slot.function for slot in slots)
        if twice := next((each for each, count in counts.items() if count > 1), None):
            raise InputError(f"The frame has {twice} twice.")

    def frame_key(self, frame: str) -> str:
        with suppress(InputError):
            frame = format_frame(parse_frame(frame))
        return fold(frame).replace(" ", "")

    def imported_entry(self, frame: str, lemma: str, pos: str) -> Entry:
        return Entry(format_frame(parse_frame(frame)), lemma, "v")


JUDGING = ValencyJudging()
