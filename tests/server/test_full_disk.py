import shutil
import sqlite3
import tempfile
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from django.db import connection
from django.urls import reverse

from annotation.models import Involvement
from lexapp.errors import DISK_FULL
from lexapp.files.export import TABLE_FORMATS
from lexapp.files.tables import read_rows
from lexapp.transactions import record_what_waits
from tests.api.scripts import bearer
from tests.campaigns import judge


@contextmanager
def full_disk():
    def refuse(execute, sql, *rest):
        if not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *rest)
        # SQLite's own error, from a database that may not grow.
        cramped = sqlite3.connect(":memory:")
        with connection.wrap_database_errors:
            cramped.executescript("PRAGMA max_page_count=1; CREATE TABLE more (rows)")

    with connection.execute_wrapper(refuse):
        yield


@pytest.mark.django_db(transaction=True)
def test_writing_names_the_cause_and_reading_goes_on(frame_campaign, annotator, viewer, lead, client_as):
    judge(annotator, frame_campaign, limit=2)
    reader, writer, token = client_as(viewer), client_as(lead), bearer(lead)
    step, project = reverse("campaign_step", args=[frame_campaign.id]), frame_campaign.project
    with full_disk():
        refusals = [
            writer.post(step, {"step": "close"}),
            writer.post(step, {"step": "close"}, headers={"HX-Request": "true"}),
            writer.put(
                reverse("api_project", args=[project.id]), {"name": "x"}, "application/json", headers=token
            ),
        ]
        for name, place in [("agreement", frame_campaign), ("candidates", frame_campaign.run)]:
            assert reader.get(reverse(name, args=[place.id])).status_code == 200
        table = reader.get(reverse("agreement_download", args=[frame_campaign.id]), {"format": "csv"})
        assert len(table.getvalue().splitlines()) == 3
    assert [(each.status_code, DISK_FULL in each.text) for each in refusals] == [(507, True)] * 3
    assert refusals[2].json() == {"detail": DISK_FULL}

    assert not Involvement.objects.filter(user=viewer).exists()
    record_what_waits()
    assert Involvement.objects.get(user=viewer).saw_all
    assert frame_campaign.run.visits.filter(user=viewer).exists()


def test_a_workbook_is_made_without_temporary_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no room"))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    (tmp_path / "a.xlsx").write_bytes(b"".join(TABLE_FORMATS["xlsx"].chunks(["lemma"], [["=été"]])))
    assert [row.cells for row in read_rows(tmp_path / "a.xlsx")] == [["lemma"], ["=été"]]
