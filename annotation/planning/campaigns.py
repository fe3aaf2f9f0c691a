"""A campaign's life: perhaps piloted, opened for discussion, closed."""

from django.utils import timezone

from annotation.access import lead_lock
from annotation.models import (
    Campaign,
    CampaignState,
    Round,
)
from annotation.planning.plans import checked_name
from annotation.queue import pool
from lexapp.accounts.models import User
from lexapp.transactions import change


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
