"""A campaign's life: created, perhaps piloted, opened for discussion, closed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db.models import ProtectedError, RestrictedError
from django.utils import timezone

from annotation.access import lead_lock
from annotation.kinds.judging import judging_of
from annotation.models import (
    Campaign,
    CampaignState,
    Guidelines,
    Involvement,
    Item,
    Judgement,
    Purpose,
    Round,
)
from annotation.planning.plans import CampaignDraft, Plan, checked_name, draft_campaign
from annotation.planning.sampling import FollowUp
from annotation.queue import pool, statements
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Run
from lexapp.transactions import change, let_others_write

_ITEMS_A_TRANSACTION = 400


def create_campaign(user: User, run: Run, plan: Plan) -> Campaign:
    """Stored in short transactions while hidden, so that nobody who is judging has to wait."""
    draft = draft_campaign(user, run, plan)
    campaign = _hidden_campaign(user, run, plan, draft)
    try:
        for start in range(0, len(draft.items), _ITEMS_A_TRANSACTION):
            _store_items(campaign, draft.items[start : start + _ITEMS_A_TRANSACTION])
            let_others_write()
    except BaseException:
        change(campaign.delete)()
        raise
    campaign.state = CampaignState.OPEN
    change(campaign.save)(update_fields=["state"])
    return campaign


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


@change
def _hidden_campaign(user: User, run: Run, plan: Plan, draft: CampaignDraft) -> Campaign:
    # What a server that was killed while storing has left behind.
    run.campaigns.filter(
        state=CampaignState.PREPARING, created__lt=timezone.now() - timedelta(hours=1)
    ).delete()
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
def _store_items(campaign: Campaign, items: list[tuple[Item, int]]) -> None:
    for item, _ in items:
        item.campaign = campaign
    Item.objects.bulk_create(item for item, _ in items)
    for number in range(max(seats for _, seats in items)):
        statements.add_seats(number, [item.id for item, seats in items if seats > number])


@change
def open_discussion(user: User, campaign: Campaign) -> None:
    """Shows everybody's labels in the current round. Later answers no longer count towards agreement."""
    lead_lock(user, campaign)
    if campaign.round == Round.PILOT:
        campaign.pilot_opened = campaign.pilot_opened or timezone.now()
    else:
        campaign.discussion_opened = campaign.discussion_opened or timezone.now()
        if campaign.state == CampaignState.OPEN:
            campaign.state = CampaignState.DISCUSSION
    campaign.save(update_fields=["state", "pilot_opened", "discussion_opened"])


@change
def start_main_round(user: User, campaign: Campaign) -> None:
    lead_lock(user, campaign)
    if campaign.round == Round.MAIN:
        return
    due = campaign.seats.filter(due=True, round=Round.PILOT)
    pool.return_claims(campaign, due.filter(label=""))
    due.update(due=False)
    campaign.round = Round.MAIN
    campaign.save(update_fields=["round"])
    pool.recount(campaign)


@change
def close(user: User, campaign: Campaign) -> None:
    """Stops the judging. It reveals nothing to annotators; `open_discussion` does."""
    lead_lock(user, campaign)
    campaign.state = CampaignState.CLOSED
    campaign.save(update_fields=["state"])


@change
def reopen(user: User, campaign: Campaign) -> None:
    lead_lock(user, campaign)
    campaign.state = CampaignState.DISCUSSION if campaign.discussion_opened else CampaignState.OPEN
    campaign.save(update_fields=["state"])


@change
def rename_campaign(user: User, campaign: Campaign, name: str) -> None:
    lead_lock(user, campaign)
    campaign.name = checked_name(name)
    campaign.save(update_fields=["name"])


@change
def delete_campaign(user: User, campaign: Campaign) -> None:
    """For one that was set up by mistake."""
    lead_lock(user, campaign)
    if Judgement.history.filter(item__campaign=campaign).exists():
        raise InputError("The campaign holds judgements, which are never deleted. Close it instead.")
    try:
        campaign.delete()
    except (ProtectedError, RestrictedError) as error:
        raise InputError("A decision, a gold standard or a follow-up depends on this campaign.") from error
