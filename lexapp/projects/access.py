"""Who may do what. Outsiders get 404; members without the right get 403."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from lexapp.accounts.models import User
from lexapp.projects.models import JobState, Project, Resource, Role, Run, RunVisit
from lexapp.transactions import record

LEADS = (Role.LEAD,)
READERS = (Role.LEAD, Role.VIEWER)
"""May see scores, references and figures, which annotators must not."""
JUDGES = (Role.LEAD, Role.ANNOTATOR)
MEMBERS = tuple(Role)


def require_role(user: User, project: Project, roles: tuple[Role, ...]) -> Role:
    role = project.role_of(user)
    if role is None:
        raise Http404
    if role not in roles:
        raise PermissionDenied
    return role


def project_for(user: User, project_id: int, roles: tuple[Role, ...]) -> Project:
    project = get_object_or_404(Project, id=project_id)
    require_role(user, project, roles)
    return project


def resource_for(user: User, resource_id: int, roles: tuple[Role, ...]) -> Resource:
    resource = get_object_or_404(Resource.objects.select_related("project"), id=resource_id)
    require_role(user, resource.project, roles)
    return resource


def run_for(user: User, run_id: int, roles: tuple[Role, ...]) -> Run:
    run = get_object_or_404(Run.objects.select_related("project"), id=run_id)
    require_role(user, run.project, roles)
    return run


def scored_run_for(user: User, run_id: int) -> Run:
    """The way to any page or export that shows a candidate's score or verdicts: the visit is recorded."""
    run = run_for(user, run_id, READERS)
    if run.state != JobState.DONE:
        raise Http404
    if not run.visits.filter(user=user).exists():
        record(RunVisit.objects.get_or_create, run=run, user=user)
    return run
