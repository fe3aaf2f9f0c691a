"""Where a project stands on the way from corpus to scores."""

from dataclasses import dataclass

from django.urls import reverse

from annotation.models import Campaign, CampaignState, Round
from lexapp.projects.models import JobState, Project, ResourceType


@dataclass(frozen=True)
class Step:
    title: str
    reached: bool
    status: str
    action: str = ""
    url: str = ""
    for_leads: bool = False
    """The action starts something, so it is offered to leads alone, and only in its turn."""


def chain(project: Project) -> list[Step]:
    campaign = project.campaigns.ready().first()
    return [
        _resources(project),
        _run(project),
        _judging(project, campaign),
        _gold(project, campaign),
        _scores(project),
    ]


def _resources(project: Project) -> Step:
    usable = project.resources.usable().exclude(type=ResourceType.GOLD)
    for needed, lack in project.kind.needed_resource_types.items():
        types = (needed, project.kind.substitutes.get(needed))
        if any(resource.type in types for resource in usable):
            continue
        if waiting := project.resources.filter(type__in=types).exclude(state=JobState.FAILED).last():
            return Step(
                "Resources", False, f"{waiting} waits for your check.", "Check it", waiting.get_absolute_url()
            )
        url = reverse("resource_add", args=[project.id, needed])
        return Step("Resources", False, lack, ResourceType(needed).invitation, url, for_leads=True)
    names = ", ".join(resource.name for resource in usable)
    return Step("Resources", True, f"{names}.", "See resources", reverse("resources", args=[project.id]))


def _run(project: Project) -> Step:
    if run := project.runs.finished().first():
        found = f"{run} found {run.candidate_count:,} candidates."
        return Step("Candidates", True, found, "See the run", run.get_absolute_url())
    if run := project.runs.first():
        status = f"{run}: {run.get_state_display().lower()}."
        return Step("Candidates", False, status, "See the run", run.get_absolute_url())
    url = reverse("run_new", args=[project.id])
    return Step(
        "Candidates", False, "A run finds candidates in the corpus.", "Start a run", url, for_leads=True
    )


def _judging(project: Project, campaign: Campaign | None) -> Step:
    if campaign is None:
        url = reverse("campaign_new", args=[project.id])
        return Step(
            "Judging", False, "Annotators judge a sample of them.", "Start a campaign", url, for_leads=True
        )
    needed, given = campaign.seat_count, campaign.answer_count
    finished = (given == needed and campaign.round == Round.MAIN) or campaign.state != CampaignState.OPEN
    status = f"{campaign}: {given:,} of {needed:,} judgements."
    return Step("Judging", finished, status, "See the campaign", campaign.get_absolute_url())


def _gold(project: Project, campaign: Campaign | None) -> Step:
    if gold := project.gold_standards.first():
        return Step(
            "Gold standard", True, f"Version {gold.number} is released.", "Open it", gold.get_absolute_url()
        )
    status = "You settle the disagreements and release the result."
    if campaign is None:
        return Step("Gold standard", False, status)
    return Step("Gold standard", False, status, "Adjudicate", reverse("adjudication", args=[campaign.id]))


def _scores(project: Project) -> Step:
    status = "Precision, recall and F against a gold standard or a reference."
    if not (project.resources.lexicons().exists() and project.runs.finished().exists()):
        return Step("Scores", False, status)
    return Step(
        "Scores",
        project.gold_standards.exists(),
        status,
        "See reports",
        reverse("reports", args=[project.id]),
    )
