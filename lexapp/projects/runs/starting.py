"""Starting, stopping and removing runs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError, QuerySet, RestrictedError

from lexapp import __version__
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.files.removal import remove_for_good
from lexapp.induction.meaning.choice import NO_ENCODER, fetched_model
from lexapp.progress import Progress
from lexapp.projects import jobs
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import JobState, Project, Resource, Run
from lexapp.projects.runs.methods import CORPUS, OTHER_CORPORA, Method
from lexapp.transactions import change


@dataclass(frozen=True)
class RunPlan:
    method: Method
    inputs: Mapping[str, Resource | Iterable[Resource] | None]
    """By role."""
    name: str = ""
    parent: Run | None = None
    settings: dict[str, Any] = field(default_factory=dict)


def start_run(user: User, project: Project, plan: RunPlan, wait: Progress | None = None) -> Run:
    """With `wait`, the run is performed here and now, and not by a worker."""
    require_role(user, project, LEADS)
    method, parent = plan.method, plan.parent
    if method not in project.kind.methods:
        raise InputError(
            f"The methods of this project are: {', '.join(each.id for each in project.kind.methods)}."
        )
    settings, inputs = method.full_settings(plan.settings), _checked_inputs(project, plan)
    if method.needs_encoder and not fetched_model():
        raise InputError(NO_ENCODER)
    if parent not in (rankable_runs(project, method) if method.reranks else [None]):
        raise InputError("A learned ranking, and nothing else, starts from a finished run on parallel text.")
    run = Run(
        project=project,
        created_by=user,
        name=plan.name or _unused_name(project, method.title),
        method_id=method.id,
        parent=parent,
        settings=parent.settings if parent else settings,
        version=__version__,
    )
    _store(run, parent.inputs_by_role | inputs if parent else inputs, queued=wait is None)
    if wait is not None:
        jobs.perform_now(run, wait)
    return run


def rankable_runs(project: Project, method: Method) -> QuerySet[Run]:
    return project.runs.finished().of_method(method.reranks) if method.reranks else project.runs.none()


def cancel_run(user: User, run: Run) -> None:
    require_role(user, run.project, LEADS)
    jobs.cancel(run)


@change
def retry_run(user: User, run: Run) -> None:
    require_role(user, run.project, LEADS)
    if run.state in (JobState.FAILED, JobState.CANCELLED):
        _claim_corpora(run)
    jobs.retry(run)


@change
def delete_run(user: User, run: Run) -> None:
    require_role(user, run.project, LEADS)
    if run.active:
        raise InputError("Cancel the run before you delete it.")
    try:
        Run.objects.filter(id=run.id).delete()
    except (ProtectedError, RestrictedError) as error:
        raise InputError(
            f"A campaign, a learned ranking or an entry’s example or roles rest on {run}, so it stays."
        ) from error
    transaction.on_commit(partial(remove_for_good, run.folder))


@change
def _store(run: Run, inputs: dict[str, list[Resource]], queued: bool) -> None:
    run.save()
    for role, resources in inputs.items():
        for resource in resources:
            # One that is given twice keeps its first role.
            run.input_rows.get_or_create(resource=resource, defaults={"role": role})
    _claim_corpora(run)
    if queued:
        jobs.enqueue(run)


def _claim_corpora(run: Run) -> None:
    """Two runs would analyse a corpus into the same folder. No constraint can span their rows, so it is locked."""
    wanted = [corpus.id for corpus in run.corpora]
    corpora = list(Resource.objects.select_for_update(no_key=True).filter(id__in=wanted))
    if Run.objects.exclude(id=run.id).at_work_on(corpora).exists():
        raise InputError("Another run is at work on this corpus. Wait for it, or cancel it.")


def _checked_inputs(project: Project, plan: RunPlan) -> dict[str, list[Resource]]:
    given = {
        role: [value] if isinstance(value, Resource) else list(value or ())
        for role, value in plan.inputs.items()
    }
    checked = {}
    for each in plan.method.inputs:
        checked[each.role] = resources = given.pop(each.role, [])
        if each.lacking and not resources:
            raise InputError(each.lacking)
        if len(resources) > 1 and not each.several:
            raise InputError(f"This method takes one `{each.role}`, not several.")
        if not set(resources) <= set(project.resources.usable(*each.types)):
            raise InputError(
                f"`{each.role}` must be of the type {' or '.join(each.types)}, and ready in this project."
            )
    if OTHER_CORPORA in checked:
        checked[OTHER_CORPORA] = [
            each for each in dict.fromkeys(checked[OTHER_CORPORA]) if each not in checked[CORPUS]
        ]
    if foreign := [role for role, resources in given.items() if resources]:
        raise InputError(f"This method has no use for `{foreign[0]}`.")
    return checked


def _unused_name(project: Project, method: str) -> str:
    taken = set(project.runs.values_list("name", flat=True))
    return next(name for number in range(1, len(taken) + 2) if (name := f"{method} {number}") not in taken)
