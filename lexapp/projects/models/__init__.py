from lexapp.projects.models.accounts import User
from lexapp.projects.models.jobs import Job, JobState
from lexapp.projects.models.projects import Membership, Project, Role
from lexapp.projects.models.resources import Resource, ResourceType
from lexapp.projects.models.runs import Method, Run, RunVisit

__all__ = [
    "Job",
    "JobState",
    "Membership",
    "Method",
    "Project",
    "Resource",
    "ResourceType",
    "Role",
    "Run",
    "RunVisit",
    "User",
]
