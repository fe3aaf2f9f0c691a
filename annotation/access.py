from django.http import Http404
from django.shortcuts import get_object_or_404

from annotation.models import Campaign, CampaignState, Item
from annotation.queue import pool
from lexapp.accounts.models import User
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Role


def campaign_for(user: User, campaign_id: int, roles: tuple[Role, ...]) -> Campaign:
    campaign = get_object_or_404(Campaign.objects.ready().select_related("project", "run"), id=campaign_id)
    require_role(user, campaign.project, roles)
    return campaign


def item_to_answer(campaign_id: int, item_id: int) -> Item:
    """Checks no role, since the answer's `Turn` does."""
    item = get_object_or_404(Item.objects.select_related("campaign__project", "campaign__run"), id=item_id)
    if item.campaign_id != campaign_id or item.campaign.state == CampaignState.PREPARING:
        raise Http404
    item.campaign.run.project = item.campaign.project
    return item


def given_item(user: User, campaign: Campaign, item_id: int) -> Item:
    """An item that this person has, or once had, in their queue."""
    item = get_object_or_404(campaign.items, id=item_id)
    if not was_given(user, item):
        raise Http404
    return item


def was_given(user: User, item: Item) -> bool:
    return item.seats.filter(annotator=user).exists() or item.returned_claims.filter(annotator=user).exists()


def lead_lock(user: User, campaign: Campaign) -> None:
    require_role(user, campaign.project, LEADS)
    pool.lock(campaign)
