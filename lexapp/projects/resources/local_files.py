"""Resources from the server's own disk. For commands only: no path here may come from a web user."""

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.files import File

from lexapp.accounts.models import User
from lexapp.progress import Progress, no_progress
from lexapp.projects.models import Project, Resource
from lexapp.projects.resources.adding import add_resource, confirm_resource


def add_paths(
    user: User,
    project: Project,
    resource_type: str,
    paths: Mapping[str, Sequence[Path]],
    name: str = "",
    options: Mapping[str, Any] | None = None,
    progress: Progress = no_progress,
) -> Resource:
    """Reads the files at once, and makes the resource ready to use. A folder goes in as a zip."""
    with ExitStack() as stack:

        def as_file(path: Path) -> File:
            if path.is_dir():
                progress("Packing", 0)
                scratch, folder = Path(stack.enter_context(tempfile.TemporaryDirectory())), path.resolve()
                path = Path(
                    shutil.make_archive(str(scratch / folder.name), "zip", folder.parent, folder.name)
                )
            return File(stack.enter_context(path.open("rb")), path.name)

        files = {role: list(map(as_file, in_role)) for role, in_role in paths.items()}
        resource = add_resource(user, project, resource_type, files, name, options, wait=progress)
    confirm_resource(user, resource)
    return resource
