import gc
import shutil
from zipfile import ZipFile

import psutil
import pytest

from lexapp.files.removal import remove_marked
from lexapp.projects.runs.starting import delete_run
from lexapp.server.backups.backup import back_up
from tests.needs import need


@pytest.fixture
def delete(lead, django_capture_on_commit_callbacks):
    def committed(run):
        with django_capture_on_commit_callbacks(execute=True):
            delete_run(lead, run)

    return committed


def test_a_deleted_run_is_no_longer_mapped(valency_run, lead, client_as, delete):
    need(psutil.LINUX, "reads the mapped files from /proc")

    def mapped():
        return [each for each in psutil.Process().memory_maps() if str(valency_run.folder) in each.path]

    assert client_as(lead).get(f"/runs/{valency_run.id}/candidates/0/").status_code == 200
    assert mapped()
    delete(valency_run)
    gc.collect()  # The test client keeps the page's variables in a cycle.
    assert not mapped()


@pytest.mark.django_db(transaction=True)
def test_a_folder_in_use_stays_out_of_backups_and_goes_later(
    valency_run, lead, monkeypatch, settings, tmp_path, caplog
):
    def in_use(folder):
        raise PermissionError(f"{folder} is used by another process")

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "rmtree", in_use)
        delete_run(lead, valency_run)
    assert "could not be removed yet" in caplog.text
    back_up(tmp_path / "backup.zip")
    assert not [
        name for name in ZipFile(tmp_path / "backup.zip").namelist() if valency_run.storage.hex in name
    ]
    assert valency_run.result_folder.exists()
    remove_marked(settings.DATA_FOLDER)
    assert not valency_run.folder.exists()
