from django.shortcuts import get_object_or_404

from annotation.models import Campaign, CampaignState
from lexapp.projects.access import require_role
from lexapp.projects.models import Role, User


def campaign_for(user: User, campaign_id: int, roles: tuple[Role, ...]) -> Campaign:
    campaigns = Campaign.objects.exclude(state=CampaignState.PREPARING)
    campaign = get_object_or_404(
        campaigns.select_related("project", "run__corpus", "run__framenet"), id=campaign_id
    )
    require_role(user, campaign.project, roles)
    return campaign
