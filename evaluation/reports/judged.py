"""A gold standard as a sample: what was judged, and how it was picked."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import pyarrow.compute as pc
from django.template.defaultfilters import pluralize

from annotation.adjudication.consensus import lineage
from annotation.models import Campaign
from annotation.planning.sampling import RandomItems
from evaluation.models import GoldStandard
from evaluation.reports.standard import Claims
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.metrics.scores import Strata
from lexapp.projects.kinds import FRAMES
from lexapp.projects.models import Run


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


class Weights(NamedTuple):
    strata: Strata
    title: str
    gap: str = ""
    """Which bands or cells the weighted figures say nothing of."""


@dataclass(frozen=True)
class JudgedSample:
    gold: GoldStandard
    campaigns: list[Campaign]
    """The first, and then its follow-ups."""
    labels: dict[Entry, str]
    stratum_of: dict[str, str]
    """Like `labels`, it holds fully settled frames or verbs only: the easy items of the others settle first."""
    corrected: set[Entry]
    """Accepted, but under another lemma."""

    @classmethod
    def of(cls, gold: GoldStandard) -> Self:
        table = gold.table.select(
            [*Entry._fields, "corrected_lemma", "label", "group", "stratum", "group_settled"]
        )
        whole = table.filter(table["group_settled"])
        labels, groups, strata = (whole[name].to_pylist() for name in ("label", "group", "stratum"))
        return cls(
            gold,
            lineage(gold.campaign),
            dict(zip(table_entries(whole), labels, strict=True)),
            dict(zip(groups, strata, strict=True)),
            set(table_entries(whole.filter(pc.field("corrected_lemma") != ""))),
        )

    def labelled(self, label: str) -> set[Entry]:
        return {entry for entry, given in self.labels.items() if given == label}

    def counterpart(self, entry: Entry) -> Entry:
        """The judged entry that stands for this one, where either lacks a part of speech; or else itself."""
        if not entry.pos:
            return self._tagged.get(entry, entry)
        untagged = entry._replace(pos="")
        stands_in = entry not in self.labels and untagged in self.labels and untagged not in self._tagged
        return untagged if stands_in else entry

    @cached_property
    def _tagged(self) -> dict[Entry, Entry]:
        """Of a lemma's judged parts of speech, a correct one holds."""
        accepting = self.gold.project.kind.accepting.id
        tagged = sorted((label == accepting, entry) for entry, label in self.labels.items() if entry.pos)
        return {entry._replace(pos=""): entry for _, entry in tagged}

    @property
    def of_single_items(self) -> bool:
        return self.campaigns[0].sampling.get("design") == RandomItems.id

    def claims(self, run: Run) -> Claims:
        if self.gold.harvest:
            by_rank = "a harvest judges only the best-ranked candidates"
            return Claims(no_interval=by_rank, no_recall=by_rank, judged_only=True)
        if not self.gold.is_estimate:
            return Claims(no_interval="the judged items are not a random sample")
        drawn_from_it = self.campaigns[0].run_id in (run.id, run.parent_id)
        return Claims(judged_only=self.of_single_items and drawn_from_it)

    def weights(self, groups: set[str]) -> Weights | None:
        """If these groups were drawn at random from bands or cells. One without a group has nothing to weight."""
        if not (self.gold.is_estimate and self.gold.strata and groups):
            return None
        kind, sizes = self.gold.project.kind, self.gold.strata
        noun = "band" if kind is FRAMES else "cell"
        of_group = {group: self.stratum_of[group] for group in sorted(groups)}
        covered = {name: size for name, size in sizes.items() if name in of_group.values()}
        if covered == sizes:
            return Weights(Strata(of_group, sizes), f"weighted by {noun}")
        return Weights(
            Strata(of_group, covered),
            f"weighted by {noun} ({len(covered)} of {len(sizes)} {noun}s)",
            f"The weighted figures stand for only {sum(covered.values()):,} of the {sum(sizes.values()):,} "
            f"{kind.group_noun}s that the sample was drawn from, since no "
            f"{kind.group_noun} is scored in: {'; '.join(sorted(sizes.keys() - covered.keys()))}.",
        )

    @property
    def description(self) -> str:
        items = counted(len(self.labels), "judged item")
        groups = counted(len(self.stratum_of), self.gold.project.kind.group_noun)
        if self.gold.harvest:
            return f"{items} in {groups}, picked by rank (a harvest, not an estimate)"
        if not self.gold.is_estimate:
            return f"{items} in {groups}, picked by hand (not an estimate)"
        if self.of_single_items:
            return f"{items} drawn at random, in {groups}"
        within = f" from {len(self.gold.strata)} strata" if self.gold.strata else ""
        return f"{items} in {groups} drawn at random{within}"

    @property
    def warnings(self) -> list[str]:
        noun, found = self.gold.project.kind.group_noun, []
        if self.gold.harvest:
            found.append(
                "These items come from a harvest, which takes the best-ranked candidates first. The figures "
                "describe those items and are no estimate of the run’s quality. For that, judge a random sample."
            )
        elif not self.gold.is_estimate:
            found.append(
                f"These {noun}s were picked by hand. The figures hold for them alone and are no estimate of "
                "the run’s quality. For that, judge a random sample."
            )
        if self.gold.unsettled:
            found.append(
                f"The gold standard was released with {counted(self.gold.unsettled, 'item')} unsettled. Only "
                f"fully settled {noun}s are scored, which leaves out "
                f"{counted(len(self.gold.table) - len(self.labels), 'settled item')} too."
            )
        return found
