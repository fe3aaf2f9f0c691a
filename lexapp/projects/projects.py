import shutil
from functools import partial

from django.db import transaction
from django.db.models import ProtectedError

from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.languages import language_code
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.models import Membership, Project, Role
from lexapp.projects.models.jobs import ACTIVE_STATES
from lexapp.transactions import change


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
def delete_project(user: User, project: Project) -> None:
    require_role(user, project, LEADS)
    if any(jobs.filter(state__in=ACTIVE_STATES).exists() for jobs in (project.runs, project.resources)):
        raise InputError("The project has work in progress. Cancel it first.")
    folders = [run.folder for run in project.runs.all()] + [each.folder for each in project.resources.all()]
    try:
        project.delete()
    except ProtectedError as error:
        raise InputError("The project holds judgements or entries, which are never deleted.") from error
    for folder in folders:
        transaction.on_commit(partial(shutil.rmtree, folder, ignore_errors=True))
