import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from evaluation.gold.feeding import fill_lexicons
from lexapp import __version__
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.server.backups.backup import back_up, usual_path
from lexapp.server.backups.schema import Schema

_ADVISORY_LOCK = int.from_bytes(b"lexapp")


@contextmanager
def alone_on_database() -> Iterator[None]:
    """Servers and workers that start together on PostgreSQL take turns here."""
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise InputError(f"cannot open the database: {error}") from error
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


def has_accounts() -> bool:
    """Without an account there can be no other data."""
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def known_schema() -> Schema:
    schema = Schema()
    if schema.is_newer:
        raise InputError(
            f"the database was written by a newer lexapp than this one ({__version__}); upgrade, "
            f"or restore an earlier backup from {settings.DATA_FOLDER / 'backups'}"
        )
    return schema


def back_up_before_upgrade() -> None:
    """Replaces the backup of an attempt that failed, or a server that keeps restarting would fill the disk."""
    if known_schema().is_current or not has_accounts():
        return
    usual, stamp = usual_path("before-upgrade"), _schema_stamp()
    path = usual.with_stem(f"{usual.stem}-{stamp}")
    print(f"Backing up to {path} before the upgrade.", file=sys.stderr, flush=True)
    back_up(path)
    for earlier in set(path.parent.glob(f"*-{stamp}.zip")) - {path}:
        earlier.unlink()


def _schema_stamp() -> str:
    """Changes with every migration that succeeds. By their times, it differs between databases too."""
    history = MigrationRecorder(connection).migration_qs.order_by("id").values_list("app", "name", "applied")
    return hashlib.sha256(str(list(history)).encode()).hexdigest()[:8]


def upgrade() -> None:
    with alone_on_database():
        if not known_schema().is_current:
            back_up_before_upgrade()
            migrate()
        fill_lexicons()


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)
