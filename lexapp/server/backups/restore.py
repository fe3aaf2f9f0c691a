"""Brings a backup into an empty data folder and database. It never replaces anything."""

import json
import shutil
import tempfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction

from lexapp.errors import InputError
from lexapp.files.limits import MIB
from lexapp.progress import Progress, no_progress
from lexapp.server.backups.backup import FORMAT_VERSION, MANIFEST, STORED_FOLDERS
from lexapp.server.backups.rows import load_rows
from lexapp.server.backups.schema import Schema
from lexapp.server.backups.upgrade import alone_on_database, has_accounts, known_schema, migrate

_SIGNS_OF_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),
    *(KeyError, TypeError, ValueError, ValidationError, DataError, IntegrityError),
)


def restore(path: Path, progress: Progress = no_progress) -> None:
    with alone_on_database():
        known_schema()
        if has_accounts() or any(any((settings.DATA_FOLDER / top).glob("*")) for top in STORED_FOLDERS):
            raise InputError(
                "this installation holds data, which a restore never overwrites; "
                "set LEXAPP_HOME to a new folder (and DATABASE_URL, if you use it, to an empty database)"
            )
        with path.open("rb") as stream:
            try:
                with ZipFile(stream) as archive:
                    _load(archive, path, progress)
            except _SIGNS_OF_DAMAGE as error:
                raise InputError(f"is damaged, or is no backup of lexapp ({error})", path) from error
        migrate()


def _load(archive: ZipFile, path: Path, progress: Progress) -> None:
    manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
    schema = Schema((app, name) for app, name in manifest["migrations"])
    if manifest["format"] > FORMAT_VERSION or schema.is_newer:
        raise InputError(f"was made by a newer lexapp ({manifest['version']}); upgrade to restore it", path)
    needed = sum(member.file_size for member in archive.infolist())
    if needed > shutil.disk_usage(settings.DATA_FOLDER).free:
        raise InputError(f"unpacks to {needed // MIB:,} MB, which is more than the disk has free", path)
    with tempfile.TemporaryDirectory(prefix=".restoring-", dir=settings.DATA_FOLDER) as scratch:
        files = [member for member in archive.infolist() if _is_stored_file(member, path)]
        for number, member in enumerate(files, 1):
            archive.extract(member, scratch)
            progress("Unpacking files", number / len(files))
        schema.build()
        tables = schema.tables()
        with transaction.atomic():
            for number, (name, count) in enumerate(manifest["rows"].items(), 1):
                with archive.open(f"database/{name}.jsonl") as rows:
                    if load_rows(tables[name], rows) != count:
                        raise ValueError(f"{name} should have {count} rows")
                progress("Filling the database", number / len(manifest["rows"]))
            connection.check_constraints()
            for folder in Path(scratch).glob("files/*/*"):
                (settings.DATA_FOLDER / folder.parent.name).mkdir(exist_ok=True)
                shutil.move(folder, settings.DATA_FOLDER / folder.parent.name)


def _is_stored_file(member: ZipInfo, path: Path) -> bool:
    parts = PurePosixPath(member.filename).parts
    if member.is_dir() or member.filename == MANIFEST or parts[:1] == ("database",):
        return False
    if ".." in parts or parts[:2] not in [("files", top) for top in STORED_FOLDERS]:
        raise InputError(f"holds {member.filename!r}, which belongs in no backup of lexapp", path)
    return True
