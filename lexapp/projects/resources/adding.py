"""Adding and removing a project's corpora and lexicons."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet, RestrictedError
from django.shortcuts import get_object_or_404

from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.files.store import joint_checksum
from lexapp.progress import Progress
from lexapp.projects import jobs
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import JobState, Project, Resource, ResourceType
from lexapp.transactions import change

OPTIONS: dict[str, tuple[str, ...]] = {
    ResourceType.FRAMENET: (),
    ResourceType.PARALLEL: ("link_order", "tokenized", "lemmas_only", "insist"),
    ResourceType.TEXT: ("lemmas_only", "insist"),
    ResourceType.REFERENCE: ("insist",),
    ResourceType.DICTIONARY: ("insist",),
}
"""For each type that can be added, what can be said of its files."""
LINK_ORDERS = {
    "auto": "Work it out from the sentence lengths",
    "source-first": "The English one",
    "target-first": "The translation’s",
}
_NAME_BYTES = 255


def add_resource(
    user: User,
    project: Project,
    resource_type: str,
    files: Mapping[str, Sequence[File]],
    name: str = "",
    options: Mapping[str, Any] | None = None,
    wait: Progress | None = None,
) -> Resource:
    """Keeps the files and has them read. With `wait`, they are read here and now, and not by a worker.

    A parallel corpus has files in the roles of `ParallelFiles`; any other resource, in the role `content`.
    """
    require_role(user, project, LEADS)
    if resource_type not in project.kind.resource_types:
        raise InputError(f"This project takes: {', '.join(project.kind.resource_types)}.")
    _check_roles(resource_type, files)
    resource = Resource(project=project, type=resource_type, created_by=user, options=dict(options or {}))
    try:
        resource.files = [_keep(resource, role, file) for role, in_role in files.items() for file in in_role]
        resource.name = (name or _name_after(resource.files))[:200]
        resource.checksum = joint_checksum([file["sha256"] for file in resource.files])
        _store(resource, queued=wait is None)
        if wait is not None:
            jobs.perform_now(resource, wait)
    except BaseException:
        resource.clean_up()
        raise
    return resource


@change
def confirm_resource(user: User, resource: Resource) -> None:
    require_role(user, resource.project, LEADS)
    if not resource.done:
        raise InputError(f"{resource} has not been read, so it cannot be used.")
    resource.confirmed = True
    resource.save(update_fields=["confirmed"])


def reusable(user: User, project: Project) -> QuerySet[Resource]:
    """FrameNet, and the corpora in this language, of the projects that this person leads."""
    corpus = Q(type__in=[ResourceType.PARALLEL, ResourceType.TEXT], project__language=project.language)
    elsewhere = Resource.objects.usable(*project.kind.resource_types)
    return elsewhere.filter(
        corpus | Q(type=ResourceType.FRAMENET), project__in=Project.objects.of(user, *LEADS)
    )


def reuse_resource(user: User, project: Project, resource_id: int) -> Resource:
    """Without a second upload, and without analysing a corpus again."""
    require_role(user, project, LEADS)
    original = get_object_or_404(Resource, id=resource_id)
    require_role(user, original.project, LEADS)
    copy = get_object_or_404(reusable(user, project), id=resource_id)
    copy.pk, copy.project, copy.created_by, copy.storage = None, project, user, uuid.uuid4()
    left_out = [".*"]  # What a run is still writing.
    if project.kind.needs_parse and not original.project.kind.needs_parse:
        left_out.append(original.corpus_folder.name)
    at_top = shutil.ignore_patterns(*left_out)
    shutil.copytree(
        original.folder,
        copy.folder,
        ignore=lambda folder, names: (
            () if Path(folder).is_relative_to(original.folder / "originals") else at_top(folder, names)
        ),
        copy_function=_share_file,
    )
    change(copy.save)()
    return copy


@change
def delete_resource(user: User, resource: Resource) -> None:
    require_role(user, resource.project, LEADS)
    if resource.type == ResourceType.GOLD:
        raise InputError("A released gold standard is never deleted.")
    try:
        Resource.objects.filter(id=resource.id).delete()
    except (ProtectedError, RestrictedError) as error:
        raise InputError(f"Runs or campaigns rest on {resource}, so it stays.") from error
    transaction.on_commit(resource.clean_up)


@change
def discard_resource(user: User, resource: Resource) -> None:
    """Removes an upload, unless it has been confirmed since its preview was shown."""
    require_role(user, resource.project, LEADS)
    if any(stored.confirmed for stored in Resource.objects.select_for_update().filter(id=resource.id)):
        raise InputError(f"{resource} has been confirmed meanwhile, so it was not discarded.")
    delete_resource(user, resource)


@change
def note_refusal_seen(user: User, resource: Resource) -> None:
    """A refused upload is listed only until the one who sent it has read why."""
    Resource.objects.filter(id=resource.id, state=JobState.FAILED, created_by=user).update(refusal_seen=True)


@change
def _store(resource: Resource, queued: bool) -> None:
    resource.save()
    if queued:
        jobs.enqueue(resource)


def _share_file(original: str, copy: str) -> None:
    try:
        os.link(original, copy)
    except OSError:  # Not every file system has hard links.
        shutil.copy2(original, copy)


def _check_roles(resource_type: str, files: Mapping[str, Sequence[File]]) -> None:
    parallel = resource_type == ResourceType.PARALLEL
    roles = ("source", "target", "links", "reverse_links") if parallel else ("content",)
    given = {role: len(in_role) for role, in_role in files.items() if in_role}
    if roles[0] not in given or not set(given) <= set(roles):
        raise InputError(
            f"This resource takes {', '.join(f'`{role}`' for role in roles)}, and needs `{roles[0]}`."
        )
    if (parallel or resource_type == ResourceType.FRAMENET) and max(given.values()) > 1:
        raise InputError("Give one file here, not several.")


def _keep(resource: Resource, role: str, file: File) -> dict[str, Any]:
    name = Path(file.name or "").name
    if name in ("", "..") or "\0" in name or len(name.encode()) > _NAME_BYTES:
        raise InputError("A file has no name, or one that is too long. Rename it.")
    path = resource.originals(role) / name
    if path.exists():
        raise InputError("is given twice; rename one of the two", path)
    path.parent.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    with path.open("wb") as stream:
        for chunk in file.chunks():
            digest.update(chunk)
            stream.write(chunk)
    return {"role": role, "name": name, "size": path.stat().st_size, "sha256": digest.hexdigest()}


def _name_after(files: list[dict[str, Any]]) -> str:
    names = [file["name"] for file in files]
    if len({Path(name).stem for name in names}) == 1:
        return Path(names[0]).stem
    return f"{names[0]} and {len(names) - 1} more"
