"""The ways to pick a campaign's items. The same run, design and seed give the same sample."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import islice
from random import Random
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from annotation.adjudication.consensus import lineage, main_items
from annotation.models import Campaign, ItemOrigin, Purpose
from annotation.planning.picks import Pick, group_column, picks_at, picks_of_groups, rows_of_groups
from annotation.planning.unasked import unasked
from lexapp.corpus.concordance.words import as_typed
from lexapp.errors import InputError
from lexapp.induction.frames.bands import BANDS, bands
from lexapp.induction.result import in_nof
from lexapp.induction.valency.cells import CELLS, cells
from lexapp.lexicons.entry_sets import EntrySet
from lexapp.lexicons.lexicon import Entry
from lexapp.options import option
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.models import Resource, Run

HARVEST_TIER = 100


@dataclass(frozen=True)
class Sample:
    picks: list[Pick]
    random: bool = False
    whole_groups: bool = False
    strata: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Design:
    id: ClassVar[str]
    name: ClassVar[str]
    stratified: ClassVar[bool] = False
    """Only the kind that names it can be sampled so."""
    purpose: ClassVar[Purpose] = Purpose.EVALUATION
    takes_over: ClassVar[bool] = True
    """Whether its items get the verdicts that the lexicon has on them."""

    @classmethod
    def fits(cls, kind: Kind) -> bool:
        return not cls.stratified or cls.id == kind.stratified_design

    def draw(self, run: Run, random: Random) -> Sample:
        raise NotImplementedError

    def draw_afresh(self, run: Run, random: Random) -> Sample:
        """Whatever has been judged before."""
        return self.draw(run, random)

    @property
    def settings(self) -> dict[str, Any]:
        return {"design": self.id, **{each.name: _stored(getattr(self, each.name)) for each in fields(self)}}


@dataclass(frozen=True, kw_only=True)
class GroupDesign(Design):
    """Picks whole frames or verbs."""

    kept_only: bool | None = option(None, "Only candidates in the run’s default lexicon", of=bool)
    """None follows the kind's paper."""
    reference: Resource | None = None
    """Its frames for the sampled verbs are judged too, and the gold standard amends it."""
    compared: Sequence[Resource] = ()
    """Their frames are judged too, or the gold standard would favour its own run."""

    def sample(self, run: Run, chosen: Mapping[str, str], **facts: Any) -> Sample:
        """`chosen` gives the stratum of each frame or verb."""
        kind = run.project.kind
        everything = np.intersect1d(rows_of_groups(run, chosen), np.flatnonzero(self.unfiltered(run)))
        rows = np.intersect1d(rows_of_groups(run, chosen), self.eligible_rows(run))
        picks = [pick._replace(stratum=chosen[kind.group(pick.entry)]) for pick in picks_at(run, rows)]
        if self.reference or self.compared:
            picks += _listed_only(run, self._listed(run, chosen), chosen, picks)
        return Sample(picks, whole_groups=np.array_equal(rows, everything), **facts)

    def _listed(self, run: Run, verbs: Collection[str]) -> set[tuple[str, str]]:
        """The frames that the lexicons give these verbs. The constant baseline is scored, so it counts as one."""
        amending = run.project.kind.amending
        if amending is None:
            raise InputError("Only a valency campaign can take items from a reference.")
        entries = [entry for lexicon in self.compared for entry in lexicon.lexicon.entries]
        if self.reference:
            reference = self.reference.lexicon.entries
            entries += [*reference, *amending.baseline(run.kept_entries(), reference)]
        return {(entry.frame, entry.lemma) for entry in entries if entry.lemma in verbs}

    def unfiltered(self, run: Run) -> np.ndarray:
        return run.induction.sampled

    def eligible_rows(self, run: Run) -> np.ndarray:
        candidates = run.induction.candidates
        kept_only = run.project.kind.samples_kept_only if self.kept_only is None else self.kept_only
        return np.flatnonzero(candidates["kept"].to_numpy() if kept_only else self.unfiltered(run))

    def groups(self, run: Run) -> list[str]:
        return sorted(pc.unique(group_column(run).take(self.eligible_rows(run))).to_pylist())

    def from_strata(
        self, run: Run, random: Random, stratum_of: Mapping[str, str], sizes: Mapping[str, int]
    ) -> Sample:
        members = {name: sorted(group for group in stratum_of if stratum_of[group] == name) for name in sizes}
        chosen = {
            group: name
            for name, groups in members.items()
            for group in random.sample(groups, min(sizes[name], len(groups)))
        }
        strata = {name: len(groups) for name, groups in members.items() if groups}
        return self.sample(run, chosen, random=True, strata=strata)


@dataclass(frozen=True)
class Bands(GroupDesign):
    """Padó and Lapata's sample."""

    id = "bands"
    name = "Frequency bands"
    stratified = True

    per_band: int = option(5, "Frames from each band", least=1)
    second_run: Run | None = None
    """Only frames that fall in the same band there are drawn."""
    additions: bool = option(
        False,
        "Also what the default lexicon adds to the paper’s list",
        "Rare words, expressions, and the dictionary’s and the encoder’s candidates. Without them, the default "
        "lexicon is scored only within that list.",
    )

    def unfiltered(self, run: Run) -> np.ndarray:
        return run.induction.sampled if self.additions else in_nof(run.induction.candidates)

    def draw(self, run: Run, random: Random) -> Sample:
        band_of = bands(run.induction)
        if self.second_run:
            other = bands(self.second_run.induction)
            band_of = {frame: band for frame, band in band_of.items() if other.get(frame) == band}
        return self.from_strata(run, random, band_of, dict.fromkeys(BANDS, self.per_band))


@dataclass(frozen=True)
class Cells(GroupDesign):
    """Gardent's sample for DV+."""

    id = "cells"
    name = "3×3 cells (DV+)"
    stratified = True

    verbs: int = option(90, "Verbs", least=1)

    def draw(self, run: Run, random: Random) -> Sample:
        if self.reference is None:
            raise InputError(
                "The 3×3 sample needs the reference lexicon that it amends, such as Dicovalence."
            )
        shared = {entry.lemma for entry in self.reference.lexicon.entries} & set(self.groups(run))
        cell_of = cells(run.induction, shared)
        room = {cell: list(cell_of.values()).count(cell) for cell in CELLS}
        if self.verbs < sum(map(bool, room.values())):
            raise InputError(f"Sample at least {len(CELLS)} verbs, one for each cell.")
        # Dealt out in turn, so that what a small cell cannot supply comes evenly from the others.
        sizes = dict.fromkeys(CELLS, 0)
        for _ in range(min(self.verbs, len(cell_of))):
            sizes[min((cell for cell in CELLS if sizes[cell] < room[cell]), key=sizes.__getitem__)] += 1
        return self.from_strata(run, random, cell_of, sizes)


@dataclass(frozen=True)
class Chosen(GroupDesign):
    id = "chosen"
    name = "Chosen by the lead"

    names: Sequence[str]
    """Of frames or verbs."""

    def draw(self, run: Run, random: Random) -> Sample:
        known = self.groups(run)
        chosen = dict.fromkeys(_as_known(self.names, known), "")
        return self.sample(run, chosen, random=len(chosen) == len(known))


@dataclass(frozen=True)
class RandomGroups(GroupDesign):
    id = "random"
    name = "Random sample"

    size: int = option(15, "Size of the sample", least=1)

    def draw(self, run: Run, random: Random) -> Sample:
        groups = self.groups(run)
        chosen = random.sample(groups, min(self.size, len(groups)))
        return self.sample(run, dict.fromkeys(chosen, ""), random=True)


@dataclass(frozen=True)
class RandomItems(Design):
    id = "random_items"
    name = "Random candidates"

    size: int = option(300, "Candidates", least=1)

    def draw(self, run: Run, random: Random) -> Sample:
        among = np.flatnonzero(run.induction.sampled).tolist()
        rows = sorted(random.sample(among, min(self.size, len(among))))
        return Sample(picks_at(run, rows), random=True, whole_groups=len(rows) == len(among))


@dataclass(frozen=True)
class Harvest(Design):
    """The best-ranked candidates first, a tier at a time so that a frame's items still come together."""

    id = "harvest"
    name = "Harvest"
    purpose = Purpose.HARVEST

    size: int = option(500, "Candidates", least=1)
    names: Sequence[str] = ()
    """Only these frames or verbs."""
    words: Sequence[str] = ()
    """Only these lemmas."""
    kept_only: bool | None = None

    def draw(self, run: Run, random: Random) -> Sample:
        best = list(islice(unasked(run, self._ranked(run)), self.size))
        if not best:
            raise InputError("Every candidate there is settled in the lexicon, or is in another campaign.")
        return self._in_tiers(best)

    def draw_afresh(self, run: Run, random: Random) -> Sample:
        return self._in_tiers(picks_at(run, self._ranked(run)[: self.size]))

    def _ranked(self, run: Run) -> np.ndarray:
        candidates = run.induction.candidates
        wanted = candidates["kept"].to_numpy() | (not self.kept_only)
        for column, names in ((group_column(run), self.names), (candidates["lemma"], self.words)):
            if names:
                known = _as_known(names, column.unique().to_pylist())
                wanted &= pc.is_in(column, pa.array(known, pa.string())).to_numpy()
        order = np.argsort(-candidates["score"].to_numpy(), kind="stable")
        return order[wanted[order]]

    def _in_tiers(self, best: list[Pick]) -> Sample:
        tier = min(HARVEST_TIER, max(1, len(best) // 5))
        return Sample([pick._replace(tier=rank // tier) for rank, pick in enumerate(best)])


@dataclass(frozen=True)
class FollowUp(Design):
    """What an earlier campaign left unjudged. Its gold standard takes in the earlier decisions."""

    id = "follow_up"
    name = "Follow-up"

    follows: Campaign
    entries: Sequence[Entry]

    def draw(self, run: Run, random: Random) -> Sample:
        earlier, kind = self.follows, run.project.kind
        if earlier.project_id != run.project_id:
            raise InputError("A follow-up belongs in the project of the campaign that it follows.")
        strata: dict[str, str] = {}
        judged: set[Entry] = set()
        for campaign in lineage(earlier):
            for item in main_items(campaign).only("frame", "lemma", "pos", "group", "stratum"):
                strata[item.group] = item.stratum
                judged.add(item.entry)
        new = sorted(set(self.entries) - judged)
        groups = {kind.group(entry) for entry in new}
        rows = {pick.entry: pick.row for pick in picks_of_groups(run, groups | set(strata))}
        picks = [
            Pick(entry, rows.get(entry), strata.get(kind.group(entry), ""), _origin(entry in rows))
            for entry in new
        ]
        # Still a random sample only if the same frames or verbs are completed, with nothing picked out.
        covered = judged.union(new)
        unfiltered = [entry for entry, row in rows.items() if run.induction.sampled[row]]
        needed = unfiltered if earlier.sampling.get("whole_groups") else _kept_entries(run, strata)
        same_groups = groups <= set(strata) and earlier.sampling.get("design") != RandomItems.id
        still_random = earlier.random_sample and same_groups and _covers(covered, needed)
        return Sample(picks, still_random, _covers(covered, unfiltered), earlier.strata)

    @property
    def settings(self) -> dict[str, Any]:
        return {"design": self.id, "follows": self.follows.id}


@dataclass(frozen=True)
class Tabled(Design):
    """The items of a table of judgements. Nothing is known of how they were picked, so it is no random sample."""

    id = "table"
    name = "The items of a table"
    takes_over = False

    entries: Sequence[Entry]
    reference: Resource | None = None
    """The lexicon that the gold standard amends."""

    def draw(self, run: Run, random: Random) -> Sample:
        kind = run.project.kind
        if self.reference and not kind.amending:
            raise InputError("Only a valency campaign can amend a reference.")
        candidates = picks_of_groups(run, set(map(kind.group, self.entries)))
        rows = {pick.entry: pick.row for pick in candidates}
        return Sample([Pick(entry, rows.get(entry), origin=_origin(entry in rows)) for entry in self.entries])

    @property
    def settings(self) -> dict[str, Any]:
        return {"design": self.id}


DESIGNS = {each.id: each for each in (Bands, Cells, Chosen, RandomGroups, RandomItems, Harvest, FollowUp)}
"""All but `Tabled`, which starts from a file."""


def _listed_only(
    run: Run, listed: set[tuple[str, str]], chosen: Mapping[str, str], picks: list[Pick]
) -> list[Pick]:
    """The lexicons' frames for the chosen verbs that are not picked yet, with any evidence that the run has."""
    observed: dict[str, dict[str, Pick]] = defaultdict(dict)
    for pick in picks_of_groups(run, chosen):
        observed[pick.entry.lemma][pick.entry.frame] = pick
    added = []
    for frame, verb in sorted(listed - {pick.entry[:2] for pick in picks}):
        pos = next(iter(observed[verb].values())).entry.pos
        pick = observed[verb].get(frame) or Pick(Entry(frame, verb, pos), None)
        added.append(pick._replace(stratum=chosen[verb], origin=ItemOrigin.REFERENCE))
    return added


def _kept_entries(run: Run, groups: Iterable[str]) -> set[Entry]:
    rows = rows_of_groups(run, groups)
    return {pick.entry for pick in picks_at(run, rows[run.induction.candidates["kept"].to_numpy()[rows]])}


def _covers(judged: set[Entry], entries: Iterable[Entry]) -> bool:
    return all(map(EntrySet(judged).__contains__, entries))


def _origin(in_run: bool) -> ItemOrigin:
    return ItemOrigin.RUN if in_run else ItemOrigin.REFERENCE


def _as_known(names: Sequence[str], known: Sequence[str]) -> list[str]:
    spellings = {_loosely(name): name for name in known} | {name: name for name in known}
    found = {name: spellings.get(name) or spellings.get(_loosely(name)) for name in names}
    if unknown := [name for name, spelling in found.items() if spelling is None]:
        raise InputError(f"The run has no candidates for {', '.join(unknown[:10])}.")
    return list(filter(None, found.values()))


def _loosely(name: str) -> str:
    return "_".join(as_typed(name).casefold().split())


def _stored(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_stored, value))
    return value.id if isinstance(value, Run | Resource) else value
