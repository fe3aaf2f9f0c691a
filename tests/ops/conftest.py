import subprocess
from pathlib import Path

import pytest

from lexapp.projects.models import User
from tests.conftest import ROOT
from tests.needs import need
from tests.ops.installation import Installation


@pytest.fixture
def administrator(db):
    return User.objects.create_superuser("administrator")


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
