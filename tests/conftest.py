import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tests.needs import need

pytest_plugins = ["tests.world", "tests.browser", "tests.campaigns", "tests.frames", "tests.installation"]

ROOT = Path(__file__).resolve().parent.parent
SKIPPED = "lexapp/skipped"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--last-skipped", action="store_true", help="repeat only the tests that skipped last time"
    )


def pytest_terminal_summary(terminalreporter, config):
    config.cache.set(SKIPPED, [report.nodeid for report in terminalreporter.stats.get("skipped", [])])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--last-skipped"):
        skipped = set(config.cache.get(SKIPPED, []))
        items[:] = [item for item in items if item.nodeid in skipped]
    for item in items:
        for fixture, marker in [("browser", "browser"), ("django_db_setup", "database")]:
            if fixture in item.fixturenames:
                item.add_marker(marker)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has all that any test needs, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"may not skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each test process has a data folder of its own, where a worker must find SQLite by its usual name."""
    if os.environ.get("DATABASE_URL"):
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("LEXAPP_TEST_DATA")
    need(folder and Path(folder).is_dir(), "needs the real corpora and lexicons in $LEXAPP_TEST_DATA")
    return Path(folder)


@pytest.fixture(scope="session")
def language_models():
    for model in ("en_core_web_sm", "de_core_news_sm", "fr_core_news_md"):
        need(importlib.util.find_spec(model), f"needs the spaCy model {model}")


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def command(tmp_path):
    """Runs `lexapp` as a user would, with a data folder of its own."""

    def run(*words, **environment):
        # The tests' own settings and database are not a user's.
        inherited = {**os.environ, "DJANGO_SETTINGS_MODULE": "lexapp.settings", "DATABASE_URL": ""}
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", *map(str, words)],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env={**inherited, "LEXAPP_HOME": str(tmp_path / "home"), **environment},
            check=False,
        )

    return run


@pytest.fixture(scope="session")
def encoder_home():
    """A data folder in which `lexapp fetch encoder` was run."""
    folder = os.environ.get("LEXAPP_TEST_ENCODER")
    need(folder and Path(folder).is_dir(), "needs the fetched encoder in $LEXAPP_TEST_ENCODER")
    return Path(folder)
