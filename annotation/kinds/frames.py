from collections.abc import Iterable
from dataclasses import dataclass

from django import forms

from annotation.kinds.judging import Description, Judging, ProposalForm
from annotation.models import Campaign, Item
from lexapp.corpus.concordance.concordance import Order
from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.lexicons.framenet_xml import Frame
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import verb_spelling
from lexapp.lexicons.parts_of_speech import PARTS_OF_SPEECH
from lexapp.lexicons.typed import LEMMA_CHARACTERS, clean_pos, clean_unit


class UnitForm(ProposalForm):
    lemma = forms.CharField(label="Lemma or expression", max_length=LEMMA_CHARACTERS)
    pos = forms.ChoiceField(
        label="Part of speech", choices=[("", "Choose…"), *PARTS_OF_SPEECH], required=False
    )
    field_order = ["lemma", "pos"]

    def entry(self, beside: Item) -> Entry:
        return Entry(beside.frame, self.cleaned_data["lemma"], self.cleaned_data["pos"])


@dataclass(frozen=True)
class UnitDescription(Description):
    frame: Frame | None

    @property
    def explains_group(self) -> bool:
        return self.frame is not None

    @property
    def units(self) -> str:
        return ", ".join(unit.name for unit in self.frame.units) if self.frame else ""


class FrameJudging(Judging):
    folder = "frames"
    lines = 6  # A translation doubles each.
    proposal_form = UnitForm
    has_parts_of_speech = True

    def describe(self, campaign: Campaign, item: Item, order: Order) -> Description:
        framenet = campaign.run.framenet
        return UnitDescription(self, order, framenet.imported.frames.get(item.frame) if framenet else None)

    def clean_addition(self, entry: Entry, beside: Item) -> Entry:
        return clean_unit(entry)

    def check_addition(self, entry: Entry, known: Iterable[Entry]) -> None:
        """Another part of speech makes another word: *Versprechen* beside *versprechen*."""
        spelling = verb_spelling(entry.lemma)
        twins = [
            each for each in known if each.pos in ("", entry.pos) and verb_spelling(each.lemma) == spelling
        ]
        if twins and entry not in twins:
            raise InputError(
                f"This frame already has “{twins[0].lemma}”. "
                "Add it in that spelling, and correct its lemma if that is wrong."
            )

    def frame_key(self, frame: str) -> str:
        return fold(frame).replace(" ", "")

    def imported_entry(self, frame: str, lemma: str, pos: str) -> Entry:
        return Entry(frame, lemma, clean_pos(pos))


JUDGING = FrameJudging()
