import json
import sqlite3
import stat
import threading
import zipfile
from contextlib import closing

import pyarrow as pa
import pytest
from django.apps import apps
from django.db import connection

from annotation.models import Judgement
from lexapp import __version__
from lexapp.errors import InputError
from lexapp.files import store
from lexapp.projects.models import ResourceType
from lexapp.projects.resources.adding import delete_resource
from lexapp.server.backups.backup import MANIFEST, STORED_FOLDERS, back_up
from lexapp.server.backups.restore import restore
from lexapp.server.backups.upgrade import has_accounts
from tests.campaigns import judge
from tests.kept.folder import KEPT


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def data_in(path):
    return {
        name: [json.loads(line) for line in content.splitlines()] if name.startswith("database/") else content
        for name, content in members(path).items()
        if name != MANIFEST
    }


def kept_contents(version=__version__):
    return json.loads((KEPT / version / "contents.json").read_text())


def once_in_another_thread(at_stage, action):
    """A progress report during which a colleague does something, who must not have to wait."""
    pending = [action]

    def act(action):
        action()
        connection.close()

    def progress(stage, share):
        if stage == at_stage and pending:
            colleague = threading.Thread(target=act, args=[pending.pop()])
            colleague.start()
            colleague.join()

    return progress


@pytest.mark.parametrize("version", [path.parent.name for path in KEPT.glob("*/data.tar.xz")])
def test_a_data_folder_of_each_version_keeps_its_judgements_and_gold_standards(installation, version):
    found = installation().unpack(version).contents()
    assert found == kept_contents(version)
    assert all(found.values())


def test_a_backup_goes_to_postgresql_and_back_unchanged(installation, postgres_url, tmp_path):
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    original, back = installation().unpack(), installation("back")
    original.run("migrate")
    original.run("backup", first)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    postgres = installation("postgres", DATABASE_URL=postgres_url)
    postgres.run("restore", first)
    postgres.run("backup", second)
    assert data_in(second) == data_in(first)
    # New rows get new ids.
    postgres.run("createsuperuser", "--no-input", "--username", "new", "--email", "new@example.org")
    back.run("restore", second)
    assert back.contents() == kept_contents()


def test_the_first_versions_rows_are_migrated_whole_on_both_databases(installation, postgres_url, tmp_path):
    sqlite, postgres = installation().unpack("0.1.0"), installation("postgres", DATABASE_URL=postgres_url)
    assert sqlite.contents() == kept_contents("0.1.0")
    [archive] = sqlite.home.glob("backups/*before-upgrade*.zip")
    postgres.run("restore", archive)
    assert postgres.contents() == kept_contents("0.1.0")
    before = data_in(archive)
    runs = before["database/projects_run.jsonl"]
    inputs = [(run["id"], role, run[f"{role}_id"]) for run in runs for role in ("corpus", "framenet")]
    lexicons = before["database/projects_run_other_references.jsonl"]
    inputs += [(row["run_id"], "other_references", row["resource_id"]) for row in lexicons]
    for each in (sqlite, postgres):
        each.run("backup", each.home / "after.zip")
        after = data_in(each.home / "after.zip")
        rows = after["database/projects_runinput.jsonl"]
        assert {(row["run_id"], row["role"], row["resource_id"]) for row in rows} == {
            row for row in inputs if row[2]
        }
        assert [run["method_id"] for run in after["database/projects_run.jsonl"]] == ["parallel", "easylex"]
        seats = [row["last_independent_id"] for row in after["database/annotation_seat.jsonl"]]
        assert seats == [row["independent_id"] for row in before["database/annotation_seat.jsonl"]]


def test_an_upgrade_backs_up_first_and_that_backup_restores(installation):
    old, new = installation().unpack(), installation("new")
    old.run("migrate", "sessions", "zero")
    for earlier in old.home.glob("backups/*"):
        earlier.unlink()
    assert old.contents() == kept_contents()
    [archive] = old.home.glob("backups/*before-upgrade*.zip")
    assert "sessions" not in dict(json.loads(members(archive)[MANIFEST])["migrations"])
    new.run("migrate")
    new.run("restore", archive)
    assert new.contents() == kept_contents()


def test_an_upgrade_that_keeps_failing_keeps_one_backup(installation):
    old = installation().unpack()
    old.run("migrate")
    with closing(sqlite3.connect(old.home / "lexapp.sqlite3")) as database, database:
        # Its table stays, so this migration fails from now on.
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    (old.home / "backups").mkdir(exist_ok=True)
    (old.home / "backups/lexapp-before-upgrade-2020-01-01-000000-00000000.zip").touch()
    others = set(old.home.glob("backups/*"))
    for _ in range(3):
        assert "already exists" in old.run("reset-password", "lead", status=1)
    kept = set(old.home.glob("backups/*"))
    assert kept >= others
    [archive] = kept - others
    assert MANIFEST in members(archive)


def test_a_newer_stored_file_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(store, "FORMAT_VERSION", store.FORMAT_VERSION + 1)
        store.write_arrow(tmp_path / "table.arrow", pa.table({"lemma": ["geben"]}))
    with pytest.raises(InputError, match="newer lexapp"):
        store.read_arrow(tmp_path / "table.arrow")


def test_a_newer_database_is_refused(installation):
    newer = installation().unpack()
    with closing(sqlite3.connect(newer.home / "lexapp.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'projects', '9999_later', '2100-01-01')"
        )
    assert "newer lexapp" in newer.run("serve", "--port", 0, status=2)


def test_a_backup_shows_one_moment_while_people_work(transactional_db, frame_campaign, annotator, tmp_path):
    judge(annotator, frame_campaign, limit=2)
    progress = once_in_another_thread(
        "Copying the database", lambda: judge(annotator, frame_campaign, limit=3)
    )
    back_up(tmp_path / "backup.zip", progress)
    data = data_in(tmp_path / "backup.zip")
    answered = [seat for seat in data["database/annotation_seat.jsonl"] if seat["label"]]
    assert (len(data["database/annotation_judgement.jsonl"]), len(answered)) == (2, 2)
    assert Judgement.objects.count() == 5


def test_a_resource_deleted_meanwhile_leaves_no_row_without_files(
    transactional_db, frame_run, lead, tmp_path
):
    doomed = frame_run.project.resources.get(type=ResourceType.REFERENCE)
    back_up(
        tmp_path / "backup.zip",
        once_in_another_thread("Copying files", lambda: delete_resource(lead, doomed)),
    )
    stored = data_in(tmp_path / "backup.zip")["database/projects_resource.jsonl"]
    assert {row["id"] for row in stored} == set(frame_run.project.resources.values_list("id", flat=True))


def test_a_backup_holds_no_session_and_no_secret(transactional_db, lead, client_as, settings, tmp_path):
    session_key = client_as(lead).session.session_key
    back_up(tmp_path / "backup.zip")
    everything = b"".join(members(tmp_path / "backup.zip").values())
    assert [secret.encode() in everything for secret in (session_key, settings.SECRET_KEY)] == [False, False]


def test_a_restore_never_overwrites(transactional_db, lead, tmp_path):
    back_up(tmp_path / "backup.zip")
    with pytest.raises(InputError, match="never overwrites"):
        restore(tmp_path / "backup.zip")


USERS = "database/projects_user.jsonl"
DAMAGE = {
    "path out of the folder": ({"files/runs/../../../escaped": b""}, "belongs in no backup"),
    "absolute path": ({"/files/runs/escaped": b""}, "belongs in no backup"),
    "another secret": ({"files/secret_key": b"known"}, "belongs in no backup"),
    "rows missing": ({USERS: b""}, "should have 1 rows"),
    "half a row": ({USERS: b'{"id": 1'}, "damaged"),
    "wrong shape": ({USERS: b"[1]"}, "damaged"),
    "no manifest": ({MANIFEST: b"{}"}, "no backup of lexapp"),
    "newer": (
        {MANIFEST: b'{"format": 1, "version": "9", "migrations": [["projects", "9999"]]}'},
        "newer lexapp",
    ),
}


@pytest.mark.parametrize(("changes", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_archive_changes_nothing(transactional_db, lead, settings, tmp_path, changes, message):
    settings.DATA_FOLDER = tmp_path / "home"
    settings.DATA_FOLDER.mkdir()
    back_up(tmp_path / "good.zip")
    lead.delete()
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        for name, content in {**members(tmp_path / "good.zip"), "files/runs/a/b": b"", **changes}.items():
            archive.writestr(name, content)
    with pytest.raises(InputError, match=message):
        restore(tmp_path / "bad.zip")
    assert not has_accounts()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["bad.zip", "good.zip", "home"]


def test_a_folder_that_cannot_be_read_fails_the_backup(transactional_db, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    (tmp_path / "runs").touch()
    with pytest.raises(NotADirectoryError):
        back_up(tmp_path / "backups/backup.zip")
    assert not list((tmp_path / "backups").iterdir())


def test_every_folder_that_rows_refer_to_is_backed_up(settings):
    owners = [model for model in apps.get_models() if hasattr(model, "storage")]
    assert {model().folder.parent for model in owners} == {
        settings.DATA_FOLDER / top for top in STORED_FOLDERS
    }
