from functools import partial

from django.db import transaction
from django.db.models import ProtectedError

from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.files.removal import remove_for_good
from lexapp.languages import language_code
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.models import Membership, Project, Role
from lexapp.projects.models.jobs import ACTIVE_STATES
from lexapp.transactions import change

NEVER_DELETED = "The project holds judgements or entries, which are never deleted."


@change
def create_project(user: User, name: str, kind: Kind, language: str) -> Project:
    project = Project.objects.create(name=name, kind_id=kind.id, language=language_code(language))
    Membership.objects.create(project=project, user=user, role=Role.LEAD)
    return project


@change
def rename_project(user: User, project: Project, name: str) -> None:
    require_role(user, project, LEADS)
    project.name = name
    project.save(update_fields=["name"])


@change
def delete_with_files(user: User, project: Project) -> None:
    """The last step of `annotation.planning.removal.delete_project`."""
    require_role(user, project, LEADS)
    require_idle(project)
    folders = [run.folder for run in project.runs.all()] + [each.folder for each in project.resources.all()]
    try:
        project.delete()
    except ProtectedError as error:
        raise InputError(NEVER_DELETED) from error
    for folder in folders:
        transaction.on_commit(partial(remove_for_good, folder))


def require_idle(project: Project) -> None:
    work = (project.runs, project.resources, project.long_writes)
    if any(jobs.filter(state__in=ACTIVE_STATES).exists() for jobs in work):
        raise InputError("The project has work in progress. Wait for it, or cancel it.")
