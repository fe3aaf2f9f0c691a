from lexapp.projects.models.downloads import Download
from lexapp.projects.models.invitations import Invitation
from lexapp.projects.models.jobs import Job, JobState
from lexapp.projects.models.projects import Membership, Project, Role, lock_project
from lexapp.projects.models.resources import Resource, ResourceType
from lexapp.projects.models.runs import Run, RunInput, RunVisit
from lexapp.projects.models.visits import GoldVisit
from lexapp.projects.models.writes import LongWrite, StillWriting

__all__ = [
    "Download",
    "GoldVisit",
    "Invitation",
    "Job",
    "JobState",
    "LongWrite",
    "Membership",
    "Project",
    "Resource",
    "ResourceType",
    "Role",
    "Run",
    "RunInput",
    "RunVisit",
    "StillWriting",
    "lock_project",
]
