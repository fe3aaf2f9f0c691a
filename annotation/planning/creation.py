"""Creating a campaign. It is stored in short transactions while hidden, so that nobody who judges has to wait."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.urls import reverse

from annotation.kinds.judging import judging_of
from annotation.models import (
    Campaign,
    CampaignState,
    Guidelines,
    Involvement,
    Purpose,
    Round,
)
from annotation.planning.plans import (
    CampaignDraft,
    Plan,
    PlannedItem,
    checked_name,
    draft_campaign,
    draw_sample,
)
from annotation.planning.removal import remove_hidden
from annotation.planning.sampling import FollowUp
from annotation.queue import statements
from lexapp.accounts.models import User
from lexapp.lexicons.lexicon import Entry
from lexapp.progress import Progress
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.jobs.long_writes import Written, result_of, start_write
from lexapp.projects.models import LongWrite, Run
from lexapp.transactions import change, in_turns, insert_rows

_ITEMS_A_TRANSACTION = 900


def start_campaign(user: User, run: Run, plan: Plan) -> LongWrite:
    size, title = (
        len(draw_sample(user, run, plan).picks),
        f"Creating the campaign “{checked_name(plan.name)}”",
    )
    origin = reverse("campaign_new", args=[run.project_id], query={"run": run.id})
    return start_write(user, run.project, title, origin, size, partial(store_campaign, user, run, plan))


def created(write: LongWrite) -> Campaign:
    """Waits for it."""
    return Campaign.objects.get(id=result_of(write))


def create_campaign(user: User, run: Run, plan: Plan) -> Campaign:
    return created(start_campaign(user, run, plan))


def follow_up(user: User, campaign: Campaign, run: Run, entries: Sequence[Entry]) -> Campaign:
    """A campaign on those entries that `campaign` lacks, with its settings and guidelines."""
    require_role(user, campaign.project, LEADS)
    plan = Plan(f"{campaign.name[:188]}, follow-up", FollowUp(campaign, entries))
    return create_campaign(user, run, like_campaign(plan, user, campaign))


def like_campaign(plan: Plan, user: User, campaign: Campaign) -> Plan:
    return replace(
        plan,
        judges=campaign.people_per_item,
        shared_percent=campaign.shared_percent,
        seed=campaign.seed,
        lead_judges=campaign.involvements.filter(user=user, is_judge=True).exists(),
        guidelines=campaign.guidelines.values_list("text", flat=True).first() or "",
    )


def store_campaign(user: User, run: Run, plan: Plan, write: LongWrite, progress: Progress) -> Written:
    progress("Drawing the sample", 0)
    draft = draft_campaign(user, run, plan)
    campaign = _hidden_campaign(user, run, plan, draft)
    try:
        for items in in_turns(draft.items, _ITEMS_A_TRANSACTION, "Storing the items", progress):
            _store_items(campaign, items)
        _open(campaign, write)
    except BaseException:
        remove_hidden(campaign)
        raise
    return Written(campaign.id, "campaign")


@change
def _hidden_campaign(user: User, run: Run, plan: Plan, draft: CampaignDraft) -> Campaign:
    follows = getattr(plan.design, "follows", None)
    first_round = Round.PILOT if draft.pilot_count else Round.MAIN
    seats = [count for item, count in draft.items if item.round == first_round and count]
    harvest = follows is not None and follows.purpose == Purpose.HARVEST
    campaign = Campaign.objects.create(
        project=run.project,
        run=run,
        name=checked_name(plan.name),
        purpose=Purpose.HARVEST if harvest else plan.design.purpose,
        sampling={**plan.design.settings, "whole_groups": draft.sample.whole_groups},
        random_sample=draft.sample.random,
        strata=draft.sample.strata,
        seed=plan.seed,
        people_per_item=plan.judges,
        shared_percent=plan.shared_percent,
        reference=getattr(follows or plan.design, "reference", None),
        follows=follows,
        created_by=user,
        round=first_round,
        item_count=len(seats),
        seat_count=sum(seats),
    )
    text = plan.guidelines or judging_of(run.project.kind).default_guidelines()
    Guidelines.objects.create(campaign=campaign, version=1, text=text, created_by=user)
    Involvement.objects.create(campaign=campaign, user=user, is_judge=plan.lead_judges)
    return campaign


@change
def _store_items(campaign: Campaign, items: Sequence[tuple[PlannedItem, int]]) -> None:
    columns = ["campaign_id", *(f'"{name}"' for name in PlannedItem._fields)]
    insert_rows("annotation_item", columns, ((campaign.id, *item) for item, _ in items))
    for number in range(max(seats for _, seats in items)):
        statements.add_seats(campaign.id, number, [item.position for item, seats in items if seats > number])


@change
def _open(campaign: Campaign, write: LongWrite) -> None:
    write.require_running()
    campaign.state = CampaignState.OPEN
    campaign.save(update_fields=["state"])
