from django.http import Http404
from django.shortcuts import get_object_or_404

from annotation.models import Campaign, CampaignState, Item
from lexapp.projects.access import require_role
from lexapp.projects.models import Role, User


def campaign_for(user: User, campaign_id: int, roles: tuple[Role, ...]) -> Campaign:
    campaigns = Campaign.objects.exclude(state=CampaignState.PREPARING)
    campaign = get_object_or_404(
        campaigns.select_related("project", "run__corpus", "run__framenet"), id=campaign_id
    )
    require_role(user, campaign.project, roles)
    return campaign


def given_item(user: User, campaign: Campaign, item_id: int) -> Item:
    """An item that this person has, or once had, in their queue."""
    item = get_object_or_404(campaign.items, id=item_id)
    if not was_given(user, item):
        raise Http404
    return item


def was_given(user: User, item: Item) -> bool:
    return item.seats.filter(annotator=user).exists() or item.releases.filter(annotator=user).exists()
