from typing import Any

from django import template

from lexapp.accounts.models import User
from lexapp.projects.models import Project, ResourceType
from lexapp.projects.resources.downloads import EUROPARL_LANGUAGES, available_to

register = template.Library()


@register.inclusion_tag("accounts/fetched.html")
def fetched_offers(user: User, project: Project, resource_type: ResourceType) -> dict[str, Any]:
    has_sample = resource_type == ResourceType.PARALLEL and project.language in EUROPARL_LANGUAGES
    return {
        "user": user,
        "project": project,
        "offers": [fetched for fetched in available_to(project) if fetched.type == resource_type],
        "fetchable": "a sample of Europarl"
        if has_sample
        else resource_type == ResourceType.FRAMENET and "FrameNet 1.7",
    }
