"""Starting, stopping and removing runs."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, RestrictedError

from lexapp import __version__
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.valency.settings import ValencySettings
from lexapp.progress import Progress
from lexapp.projects import jobs
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Method, Project, Resource, ResourceType, Run
from lexapp.transactions import change

_CORPUS_BUSY = "Another run is at work on this corpus. Wait for it, or cancel it."
_LEXICONS = (ResourceType.REFERENCE, ResourceType.GOLD)


@dataclass(frozen=True)
class RunPlan:
    method: str
    name: str = ""
    corpus: Resource | None = None
    framenet: Resource | None = None
    dictionary: Resource | None = None
    reference: Resource | None = None
    other_references: Sequence[Resource] = ()
    parent: Run | None = None
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Recipe:
    """What a method reads: for each input of a plan, the types of resource that fit."""

    needs: dict[str, tuple[ResourceType, ...]]
    may_use: dict[str, tuple[ResourceType, ...]] = field(default_factory=dict)
    settings: type | None = None

    @property
    def inputs(self) -> dict[str, tuple[ResourceType, ...]]:
        return self.needs | self.may_use


RECIPES: dict[str, Recipe] = {
    Method.PARALLEL: Recipe(
        {"corpus": (ResourceType.PARALLEL,), "framenet": (ResourceType.FRAMENET,)},
        {"dictionary": (ResourceType.DICTIONARY,)},
        FrameSettings,
    ),
    Method.DICTIONARY: Recipe(
        {"dictionary": (ResourceType.DICTIONARY,), "framenet": (ResourceType.FRAMENET,)},
        {"corpus": (ResourceType.PARALLEL,)},
    ),
    Method.RERANKED: Recipe({"reference": (ResourceType.GOLD,)}),
    Method.LEARNED: Recipe(
        {"corpus": (ResourceType.TEXT,), "reference": _LEXICONS},
        {"other_references": _LEXICONS},
        ValencySettings,
    ),
    Method.EASYLEX: Recipe(
        {"corpus": (ResourceType.TEXT,)}, {"other_references": _LEXICONS}, ValencySettings
    ),
}


def start_run(user: User, project: Project, plan: RunPlan, wait: Progress | None = None) -> Run:
    """With `wait`, the run is performed here and now, and not by a worker."""
    require_role(user, project, LEADS)
    if plan.method not in project.kind.methods:
        raise InputError(f"The methods of this project are: {', '.join(project.kind.methods)}.")
    _check_inputs(project, plan)
    origin = plan.parent or plan
    run = Run(
        project=project,
        created_by=user,
        name=plan.name or _unused_name(project, Method(plan.method).label),
        method=plan.method,
        corpus=origin.corpus,
        framenet=origin.framenet,
        dictionary=origin.dictionary,
        reference=plan.reference,
        parent=plan.parent,
        settings=plan.parent.settings if plan.parent else _full_settings(plan),
        version=__version__,
    )
    try:
        _store(run, plan.other_references, queued=wait is None)
    except IntegrityError as error:
        raise InputError(_CORPUS_BUSY) from error
    if wait is not None:
        jobs.perform_now(run, wait)
    return run


def cancel_run(user: User, run: Run) -> None:
    require_role(user, run.project, LEADS)
    jobs.cancel(run)


def retry_run(user: User, run: Run) -> None:
    require_role(user, run.project, LEADS)
    try:
        jobs.retry(run)
    except IntegrityError as error:
        raise InputError(_CORPUS_BUSY) from error


@change
def delete_run(user: User, run: Run) -> None:
    require_role(user, run.project, LEADS)
    if run.active:
        raise InputError("Cancel the run before you delete it.")
    try:
        Run.objects.filter(id=run.id).delete()
    except (ProtectedError, RestrictedError) as error:
        raise InputError(f"A campaign or a learned ranking rests on {run}, so it stays.") from error
    transaction.on_commit(partial(shutil.rmtree, run.folder, ignore_errors=True))


@change
def _store(run: Run, other_references: Sequence[Resource], queued: bool) -> None:
    run.save()
    run.other_references.set(set(other_references) - {run.reference})
    if queued:
        jobs.enqueue(run)


def _check_inputs(project: Project, plan: RunPlan) -> None:
    recipe = RECIPES[plan.method]
    for name in ("corpus", "framenet", "dictionary", "reference", "other_references"):
        value = getattr(plan, name)
        given = [value] if isinstance(value, Resource) else list(value or ())
        if not given and name in recipe.needs:
            raise InputError(f"This method needs {recipe.needs[name][0].noun}.")
        for resource in given:
            if name not in recipe.inputs:
                raise InputError(f"This method has no use for `{name}`.")
            if not project.resources.usable(*recipe.inputs[name]).filter(id=resource.id).exists():
                raise InputError(
                    f"`{name}` must be {recipe.inputs[name][0].noun} that is ready in this project."
                )
    rankable = project.runs.finished().filter(method=Method.PARALLEL)
    if plan.parent not in (rankable if plan.method == Method.RERANKED else [None]):
        raise InputError("A learned ranking, and nothing else, starts from a finished run on parallel text.")


def _full_settings(plan: RunPlan) -> dict[str, Any]:
    """With every default written out, so that the run can be repeated by a later version."""
    settings_class = RECIPES[plan.method].settings
    if settings_class is None:
        return {}
    method = {"method": str(plan.method)} if settings_class is ValencySettings else {}
    return asdict(settings_class(**plan.settings | method))


def _unused_name(project: Project, method: str) -> str:
    taken = set(project.runs.values_list("name", flat=True))
    return next(name for number in range(1, len(taken) + 2) if (name := f"{method} {number}") not in taken)
