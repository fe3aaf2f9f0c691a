"""How an item of each kind is put before a person."""

from dataclasses import dataclass, field

from annotation.models import Campaign, Item, Purpose
from lexapp.corpus.concordance.concordance import Order
from lexapp.errors import InputError
from lexapp.induction.valency.wording import in_words
from lexapp.lexicons.framenet_xml import Frame
from lexapp.lexicons.notation import Slot, parse_frame
from lexapp.projects.kinds import FRAMES, VALENCY

FUNCTION_NAMES = {
    "SUJ": "subject",
    "OBJ": "object",
    "ATS": "attribute of the subject",
    "ATO": "attribute of the object",
    "ATB": "attribute",
    "AOBJ": "indirect object",
    "DEOBJ": "genitive or de-object",
    "POBJ": "prepositional object",
    "DUMMY": "fixed word",
}
CATEGORY_NAMES = {
    "NP": "noun phrase",
    "PP": "prepositional phrase",
    "VPinf": "infinitive",
    "VPpart": "participle",
    "Ssub": "clause",
    "AP": "adjective",
    "AdvP": "adverb",
    "XP": "any phrase",
    "REFL": "reflexive pronoun",
    "il": "impersonal subject",
    "neg": "negation",
}


@dataclass(frozen=True)
class Description:
    """Nothing in it tells an item's score, verdicts or origin."""

    kind_id: str
    order: Order
    """How the concordance opens. Good examples would hide alignment errors from an evaluation."""
    lines: int
    """How many fill the page: a translation doubles a line."""
    frame: Frame | None = None
    wording: str = ""
    slots: list[tuple[str, str]] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"annotation/{self.kind_id}/heading.html"

    @property
    def context(self) -> str:
        return f"annotation/{self.kind_id}/context.html"

    @property
    def units(self) -> str:
        return ", ".join(unit.name for unit in self.frame.units) if self.frame else ""


def describe(campaign: Campaign, item: Item) -> Description:
    order: Order = "clear" if campaign.purpose == Purpose.HARVEST else "random"
    return _DESCRIBERS[campaign.project.kind_id](campaign, item, order)


def _frame_item(campaign: Campaign, item: Item, order: Order) -> Description:
    framenet = campaign.run.framenet
    return Description(
        FRAMES.id, order, 6, frame=framenet.imported.frames.get(item.frame) if framenet else None
    )


def _valency_item(campaign: Campaign, item: Item, order: Order) -> Description:
    try:
        slots = parse_frame(item.frame)
    except InputError:
        # An imported item may be in a notation of its own.
        return Description(VALENCY.id, order, 10)
    wording = in_words(item.lemma, item.frame, campaign.project.language)
    return Description(
        VALENCY.id, order, 10, wording=wording, slots=[(str(slot), _gloss(slot)) for slot in slots]
    )


def _gloss(slot: Slot) -> str:
    category = CATEGORY_NAMES.get(slot.category, f"“{slot.category}”")
    preposition = f" with “{slot.preposition}”" if slot.preposition else ""
    return f"{FUNCTION_NAMES[slot.function]}: {category}{preposition}"


_DESCRIBERS = {FRAMES.id: _frame_item, VALENCY.id: _valency_item}
