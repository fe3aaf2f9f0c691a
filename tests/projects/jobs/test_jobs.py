import os
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pyarrow as pa
import pytest
from django.db import connection
from django.utils import timezone

from lexapp.errors import InputError
from lexapp.files.store import new_path
from lexapp.overview.sample import SAMPLE
from lexapp.processes import end_process_tree
from lexapp.projects import jobs
from lexapp.projects.jobs import locks
from lexapp.projects.models import JobState, Run
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs.methods import EASYLEX
from lexapp.projects.runs.starting import RunPlan, cancel_run, delete_run, retry_run, start_run
from tests.conftest import ROOT
from tests.installation import is_gone, wait_until
from tests.needs import need


def state_of(run):
    run.refresh_from_db()
    return run.state


@pytest.fixture
def queued_run(lead, valency_project):
    corpus = add_paths(lead, valency_project, "text", {"content": [SAMPLE / "corpus/fr.conllu"]})
    return start_run(lead, valency_project, RunPlan(EASYLEX, {"corpus": corpus}))


@pytest.fixture
def start_worker(transactional_db):
    name = connection.settings_dict["NAME"]
    url = urlsplit(os.environ.get("DATABASE_URL", ""))._replace(path=f"/{name}").geturl()
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "lexapp.settings",
        "DATABASE_URL": url if connection.vendor == "postgresql" else "",
    }
    workers = []

    def start():
        words = ["db_worker", "--queue-name", "runs", "--interval", "0.1", "--no-startup-delay"]
        workers.append(subprocess.Popen([sys.executable, ROOT / "manage.py", *words], env=environment))
        return workers[-1]

    yield start
    for worker in workers:
        end_process_tree(worker.pid)
        worker.wait()


@pytest.fixture
def stuck(start_worker, queued_run):
    """A worker and its job's process, which waits for ever on a corpus that is a pipe."""
    [path] = queued_run.corpus.paths()
    path.unlink()
    os.mkfifo(path)
    worker = start_worker()
    yield worker, wait_until(psutil.Process(worker.pid).children)[0]
    # The data folder outlives the test, and a backup of it would wait too.
    path.unlink(missing_ok=True)


def test_a_worker_performs_the_run_and_records_its_stages(start_worker, queued_run):
    start_worker()
    wait_until(lambda: state_of(queued_run) not in ("queued", "running"))
    assert (queued_run.state, queued_run.error) == ("done", "")
    assert queued_run.stages[-1]["name"] == "Storing"
    assert queued_run.candidate_count == len(queued_run.induction.candidates) > 0


def test_cancelling_ends_the_process_and_spares_the_worker(stuck, queued_run, lead):
    worker, process = stuck
    cancel_run(lead, queued_run)
    wait_until(lambda: is_gone(process))
    assert state_of(queued_run) == "cancelled"
    assert worker.poll() is None


def test_a_killed_worker_leaves_the_run_failed_with_the_cause(stuck, queued_run):
    worker, process = stuck
    worker.kill()
    wait_until(lambda: is_gone(process))
    assert (state_of(queued_run), queued_run.error) == ("failed", jobs.WORKER_STOPPED)


def test_a_killed_job_process_leaves_the_run_failed(stuck, queued_run):
    stuck[1].kill()
    wait_until(lambda: state_of(queued_run) == "failed")
    assert "too little memory" in queued_run.error


def test_a_run_outlives_any_sleep_but_not_its_worker(queued_run):
    with locks.at_work_on(queued_run):
        jobs.begin(queued_run)
        Run.objects.update(heartbeat=timezone.now() - timedelta(hours=1))
        jobs.fail_abandoned()
        assert state_of(queued_run) == "running"
    jobs.fail_abandoned()
    assert state_of(queued_run) == "failed"


def test_after_a_power_cut_only_another_machine_gets_the_benefit_of_the_doubt(queued_run):
    jobs.begin(queued_run)
    jobs.fail_abandoned()
    assert state_of(queued_run) == ("failed" if connection.vendor == "sqlite" else "running")


def test_after_a_full_disk_a_retry_reuses_the_analysed_corpus(queued_run, lead, monkeypatch):
    need(Path("/dev/full").exists(), "needs /dev/full")
    new_file = pa.ipc.new_file
    with monkeypatch.context() as patch:
        patch.setattr(
            pa.ipc, "new_file", lambda path, schema: new_file("/dev/full" if "hits" in path else path, schema)
        )
        with pytest.raises(InputError, match="disk is full"):
            jobs.perform_now(queued_run)
    assert queued_run.state == "failed"
    assert not queued_run.folder.exists()

    queued_run.corpus.paths()[0].unlink()
    retry_run(lead, queued_run)
    jobs.perform_now(queued_run)
    assert (queued_run.state, queued_run.error) == ("done", "")


def test_an_earlier_attempt_cannot_write_to_the_run(queued_run, lead):
    earlier = Run.objects.get()
    cancel_run(lead, queued_run)
    retry_run(lead, queued_run)
    jobs.fail(earlier, "too late")
    assert state_of(queued_run) == JobState.QUEUED


def test_an_earlier_attempt_spares_the_files_of_a_later_one(queued_run, lead):
    earlier = Run.objects.get()
    jobs.begin(earlier)
    cancel_run(lead, queued_run)
    retry_run(lead, queued_run)
    queued_run.result_folder.mkdir(parents=True)
    (queued_run.result_folder / "left over").touch()

    def end_the_earlier_attempt(stage, share):
        if stage == "Storing":
            (queued_run.folder / "in the making").mkdir(parents=True)
            jobs.fail(earlier, "too late")

    jobs.perform_now(queued_run, end_the_earlier_attempt)
    assert {path.name for path in queued_run.folder.iterdir()} == {"in the making", "result"}


def test_a_late_failure_spares_a_finished_run(valency_run):
    jobs.fail(valency_run, "too late")
    assert state_of(valency_run) == JobState.DONE
    assert valency_run.result_folder.exists()


def test_a_cancelled_run_spares_what_the_next_run_is_analysing(queued_run, lead):
    jobs.begin(queued_run)
    cancel_run(lead, queued_run)
    start_run(lead, queued_run.project, RunPlan(EASYLEX, {"corpus": queued_run.corpus}))
    with new_path(queued_run.corpus.folder / "analysis") as scratch:
        jobs.fail(queued_run, "too late")
        assert scratch.parent.exists()
        scratch.touch()


def test_two_runs_never_analyse_one_corpus_at_once(queued_run, lead):
    with pytest.raises(InputError, match="Another run"):
        start_run(lead, queued_run.project, RunPlan(EASYLEX, {"corpus": queued_run.corpus}))
    with pytest.raises(InputError, match="Cancel the run"):
        delete_run(lead, queued_run)


def test_a_command_at_work_is_not_taken_for_a_dead_worker(queued_run, monkeypatch):
    monkeypatch.setattr(jobs, "ABANDONED_AFTER", timedelta(0))
    jobs.perform_now(queued_run, lambda stage, share: jobs.fail_abandoned())
    assert queued_run.done
