"""The queue in large campaigns, beside other writers, and when its server dies."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from threading import Timer
from urllib.parse import urlsplit

import psutil
import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.models import Campaign, CampaignState, Judgement
from annotation.planning import creation
from annotation.planning.picks import Pick
from annotation.planning.sampling import Design, Sample
from annotation.queue import pool
from annotation.queue.desk import answer_and_advance
from annotation.queue.judging import Answer, skip
from annotation.queue.turns import next_item
from lexapp.lexicons.lexicon import Entry
from lexapp.overview.sample import add_frame_sample
from lexapp.projects.kinds.frames import FRAMES
from tests.campaigns import judge, start_campaign
from tests.conftest import ROOT


@dataclass(frozen=True)
class Invented(Design):
    id = name = "invented"
    size: int

    def draw(self, run, random):
        return Sample([Pick(Entry(f"Frame{row // 5}", f"word{row}", "v"), None) for row in range(self.size)])


def work_of_two_frames(user, campaign):
    """Queries and, on SQLite, steps of its virtual machine, which count every row that is looked at."""
    item, steps = next_item(user, campaign), []
    count_steps = getattr(connection.connection, "set_progress_handler", lambda *_: None)
    count_steps(lambda: steps.append(1), 1)
    with CaptureQueriesContext(connection) as queries:
        for _ in range(10):
            item = answer_and_advance(user, item, Answer("correct")).card.item
    count_steps(None, 1)
    return len(queries), len(steps)


@pytest.mark.parametrize("stage", ["fresh", "far ahead", "far ahead of one who skips", "nearly done"])
def test_the_work_for_an_answer_does_not_grow_with_the_campaign(
    lead, frame_run, annotator, second_annotator, stage
):
    work = []
    for size in (100, 1500):
        campaign = start_campaign(lead, frame_run, Invented(size))
        early = campaign.seats.filter(position__lt=size - 30)
        if stage != "fresh":
            early.filter(number=0).update(annotator=annotator, label="correct")
        if stage == "nearly done":
            early.filter(number=1).update(annotator=second_annotator, label="correct")
        pool.recount(campaign)
        next_item(annotator, campaign)
        if "skips" in stage:
            skip(second_annotator, next_item(second_annotator, campaign))
        work.append(work_of_two_frames(annotator, campaign))
    (few_queries, few_steps), (many_queries, many_steps) = work
    assert many_queries == few_queries
    assert many_steps <= 1.1 * few_steps


@pytest.mark.django_db(transaction=True)
def test_annotators_work_while_a_run_and_a_large_campaign_are_stored(
    lead, frame_run, annotator, new_project, monkeypatch
):
    monkeypatch.setattr(creation, "_ITEMS_A_TRANSACTION", 200)
    campaign = start_campaign(lead, frame_run, Invented(2000))
    other_project = new_project(FRAMES, "fr")

    def store():
        with closing(connection):
            return start_campaign(lead, add_frame_sample(lead, other_project), Invented(4000))

    answers = while_hidden = 0
    with ThreadPoolExecutor(1) as thread:
        storing = thread.submit(store)
        while not storing.done():
            answers += len(judge(annotator, campaign, limit=1))
            while_hidden += Campaign.objects.filter(state=CampaignState.PREPARING).exists()
    assert storing.result().seats.count() == 8000
    assert Judgement.objects.count() == answers
    assert while_hidden > 1


@pytest.fixture
def real_server(tmp_path):
    """Starts `lexapp serve` on what the test has stored so far."""
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "lexapp.settings"}
    started = []

    @contextmanager
    def serving():
        if connection.vendor != "sqlite":
            address = urlsplit(os.environ["DATABASE_URL"])
            environment["DATABASE_URL"] = address._replace(
                path=f"/{connection.settings_dict['NAME']}"
            ).geturl()
        elif not started:
            environment["LEXAPP_HOME"] = str(tmp_path)
            for name in ("secret_key", "resources", "runs"):
                (tmp_path / name).symlink_to(settings.DATA_FOLDER / name)
            with closing(sqlite3.connect(tmp_path / "lexapp.sqlite3")) as copy:
                connection.connection.backup(copy)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = [sys.executable, ROOT / "manage.py", "serve", "--port", str(port)]
        with psutil.Popen(command, env=environment, stdout=subprocess.PIPE) as server:
            started.append(server)
            try:
                assert server.stdout.readline()
                yield server, HTTPConnection("127.0.0.1", port, timeout=60)
            finally:
                kill(server)

    return serving


def kill(server):
    if server.poll() is None:
        server.suspend()
        for process in [*server.children(recursive=True), server]:
            process.kill()


@pytest.mark.django_db(transaction=True)
def test_a_killed_server_loses_no_answer_that_it_confirmed(
    lead, frame_run, annotator, client_as, real_server
):
    campaign = start_campaign(lead, frame_run, Invented(2000))
    session, token = client_as(annotator).cookies[settings.SESSION_COOKIE_NAME], "t" * 32
    headers = {
        "Cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={token}",
        "X-CSRFToken": token,
        "HX-Request": "true",
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def ask(http, path="", body=None):
        http.request("POST" if body else "GET", f"/campaigns/{campaign.id}/judge/{path}", body, headers)
        response = http.getresponse()
        assert response.status == 200
        return response.read().decode()

    confirmed = 0
    with real_server() as (server, http):
        card, killer = ask(http), Timer(0.05, kill, [server])
        try:
            while True:
                item = re.search(r'data-item="(\d+)"', card)[1]
                in_flight = f"{item}/answer/", f"label=correct&replaces=0&key={uuid.uuid4()}"
                card = ask(http, *in_flight)
                confirmed += 1
                if confirmed == 10:
                    killer.start()
        except (OSError, HTTPException):
            killer.join()
    with real_server() as (_, http):
        assert f"<span>{confirmed + 1} judged" in ask(http, *in_flight)
        history = f"/campaigns/{campaign.id}/history/"
        http.request("GET", history, headers=headers)
        assert f" of {confirmed + 1}</span>" in http.getresponse().read().decode()
