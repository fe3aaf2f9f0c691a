"""What a campaign will hold, worked out before anything is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from annotation.adjudication.consensus import main_items, outcomes
from annotation.models import Campaign, Round
from annotation.planning.picks import Pick, picks_at, picks_of_groups
from annotation.planning.sampling import Design, Sample
from annotation.queue.pool import BATCH_ITEMS
from lexapp.accounts.models import User
from lexapp.entries.standing import verdicts_to_take_over
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.options import LARGEST_SEED, check_options, option
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.models import JobState, Resource, Run

MOST_JUDGES = 20
MOST_SEATS = 1_000_000
MOST_TRIAL_ITEMS = 500
ITEMS_AN_HOUR = (200, 100)
"""The pace of Padó and Lapata's annotators, at best and at worst."""
_TRIAL_ITEMS_A_GROUP = 5


@dataclass(frozen=True)
class Plan:
    name: str
    design: Design
    judges: int = option(2, "People for each item", least=1, most=MOST_JUDGES)
    shared_percent: int = option(
        100,
        "… for this percentage of the items",
        "The rest get one. Agreement is measured on the shared items.",
        most=100,
    )
    seed: int = option(1, "Seed", "The same seed draws the same sample.", most=LARGEST_SEED)
    lead_judges: bool = option(
        False, "I judge too", "You then see others’ labels only after giving your own."
    )
    practice_items: int = option(
        0,
        "Practice items",
        "Each annotator does these first, and is told the right answer.",
        most=MOST_TRIAL_ITEMS,
    )
    practice_from: Campaign | None = None
    """Where the practice items were settled. Without it, a lead gives their right answers."""
    pilot_items: int = option(
        0,
        "Pilot items",
        "A trial of the guidelines. The main round waits until you start it.",
        most=MOST_TRIAL_ITEMS,
    )
    afresh: bool = option(
        False,
        "Judge settled items afresh",
        "Otherwise a harvest skips what the lexicon has settled, and any other sample takes its verdicts over.",
    )
    guidelines: str = ""
    """Markdown; empty for the default."""


class PlannedItem(NamedTuple):
    """The columns of an `Item`, whose instances would take most of a large campaign's time."""

    frame: str
    lemma: str
    pos: str
    candidate_row: int | None
    group: str
    stratum: str
    origin: str
    round: str
    batch: int
    position: int
    expected_label: str = ""
    explanation: str = ""
    carried_label: str = ""
    carried_lemma: str = ""
    carried_pos: str = ""

    @property
    def entry(self) -> Entry:
        return Entry(*self[:3])


@dataclass(frozen=True)
class CampaignDraft:
    """Unsaved items in the order of judging, each with its number of seats."""

    sample: Sample
    items: list[tuple[PlannedItem, int]]

    def _in(self, round_: Round) -> list[PlannedItem]:
        return [item for item, _ in self.items if item.round == round_]

    @property
    def item_count(self) -> int:
        return len(self.sample.picks)

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each frame or verb of the main round, with its number of items."""
        return sorted(Counter(item.group for item in self._in(Round.MAIN)).items())

    @property
    def carried_count(self) -> int:
        return sum(bool(item.carried_label) for item, _ in self.items)

    @property
    def practice_count(self) -> int:
        return len(self._in(Round.PRACTICE))

    @property
    def pilot_count(self) -> int:
        return len(self._in(Round.PILOT))

    @property
    def judgement_count(self) -> int:
        return sum(seats for _, seats in self.items)

    @property
    def hours(self) -> tuple[float, float]:
        """Of all annotators together: the least and the most that is likely."""
        fast, slow = ITEMS_AN_HOUR
        return self.judgement_count / fast, self.judgement_count / slow


def draw_sample(user: User, run: Run, plan: Plan) -> Sample:
    _check(user, run, plan)
    sample = (plan.design.draw_afresh if plan.afresh else plan.design.draw)(run, Random(plan.seed))
    if not sample.picks:
        raise InputError("That sample holds no items.")
    return sample


def draft_campaign(user: User, run: Run, plan: Plan) -> CampaignDraft:
    kind, sample = run.project.kind, draw_sample(user, run, plan)
    # Each use of chance has its own stream, so that adding a pilot leaves the main round as it was.
    share = -(-len(sample.picks) * plan.shared_percent // 100)
    shared = {pick.entry for pick in Random(f"shared {plan.seed}").sample(sample.picks, share)}
    if len(sample.picks) + share * (plan.judges - 1) > MOST_SEATS:
        raise InputError(f"A campaign can ask for {MOST_SEATS:,} judgements at most.")

    taken = {pick.entry for pick in sample.picks}
    practice, answers = _practice(run, plan, taken)
    taken |= {pick.entry for pick in practice}
    pilot = _trial_picks(run, Random(f"pilot {plan.seed}"), plan.pilot_items, taken)

    carried = verdicts_to_take_over(run.project) if plan.design.takes_over and not plan.afresh else {}
    items: list[tuple[PlannedItem, int]] = []
    batches = count()
    for round_, picks in [(Round.PRACTICE, practice), (Round.PILOT, pilot), (Round.MAIN, sample.picks)]:
        for batch in _batches(kind, picks, Random(f"{round_.value} order {plan.seed}")):
            number = next(batches)
            for pick in batch:
                item = _item(kind, pick, round_, number, len(items))
                if round_ == Round.PRACTICE:
                    items.append((item._replace(expected_label=answers.get(pick.entry, "")), 0))
                elif round_ == Round.MAIN and pick.entry in carried:
                    label, lemma, pos = carried[pick.entry]
                    items.append(
                        (item._replace(carried_label=label, carried_lemma=lemma, carried_pos=pos), 0)
                    )
                else:
                    items.append((item, plan.judges if round_ == Round.PILOT or pick.entry in shared else 1))
    return CampaignDraft(sample, items)


def checked_name(name: str) -> str:
    name = name.replace("\0", "").strip()
    if not 0 < len(name) <= 200:
        raise InputError("Give the campaign a name of 200 characters at most.")
    return name


def _check(user: User, run: Run, plan: Plan) -> None:
    require_role(user, run.project, LEADS)
    if run.state != JobState.DONE:
        raise InputError("The run is not finished.")
    checked_name(plan.name)
    if not plan.design.fits(run.project.kind):
        raise InputError(f"This kind of lexicon cannot be sampled by “{plan.design.name}”.")
    check_options(plan)
    check_options(plan.design)
    for setting in fields(plan.design):
        value = getattr(plan.design, setting.name)
        for part in value if isinstance(value, list | tuple) else [value]:
            _check_setting(user, run, part)
    source = plan.practice_from
    if source and not (source.project_id == run.project_id and source.discussion_opened):
        raise InputError(
            "Practice items come from a campaign of this project that was opened for discussion."
        )


def _check_setting(user: User, run: Run, value: object) -> None:
    if isinstance(value, Resource) and not run.project.resources.lexicons().filter(id=value.id).exists():
        raise InputError("That is not one of this project's lexicons.")
    if isinstance(value, Run):
        require_role(user, value.project, LEADS)
        if value.state != JobState.DONE or value.project.kind_id != run.project.kind_id:
            raise InputError("The second run must be a finished run of the same kind.")


def _practice(run: Run, plan: Plan, taken: set[Entry]) -> tuple[list[Pick], dict[Entry, str]]:
    random = Random(f"practice {plan.seed}")
    if not (plan.practice_from and plan.practice_items):
        return _trial_picks(run, random, plan.practice_items, taken), {}
    settled = [each for each in outcomes(main_items(plan.practice_from)) if each.label]
    answers = {each.entry: each.label for each in settled if each.entry not in taken}
    by_label: dict[str, list[Pick]] = defaultdict(list)
    for pick in picks_of_groups(run, {each.group for each in settled}):
        if pick.entry in answers:
            by_label[answers[pick.entry]].append(pick)
    if not by_label:
        raise InputError(
            f"“{plan.practice_from}” has no settled item that is in this run but not in the sample."
        )
    # The labels take turns, so that the rare ones are practised too.
    turns = [enumerate(random.sample(picks, len(picks))) for picks in by_label.values()]
    ranked = sorted((pair for turn in turns for pair in turn), key=lambda pair: pair[0])
    return [pick for _, pick in ranked[: plan.practice_items]], answers


def _trial_picks(run: Run, random: Random, size: int, taken: set[Entry]) -> list[Pick]:
    """From outside the sample, since their labels get discussed. Half are ones that the run keeps."""
    if not size:
        return []
    kind, kept = run.project.kind, run.induction.candidates["kept"].to_numpy()
    by_group: dict[str, list[Pick]] = defaultdict(list)
    for pick in picks_at(run, np.flatnonzero(run.induction.sampled)):
        if pick.entry not in taken:
            by_group[kind.group(pick.entry)].append(pick)
    if not by_group:
        raise InputError(
            "Practice and pilot items come from outside the sample, and no candidate is left there."
        )
    ranked = []
    for order, picks in enumerate(random.sample(list(by_group.values()), len(by_group))):
        random.shuffle(picks)
        turns = {True: count(0, 2), False: count(1, 2)}
        mixed = sorted(picks, key=lambda pick: next(turns[bool(kept[pick.row])]))
        ranked += [((place // _TRIAL_ITEMS_A_GROUP, order), pick) for place, pick in enumerate(mixed[:size])]
    return [pick for _, pick in sorted(ranked, key=lambda pair: pair[0])[:size]]


def _batches(kind: Kind, picks: list[Pick], random: Random) -> Iterator[list[Pick]]:
    """Shuffled, so that neither an item's place nor its id tells its score or origin."""
    groups: dict[tuple[int, str], list[Pick]] = defaultdict(list)
    for pick in picks:
        groups[pick.tier, kind.group(pick.entry)].append(pick)
    for key in sorted(random.sample(sorted(groups), len(groups)), key=lambda key: key[0]):
        shuffled = random.sample(groups[key], len(groups[key]))
        for start in range(0, len(shuffled), BATCH_ITEMS):
            yield shuffled[start : start + BATCH_ITEMS]


def _item(kind: Kind, pick: Pick, round_: Round, batch: int, position: int) -> PlannedItem:
    entry, origin = pick.entry, str(pick.origin)
    return PlannedItem(
        *entry, pick.row, kind.group(entry), pick.stratum, origin, str(round_), batch, position
    )
