"""A gold standard as a sample: what was judged, and how it was picked."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail
from lexapp.metrics.scores import Strata
from lexapp.scoring.standard import Claims
from lexapp.scoring.wording import ScoreWording, counted


class Drawing(StrEnum):
    RANDOM_GROUPS = "random groups"
    RANDOM_ITEMS = "random items"
    CHOSEN = "chosen"
    HARVEST = "harvest"

    def claims(self, from_scored_run: bool) -> Claims:
        if self is Drawing.HARVEST:
            by_rank = "a harvest judges only the best-ranked candidates"
            return Claims(no_interval=by_rank, no_recall=by_rank, judged_only=True)
        if self is Drawing.CHOSEN:
            return Claims(no_interval="the judged items are not a random sample")
        return Claims(judged_only=self is Drawing.RANDOM_ITEMS and from_scored_run)


class Weights(NamedTuple):
    strata: Strata
    title: str
    gap: str = ""
    """Which bands or cells the weighted figures say nothing of."""


class Amended(NamedTuple):
    """A reference as the judgements left it: DV+."""

    entries: list[Entry]
    detail: Detail
    baseline_frames: list[str]
    """Like the detail, they are those of the whole reference. The campaign has had them judged."""


@dataclass(frozen=True, kw_only=True)
class JudgedSample:
    says: ScoreWording
    accepting: str
    labels: dict[Entry, str]
    """Each item in the form that was judged."""
    stratum_of: dict[str, str]
    """Like `labels`, it holds fully settled frames or verbs only: the easy items of the others settle first."""
    corrected: set[Entry]
    """Accepted, but under another lemma."""
    drawing: Drawing
    from_scored_run: bool
    strata: Mapping[str, int]
    """How many frames or verbs each band or cell held."""
    set_aside: int
    """The settled items of frames or verbs that are not fully settled."""
    amended: Amended | None

    def labelled(self, label: str) -> frozenset[Entry]:
        return self._by_label.get(label, frozenset())

    @cached_property
    def _by_label(self) -> dict[str, frozenset[Entry]]:
        labels = self.labels.values()
        return {label: frozenset(compress(self.labels, map(label.__eq__, labels))) for label in set(labels)}

    def counterpart(self, entry: Entry) -> Entry:
        """The judged entry that stands for this one, where either lacks a part of speech; or else itself."""
        if not entry.pos:
            return self._tagged.get(entry, entry)
        if entry in self.labels:
            return entry
        untagged = entry._replace(pos="")
        return untagged if untagged in self.labels and untagged not in self._tagged else entry

    @cached_property
    def _tagged(self) -> dict[Entry, Entry]:
        """Of a lemma's judged parts of speech, a correct one holds."""
        tagged = sorted((label == self.accepting, entry) for entry, label in self.labels.items() if entry.pos)
        return {entry._replace(pos=""): entry for _, entry in tagged}

    @property
    def of_single_items(self) -> bool:
        return self.drawing is Drawing.RANDOM_ITEMS

    @property
    def claims(self) -> Claims:
        return self.drawing.claims(self.from_scored_run)

    def weights(self, groups: set[str]) -> Weights | None:
        """If these groups were drawn at random from bands or cells. One without a group has nothing to weight."""
        if not (self.drawing is Drawing.RANDOM_GROUPS and self.strata and groups):
            return None
        sizes, of_group = self.strata, {group: self.stratum_of[group] for group in sorted(groups)}
        covered = {name: size for name, size in sizes.items() if name in of_group.values()}
        if covered == sizes:
            return Weights(Strata(of_group, sizes), self.says.weighted)
        empty = "; ".join(sorted(sizes.keys() - covered.keys()))
        return Weights(
            Strata(of_group, covered),
            self.says.weighted_in_part.format(covered=len(covered), all=len(sizes)),
            self.says.weighting_gap.format(
                covered=sum(covered.values()), all=sum(sizes.values()), empty=empty
            ),
        )

    @property
    def description(self) -> str:
        items, groups = (
            counted(len(self.labels), "judged item"),
            counted(len(self.stratum_of), self.says.group),
        )
        within = f" from {len(self.strata)} strata" if self.strata else ""
        return {
            Drawing.HARVEST: f"{items} in {groups}, picked by rank (a harvest, not an estimate)",
            Drawing.CHOSEN: f"{items} in {groups}, picked by hand (not an estimate)",
            Drawing.RANDOM_ITEMS: f"{items} drawn at random, in {groups}",
            Drawing.RANDOM_GROUPS: f"{items} in {groups} drawn at random{within}",
        }[self.drawing]

    @property
    def warnings(self) -> list[str]:
        found = []
        if self.drawing is Drawing.HARVEST:
            found.append(
                "These items come from a harvest, which takes the best-ranked candidates first. The figures "
                "describe those items and are no estimate of the run’s quality. For that, judge a random sample."
            )
        elif self.drawing is Drawing.CHOSEN:
            found.append(self.says.picked_by_hand)
        return [*found, *filter(None, [self.settlement])]

    @property
    def settlement(self) -> str:
        return self._partly_settled if self.set_aside else ""

    @property
    def _partly_settled(self) -> str:
        return self.says.partly_settled.format(items=counted(self.set_aside, "settled item"))
