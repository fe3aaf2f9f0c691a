from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from annotation.kinds.judging import Description, Judging
from annotation.kinds.slots import SlotsForm, gloss
from annotation.models import Campaign, Item
from lexapp.corpus.concordance.concordance import Order
from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import format_frame, parse_frame
from lexapp.lexicons.typed import check_slots, clean_valency_frame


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
        return Entry(clean_valency_frame(entry.frame), entry.lemma, beside.pos)

    def check_addition(self, entry: Entry, known: Iterable[Entry]) -> None:
        check_slots(entry.frame)

    def frame_key(self, frame: str) -> str:
        with suppress(InputError):
            frame = format_frame(parse_frame(frame))
        return fold(frame).replace(" ", "")

    def imported_entry(self, frame: str, lemma: str, pos: str) -> Entry:
        return Entry(format_frame(parse_frame(frame)), lemma, "v")


JUDGING = ValencyJudging()
