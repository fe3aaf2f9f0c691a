"""What differs between the kinds of lexicon. Everything else is written once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pyarrow as pa

from lexapp.induction.frames import export as frame_export
from lexapp.induction.frames.filters import FILTERS, Filter
from lexapp.induction.frames.score import SCORE_PARTS, ScorePart
from lexapp.induction.result import Induction
from lexapp.induction.valency import export as valency_export
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.valency_references import read_valency_reference
from lexapp.projects.runs.methods import DICTIONARY_BASELINE, EASYLEX, LEARNED, PARALLEL, RERANKED, Method


@dataclass(frozen=True)
class Label:
    id: str
    name: str
    key: str
    description: str


@dataclass(frozen=True, eq=False)
class Kind:
    id: str
    name: str
    description: str
    labels: tuple[Label, ...]
    """The first one accepts a candidate."""
    group_field: Literal["frame", "lemma"]
    group_noun: str
    """What is sampled, judged and resampled together."""
    stratum_noun: str
    count_title: str
    supports_title: str
    needed_resource_types: Mapping[str, str]
    """Each with what to say while the project lacks it."""
    optional_resource_types: tuple[str, ...]
    methods: tuple[Method, ...]
    """The first whose inputs are at hand is the default."""
    read_reference: Callable[[Path], Lexicon]
    export_table: Callable[[Induction], pa.Table]
    filters: tuple[Filter, ...] = ()
    score_parts: tuple[ScorePart, ...] = ()

    @property
    def resource_types(self) -> tuple[str, ...]:
        return (*self.needed_resource_types, *self.optional_resource_types)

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
    description="which words evoke which FrameNet frames, from parallel text",
    labels=(
        Label("correct", "Correct", "1", "The lemma can evoke this frame."),
        Label("polysemy", "Polysemy error", "2", "A true translation of a support, but in another sense."),
        Label("alignment", "Alignment error", "3", "No support is a true translation of the lemma."),
    ),
    group_field="frame",
    group_noun="frame",
    stratum_noun="band",
    count_title="Pairs",
    supports_title="English supports",
    needed_resource_types={
        "framenet": "The project needs FrameNet.",
        "parallel": "The project needs a parallel corpus.",
    },
    optional_resource_types=("reference", "dictionary"),
    methods=(PARALLEL, DICTIONARY_BASELINE, RERANKED),
    read_reference=read_frame_reference,
    export_table=frame_export.export_table,
    filters=FILTERS,
    score_parts=SCORE_PARTS,
)
VALENCY = Kind(
    id="valency",
    name="Valency lexicon",
    description="which arguments each verb takes, from parsed text",
    labels=(
        Label("present", "Present", "1", "The verb takes this frame."),
        Label("missing", "Missing", "2", "No example can be found or imagined."),
    ),
    group_field="lemma",
    group_noun="verb",
    stratum_noun="cell",
    count_title="Uses",
    supports_title="Observed as",
    needed_resource_types={"text": "The project needs a corpus."},
    optional_resource_types=("reference",),
    methods=(LEARNED, EASYLEX),
    read_reference=read_valency_reference,
    export_table=valency_export.export_table,
)
KINDS = {kind.id: kind for kind in (FRAMES, VALENCY)}
METHODS = {method.id: method for kind in KINDS.values() for method in kind.methods}
LABELS = {label.id: label for kind in KINDS.values() for label in kind.labels}
