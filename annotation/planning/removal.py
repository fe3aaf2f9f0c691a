"""Deleting a campaign. It is hidden at once, and its items go in short transactions."""

from functools import partial

from django.db.models import Exists, OuterRef
from django.urls import reverse

from annotation.access import lead_lock
from annotation.models import Campaign, CampaignState, Decision, Item, Judgement, Remark
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.progress import Progress, no_progress
from lexapp.projects import projects
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.jobs.long_writes import Written, result_of, start_write
from lexapp.projects.models import JobState, LongWrite, Project
from lexapp.transactions import change, in_turns

_ITEMS_A_TRANSACTION = 500


def start_deletion(user: User, campaign: Campaign) -> LongWrite:
    """For one that was set up by mistake."""
    require_role(user, campaign.project, LEADS)
    _require_unused(campaign)
    title, work = f"Deleting the campaign “{campaign}”", partial(_delete, user, campaign)
    return start_write(
        user, campaign.project, title, campaign.get_absolute_url(), campaign.items.count(), work
    )


def delete_campaign(user: User, campaign: Campaign) -> None:
    result_of(start_deletion(user, campaign))


def delete_project(user: User, project: Project) -> None:
    """Its campaigns go first, or one transaction would take all their items."""
    require_role(user, project, LEADS)
    projects.require_idle(project)
    verdicts = (
        rows.filter(item__campaign__project=project)
        for rows in (Judgement.history, Decision.objects, Remark.objects)
    )
    if any(rows.exists() for rows in (project.entries.all(), project.gold_standards.all(), *verdicts)):
        raise InputError(projects.NEVER_DELETED)
    for campaign in project.campaigns.ready():
        delete_campaign(user, campaign)
    projects.delete_with_files(user, project)


def remove_abandoned_campaigns() -> None:
    """Those whose creation or deletion was interrupted."""
    at_work = LongWrite.objects.filter(project=OuterRef("project"), state=JobState.RUNNING)
    for campaign in Campaign.objects.filter(~Exists(at_work), state=CampaignState.PREPARING):
        remove_hidden(campaign)


def remove_hidden(campaign: Campaign, progress: Progress = no_progress) -> None:
    hidden = Campaign.objects.filter(id=campaign.id, state=CampaignState.PREPARING)
    item_ids = list(Item.objects.filter(campaign__in=hidden).values_list("id", flat=True))
    for batch in in_turns(item_ids, _ITEMS_A_TRANSACTION, "Deleting the items", progress):
        change(Item.objects.filter(id__in=batch).delete)()
    change(hidden.delete)()


def _delete(user: User, campaign: Campaign, write: LongWrite, progress: Progress) -> Written:
    _hide(user, campaign)
    remove_hidden(campaign, progress)
    return Written(campaign.id, reverse("campaigns", args=[campaign.project_id]))


@change
def _hide(user: User, campaign: Campaign) -> None:
    lead_lock(user, campaign)
    _require_unused(campaign)
    campaign.state = CampaignState.PREPARING
    campaign.save(update_fields=["state"])


def _require_unused(campaign: Campaign) -> None:
    if Judgement.history.filter(item__campaign=campaign).exists():
        raise InputError("The campaign holds judgements, which are never deleted. Close it instead.")
    on_items = (model.objects.filter(item__campaign=campaign) for model in (Decision, Remark))
    if any(rows.exists() for rows in (*on_items, campaign.gold_standards.all(), campaign.follow_ups.all())):
        raise InputError("A decision, a gold standard or a follow-up depends on this campaign.")
