"""What differs between the kinds of lexicon. Everything else is written once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import pyarrow as pa

from lexapp.induction.frames.filters import Filter
from lexapp.induction.frames.score import ScorePart
from lexapp.induction.result import Induction
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.projects.runs.methods import Method
from lexapp.scoring.valency.amending import Amending
from lexapp.scoring.wording import ScoreWording


@dataclass(frozen=True)
class Label:
    id: str
    name: str
    key: str
    description: str


@dataclass(frozen=True)
class Wording:
    """Whole headings and sentences, which `format` or the tag `say` fills with figures."""

    count_title: str
    supports_title: str
    group_title: str
    groups_title: str
    stratum_title: str
    by_group: str
    by_stratum: str
    find_group: str
    about_group: str
    next_group: str
    whole_group: str
    left_in_group: str
    add_entry: str
    only_own_group: str
    only_these_groups: str
    random_groups: str
    random_items: str
    chosen_groups: str
    unsettled_in_release: str
    unsettled_in_gold: str
    unjudged: str
    frame_help: str
    coverage_title: str
    harvest_groups: str
    no_example: str


@dataclass(frozen=True, eq=False)
class Kind:
    id: str
    name: str
    description: str
    labels: tuple[Label, ...]
    """The first one accepts a candidate."""
    group_field: Literal["frame", "lemma"]
    """What is sampled, judged and resampled together."""
    says: Wording
    says_of_scores: ScoreWording
    needed_resource_types: Mapping[str, str]
    """Each with what to say while the project lacks it."""
    optional_resource_types: tuple[str, ...]
    methods: tuple[Method, ...]
    """The first whose inputs are at hand is the default."""
    read_reference: Callable[[Path], Lexicon]
    export_table: Callable[[Induction], pa.Table]
    explain: Callable[[Entry, str, FrameNet | None], str]
    """An entry's frame in words, given the language."""
    clean_entry: Callable[[Entry, FrameNet | None], Entry]
    """One that a lead typed, in its one spelling."""
    has_senses: bool
    """Whether an entry is a sense of its word. Then its supports translate it, and any use may illustrate it."""
    needs_parse: bool
    stratified_design: str
    """The id of the paper's way to sample."""
    samples_kept_only: bool
    """Whether a sampled frame or verb brings only the run's default lexicon, unless the lead says otherwise."""
    judging: str
    """The dotted path of its `annotation.kinds.judging.Judging`."""
    report: str
    """The dotted path of its `evaluation.reports.report.Report` class."""
    unlinked_labels: tuple[Label, ...] = ()
    """How some labels read where no word link supports the candidate."""
    substitutes: Mapping[str, str] = field(default_factory=dict)
    """For a needed type of resource, another that will do."""
    amending: Amending | None = None
    maps_frame_names: bool = False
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
