"""How the items of a kind of lexicon are shown, added and imported. Each kind names its own subclass."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import ClassVar

from django import forms
from django.utils.module_loading import import_string

from annotation.models import Campaign, Item, Purpose
from lexapp.corpus.concordance.concordance import Order
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.projects.kinds.kind import Kind


class ProposalForm(forms.Form):
    comment = forms.CharField(label="An example or a comment", max_length=COMMENT_CHARACTERS, required=False)

    def entry(self, beside: Item) -> Entry:
        raise NotImplementedError


@dataclass(frozen=True)
class Description:
    """Nothing in it tells an item's score, verdicts or origin."""

    judging: "Judging"
    order: Order
    """How the concordance opens. Good examples would hide alignment errors from an evaluation."""

    @property
    def explains_group(self) -> bool:
        """Whether it holds for all the items of the frame or verb."""
        return False


class Judging(ABC):
    folder: ClassVar[str]
    """Names its templates' folder, and its default guidelines."""
    lines: ClassVar[int]
    """How many concordance lines fill the page."""
    proposal_form: ClassVar[type[ProposalForm]]
    previews_proposal: ClassVar[bool] = False
    has_parts_of_speech: ClassVar[bool] = False

    def __init__(self) -> None:
        self.heading, self.context, self.row, self.proposal = (
            f"annotation/{self.folder}/{name}.html" for name in ("heading", "context", "row", "proposal")
        )

    def default_guidelines(self) -> str:
        return (files("annotation.kinds") / f"{self.folder}.md").read_text(encoding="utf-8")

    @abstractmethod
    def describe(self, campaign: Campaign, item: Item, order: Order) -> Description: ...

    @abstractmethod
    def clean_addition(self, entry: Entry, beside: Item) -> Entry:
        """In its one spelling."""

    @abstractmethod
    def check_addition(self, entry: Entry, known: Iterable[Entry]) -> None:
        """Refuses slips. Only for one that is no item yet, since a reference's entries may be vaguer."""

    @abstractmethod
    def frame_key(self, frame: str) -> str:
        """The same for all the ways in which a table may write the frame."""

    @abstractmethod
    def imported_entry(self, frame: str, lemma: str, pos: str) -> Entry:
        """One that a table names and the run lacks."""


def judging_of(kind: Kind) -> Judging:
    return import_string(kind.judging)


def describe(campaign: Campaign, item: Item) -> Description:
    order: Order = "clear" if campaign.purpose == Purpose.HARVEST else "random"
    return judging_of(campaign.project.kind).describe(campaign, item, order)
