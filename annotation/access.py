from datetime import datetime
from functools import lru_cache

from django.http import Http404
from django.shortcuts import get_object_or_404

from annotation.models import Campaign, CampaignState, Item
from annotation.queue import pool, statements
from lexapp.accounts.models import User
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Role, Run


def campaign_for(user: User, campaign_id: int, roles: tuple[Role, ...]) -> Campaign:
    campaigns = Campaign.objects.exclude(state=CampaignState.PREPARING)
    campaign = get_object_or_404(
        campaigns.select_related("project", "run__corpus", "run__framenet"), id=campaign_id
    )
    require_role(user, campaign.project, roles)
    return campaign


def campaign_at_desk(campaign_id: int) -> Campaign:
    """Quicker than `campaign_for`, but checks no role: only for a change that does. Names may be stale."""
    campaign = statements.campaign(campaign_id)
    if campaign is None or campaign.state == CampaignState.PREPARING:
        raise Http404
    campaign.run = _finished_run(campaign.run_id, campaign.created)
    campaign.project = campaign.run.project
    return campaign


@lru_cache(maxsize=64)
def _finished_run(run_id: int, campaign_created: datetime) -> Run:
    """Its files never change. The time is part of the key, since a restored database can reuse an id."""
    return Run.objects.select_related("project", "corpus", "framenet").get(id=run_id)


def item_of(campaign: Campaign, item_id: int) -> Item:
    item = statements.item(campaign.id, item_id)
    if item is None:
        raise Http404
    item.campaign = campaign
    return item


def given_item(user: User, campaign: Campaign, item_id: int) -> Item:
    """An item that this person has, or once had, in their queue."""
    item = item_of(campaign, item_id)
    if not was_given(user, item):
        raise Http404
    return item


def was_given(user: User, item: Item) -> bool:
    return item.seats.filter(annotator=user).exists() or item.releases.filter(annotator=user).exists()


def lead_lock(user: User, campaign: Campaign) -> None:
    require_role(user, campaign.project, LEADS)
    pool.lock(campaign)
