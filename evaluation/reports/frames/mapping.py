"""The project's mapping from a reference's frame names to FrameNet's."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.http import Http404

from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.lexicons.frame_names import DEFAULT_MAPPING, match_frames
from lexapp.projects.access import LEADS, project_for, require_role
from lexapp.projects.models import Project, Resource, ResourceType, Role, Run
from lexapp.transactions import change


class FrameName(NamedTuple):
    """A reference's frame that FrameNet lacks under that name, or that the lead has mapped."""

    name: str
    entries: int
    references: list[str]
    frame: str
    """What it is scored as; empty if it is unmatched."""
    by_lead: bool


def mapped_project_for(user: User, project_id: int, roles: tuple[Role, ...]) -> Project:
    project = project_for(user, project_id, roles)
    if not project.kind.maps_frame_names:
        raise Http404
    return project


def full_mapping(project: Project) -> dict[str, str]:
    return DEFAULT_MAPPING | project.frame_mapping


def matched_frames(reference: Resource, run: Run) -> dict[str, str]:
    assert run.framenet
    return match_frames(_sizes(reference), run.framenet.imported.frames, full_mapping(run.project))


def unmatched_frames(reference: Resource, run: Run) -> list[str]:
    return sorted(_sizes(reference).keys() - matched_frames(reference, run).keys())


def framenet_frames(project: Project) -> list[str]:
    releases = project.resources.usable(ResourceType.FRAMENET)
    return sorted({frame for release in releases for frame in release.imported.frames})


def frame_names(project: Project) -> list[FrameName]:
    """The unmatched first, and among them those with the most entries."""
    sizes = {str(each): _sizes(each) for each in project.resources.usable(ResourceType.REFERENCE)}
    totals = sum(sizes.values(), Counter())
    names = {*totals, *project.frame_mapping}
    matched = match_frames(names, framenet_frames(project), full_mapping(project))
    found = [
        FrameName(
            name,
            totals[name],
            [reference for reference, frames in sizes.items() if name in frames],
            matched.get(name, ""),
            name in project.frame_mapping,
        )
        for name in names
        if name in project.frame_mapping or fold(name) != fold(matched.get(name, ""))
    ]
    return sorted(found, key=lambda each: (bool(each.frame), -each.entries, each.name))


@change
def map_frames(user: User, project: Project, changes: Mapping[str, str]) -> None:
    """Each name is scored as the FrameNet frame given for it. An empty frame withdraws the lead's mapping."""
    require_role(user, project, LEADS)
    frames = match_frames(filter(None, changes.values()), framenet_frames(project), {})
    if unknown := sorted({frame for frame in changes.values() if frame and frame not in frames}):
        raise InputError(f"The project’s FrameNet has no frame {', '.join(f'“{name}”' for name in unknown)}.")
    if not all(map(fold, changes)):
        raise InputError("Give the frame’s name in the reference as well.")
    # Read again under a lock, or two leads would undo each other's changes.
    stored = Project.objects.select_for_update().get(id=project.id).frame_mapping
    changed = set(map(fold, changes))
    kept = {name: frame for name, frame in stored.items() if fold(name) not in changed}
    project.frame_mapping = kept | {name: frames[frame] for name, frame in changes.items() if frame}
    project.save(update_fields=["frame_mapping"])


def _sizes(reference: Resource) -> Counter[str]:
    return Counter(entry.frame for entry in reference.lexicon.entries)
