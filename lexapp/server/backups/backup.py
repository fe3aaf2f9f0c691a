"""One zip with the database's rows and the stored files, taken while people work."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.db.models import Model
from django.utils import timezone

from lexapp import __version__
from lexapp.errors import InputError
from lexapp.files.removal import REMOVED
from lexapp.files.store import new_path
from lexapp.progress import Progress, no_progress
from lexapp.server.backups.rows import snapshot, write_rows
from lexapp.server.backups.schema import Schema

FORMAT_VERSION = 1
MANIFEST = "lexapp-backup.json"
STORED_FOLDERS = ("resources", "runs", "imports", "editions", "patterns")
# A session's key would sign in whoever reads the archive.
_LEFT_OUT = {"django_session"}
_PACKED = {".zip", ".gz", ".xz", ".bz2"}
_ATTEMPTS = 3


def usual_path(occasion: str = "backup") -> Path:
    return settings.DATA_FOLDER / "backups" / f"lexapp-{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}.zip"


def back_up(path: Path, progress: Progress = no_progress) -> None:
    with new_path(path) as scratch:
        for _ in range(_ATTEMPTS):
            with scratch.open("wb") as stream:
                scratch.chmod(0o600)
                with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                    whole = _write(archive, progress)
                stream.flush()
                os.fsync(stream.fileno())
            if whole:
                return
        raise InputError("resources or runs kept being deleted while they were copied; try again")


def _write(archive: ZipFile, progress: Progress) -> bool:
    """Files are stored before their row and deleted after it: the copy is whole if no such row went meanwhile."""
    with snapshot():
        schema = Schema()
        tables = {name: model for name, model in schema.tables().items() if name not in _LEFT_OUT}
        owners, counts = _owners_of_files(tables), {}
        for number, (name, model) in enumerate(tables.items(), 1):
            with archive.open(f"database/{name}.jsonl", "w", force_zip64=True) as stream:
                counts[name] = write_rows(model, stream)
            progress("Copying the database", number / len(tables))
    files = list(_stored_files())
    for number, file in enumerate(files, 1):
        # A run in progress clears its own scratch files away.
        with suppress(FileNotFoundError):
            name = f"files/{file.relative_to(settings.DATA_FOLDER).as_posix()}"
            archive.write(file, name, ZIP_STORED if file.suffix in _PACKED else ZIP_DEFLATED)
        progress("Copying files", number / len(files))
    manifest = {
        "format": FORMAT_VERSION,
        "version": __version__,
        "created": timezone.now().isoformat(),
        "migrations": sorted(schema.migrations),
        "rows": counts,
    }
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return owners <= _owners_of_files(tables)


def _owners_of_files(tables: dict[str, type[Model]]) -> set[object]:
    owning = [model for model in tables.values() if hasattr(model, "storage")]
    return {storage for model in owning for storage in model._base_manager.values_list("storage", flat=True)}


def _stored_files() -> Iterator[Path]:
    for top in STORED_FOLDERS:
        for folder, subfolders, names in os.walk(
            settings.DATA_FOLDER / top, onerror=_unless_gone, followlinks=True
        ):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            if REMOVED in names:
                subfolders.clear()
            else:
                yield from (Path(folder, name) for name in names)


def _unless_gone(error: OSError) -> None:
    """`os.walk` would pass over a folder that it cannot read, and the backup would look complete."""
    if not isinstance(error, FileNotFoundError):
        raise error
