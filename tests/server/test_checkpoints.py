import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from lexapp.accounts.models import User
from lexapp.plain_sql import rows
from lexapp.transactions import change, repeatable_change
from tests.needs import need


def test_the_log_stays_short_and_nobody_can_commit_during_a_checkpoint(
    transactional_db, settings, monkeypatch
):
    need(connection.vendor == "sqlite", "needs SQLite")
    path, connect, refusals = connection.settings_dict["NAME"], sqlite3.connect, []

    def watched(*place):
        with closing(connect(path, timeout=0)) as rival, pytest.raises(sqlite3.OperationalError) as refusal:
            rival.execute("BEGIN IMMEDIATE")
        refusals.append(str(refusal.value))
        return connect(*place)

    user = User.objects.create_user("someone")
    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    monkeypatch.setattr(sqlite3, "connect", watched)
    for number in range(30):
        change(User.objects.filter(id=user.id).update)(name=str(number % 10) * 1_000_000)
    assert set(refusals) == {"database is locked"}
    assert Path(f"{path}-wal").stat().st_size < 2 * settings.SQLITE_LOG_BYTES


def test_only_a_repeatable_change_skips_the_wait_for_the_disk(transactional_db):
    need(connection.vendor == "sqlite", "needs SQLite")

    def waits():
        return rows("PRAGMA synchronous") == [(2,)]

    assert (waits(), repeatable_change(waits)(), waits()) == (True, False, True)
    with pytest.raises(ZeroDivisionError):
        repeatable_change(lambda: 1 / 0)()
    assert waits()
