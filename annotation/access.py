from typing import Any

from django.db.models import BigAutoField
from django.http import Http404
from django.shortcuts import get_object_or_404

from annotation.models import Campaign, Item
from annotation.queue import pool, statements
from lexapp.accounts.models import User
from lexapp.files.removal import mapping_cache
from lexapp.projects.access import JUDGES, LEADS, require_role
from lexapp.projects.models import Role, Run

_LARGEST_ID = BigAutoField.MAX_BIGINT


def campaign_for(user: User, campaign_id: int, roles: tuple[Role, ...]) -> Campaign:
    campaign = get_object_or_404(Campaign.objects.ready().select_related("project", "run"), id=campaign_id)
    require_role(user, campaign.project, roles)
    return campaign


def desk_campaign(user: User, campaign_id: int) -> Campaign:
    """As `campaign_for` with JUDGES, in a third of the time. The names of its project and run may be out of date."""
    campaign: Any = statements.ready_campaign(campaign_id) if campaign_id <= _LARGEST_ID else None
    if campaign is None:
        raise Http404
    campaign.run = _finished_run(campaign.run_id, campaign.run_storage)
    campaign.project = campaign.run.project
    require_role(user, campaign.project, JUDGES)
    return campaign


@mapping_cache(64)
def _finished_run(run_id: int, storage: object) -> Run:
    """It never changes. A restored database can reuse an id, but not a storage."""
    return Run.objects.select_related("project").get(id=run_id)


def item_to_answer(campaign: Campaign, item_id: int) -> Item:
    item = statements.item_in(campaign.id, item_id) if item_id <= _LARGEST_ID else None
    if item is None:
        raise Http404
    item.campaign = campaign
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
    campaign.require_whole()
