"""Large writes get a process of their own. The benchmark's generated run has enough candidates for that."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.conftest import ROOT
from tests.installation import PASSWORD, Visitor, printed_link, wait_until

ITEMS = 12_000
PREPARE = f"""
import django
django.setup()
from lexapp.server.backups.upgrade import upgrade
upgrade()
import generated_campaign
from lexapp.api.tokens import issue_token
generated_campaign.CORPUS_TOKENS = 10_000
lead = generated_campaign.generated_run({ITEMS}, 1).created_by
lead.set_password("{PASSWORD}")
lead.is_superuser = True
lead.save()
print(issue_token(lead, "test"))
"""


@pytest.fixture
def lab(installation):
    lab = installation()
    lab.token = subprocess.check_output(
        [sys.executable, "-c", PREPARE], cwd=ROOT / "benchmarks", env=lab.environment, text=True
    ).strip()
    return lab


def count(lab, table):
    with closing(sqlite3.connect(lab.home / "lexapp.sqlite3")) as database:
        return database.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]


def test_a_killed_campaign_leaves_nothing_and_the_next_needs_no_worker(lab):
    server, lead = lab.start("serve", "--port", 0, "--no-workers"), Visitor()
    address = printed_link(server).rstrip("/")
    lead.submit(f"{address}/sign-in/", {"username": "lead", "password": PASSWORD})
    plan = {
        "name": "All",
        "design": "random_items",
        "random_items_size": ITEMS,
        "judges": 20,
        "shared_percent": 100,
    }
    page = lead.submit(
        f"{address}/projects/1/campaigns/new/", plan | {"seed": 1, "practice_items": 0, "pilot_items": 0}
    )
    assert "You can leave this page" in page.text
    assert "is under way" in lead.get(f"{address}/projects/1/campaigns/").text
    wait_until(lambda: count(lab, "annotation_item"))
    for process in [*psutil.Process(server.pid).children(), server]:
        process.kill()
    assert count(lab, "annotation_campaign WHERE state = 'preparing'") == 1

    restarted = printed_link(lab.start("serve", "--port", 0, "--no-workers")).rstrip("/")
    assert (count(lab, "annotation_campaign"), count(lab, "annotation_item")) == (0, 0)
    assert "stopped before this was finished" in lead.get(page.url.replace(address, restarted)).text
    lead.headers["Authorization"] = f"Bearer {lab.token}"
    plan = {"name": "All", "run": 1, "sample": {"design": "random_items", "size": ITEMS}}
    reply = lead.post(f"{restarted}/api/projects/1/campaigns/", json=plan)
    assert (reply.status_code, reply.json()["state"], count(lab, "annotation_seat")) == (
        201,
        "open",
        2 * ITEMS,
    )
    refusal = lead.post(f"{restarted}/api/campaigns/{reply.json()['id']}/release/")
    assert (refusal.status_code, refusal.json()["detail"][:22]) == (400, "No item is settled yet")
