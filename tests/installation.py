"""lexapp as its users run it: real processes on a data folder."""

import json
import os
import re
import socket
import subprocess
import sys
import tarfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests

from lexapp import __version__
from tests.conftest import ROOT
from tests.kept.folder import KEPT
from tests.needs import need

PASSWORD = "violet tram ledger"


class Installation:
    def __init__(self, home, **environment):
        self.home, self.processes = home, []
        own = {"DJANGO_SETTINGS_MODULE": "lexapp.settings", "LEXAPP_HOME": str(home), "DATABASE_URL": ""}
        search_path = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])
        self.environment = {**os.environ, **own, "PYTHONPATH": search_path, **environment}

    def unpack(self, version=__version__):
        with tarfile.open(KEPT / version / "data.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(self.home)
        return self

    def run(self, *words, module="lexapp", status=0):
        words = [sys.executable, "-m", module, *map(str, words)]
        result = subprocess.run(words, env=self.environment, capture_output=True, text=True, check=False)
        assert result.returncode == status, result.stderr
        return result.stdout + result.stderr

    def contents(self):
        return json.loads(self.run("show", module="tests.kept.folder").splitlines()[0])

    def start(self, *words):
        words = [sys.executable, "-m", "lexapp", *map(str, words)]
        self.processes.append(
            subprocess.Popen(words, env=self.environment, stdout=subprocess.PIPE, text=True)
        )
        return self.processes[-1]

    def stop(self):
        for process in self.processes:
            process.terminate()
            process.communicate()


def printed_link(process):
    return next(found[0] for line in process.stdout if (found := re.search(r"https?://\S+", line)))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


class Visitor(requests.Session):
    def __init__(self):
        super().__init__()
        self.trust_env = False

    def submit(self, url, fields=None, files=None, form_at=None):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(form_at or url).text)[1]
        origin = re.match(r"\w+://[^/]+", url)[0]
        return self.post(
            url, {**(fields or {}), "csrfmiddlewaretoken": token}, files=files, headers={"Origin": origin}
        )

    def sign_up(self, link, username):
        return self.submit(link, {"username": username, "password1": PASSWORD, "password2": PASSWORD})


@pytest.fixture
def installation(tmp_path):
    """Makes data folders, and ends the processes that were started on them."""
    made = []

    def new(name="home", **environment):
        made.append(Installation(tmp_path / name, **environment))
        return made[-1]

    yield new
    for each in made:
        each.stop()


@pytest.fixture
def postgres_url():
    """An empty database in a throw-away cluster."""
    need(list(Path("/usr/lib/postgresql").glob("*/bin/initdb")), "needs Debian's PostgreSQL")
    words = [ROOT / ".ci/postgres", "sh", "-c", 'echo "$DATABASE_URL"; cat']
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as cluster:
        url = cluster.stdout.readline().strip()
        assert url
        yield url
