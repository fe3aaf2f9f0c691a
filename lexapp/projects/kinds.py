"""What differs between the kinds of lexicon. Everything else is written once."""

from dataclasses import dataclass
from typing import Literal

from lexapp.lexicons.lexicon import Entry


@dataclass(frozen=True)
class Label:
    id: str
    name: str
    key: str
    description: str


@dataclass(frozen=True)
class Kind:
    id: str
    name: str
    labels: tuple[Label, ...]
    """The first one accepts a candidate."""
    group_field: Literal["frame", "lemma"]
    group_noun: str
    """What is sampled, judged and resampled together."""

    @property
    def accepting(self) -> Label:
        return self.labels[0]

    @property
    def label_ids(self) -> list[str]:
        return [label.id for label in self.labels]

    def group(self, entry: Entry) -> str:
        return getattr(entry, self.group_field)


FRAMES = Kind(
    id="frames",
    name="Frame lexicon",
    labels=(
        Label("correct", "Correct", "1", "The lemma can evoke this frame."),
        Label("polysemy", "Polysemy error", "2", "A true translation of a support, but in another sense."),
        Label("alignment", "Alignment error", "3", "No support is a true translation of the lemma."),
    ),
    group_field="frame",
    group_noun="frame",
)
VALENCY = Kind(
    id="valency",
    name="Valency lexicon",
    labels=(
        Label("present", "Present", "1", "The verb takes this frame."),
        Label("missing", "Missing", "2", "No example can be found or imagined."),
    ),
    group_field="lemma",
    group_noun="verb",
)
KINDS = {kind.id: kind for kind in (FRAMES, VALENCY)}
LABELS = {label.id: label for kind in KINDS.values() for label in kind.labels}
