import os
import subprocess
import sys
import time

import psutil
import pytest

from lexapp.corpus import shards
from lexapp.corpus.analysis import texts
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.parallel import ParallelFiles, build_parallel
from lexapp.corpus.shards import map_shards
from lexapp.errors import InputError
from lexapp.induction.valency import extraction
from lexapp.paths import ASSETS
from tests.installation import is_gone, wait_until

SLEEPERS = """
import os, time
from lexapp.corpus import shards
shards.cores = lambda: 2
list(shards.map_shards(lambda _: (os.write(1, b"%d\\n" % os.getpid()), time.sleep(60)), range(2)))
"""


def test_a_single_shard_starts_no_process():
    assert list(map_shards(lambda _: os.getpid(), [0])) == [os.getpid()]


def test_results_come_in_order_and_errors_come_whole(monkeypatch):
    def square(number):
        time.sleep(0.2 * (number == 0))
        if number == 9:
            raise InputError("is odd", ASSETS / "nine", 9)
        return number**2, os.getpid()

    monkeypatch.setattr(shards, "cores", lambda: 2)
    results = map_shards(square, iter(range(10)))
    squares, processes = zip(*(next(results) for _ in range(9)), strict=True)
    assert squares == tuple(number**2 for number in range(9))
    assert os.getpid() not in processes
    with pytest.raises(InputError, match="nine, line 9: is odd"):
        next(results)


def test_workers_do_not_outlive_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", SLEEPERS], stdout=subprocess.PIPE, cwd=ASSETS) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        parent.kill()
    wait_until(lambda: all(map(is_gone, workers)))


@pytest.fixture
def cluster():
    """The address of a scheduler on loopback, and its two worker processes."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as local:
        options = ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
        start = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, *options]
        workers = [subprocess.Popen(start, cwd=ASSETS) for _ in range(2)]
        try:
            wait_until(lambda: len(local.scheduler.workers) == 2)
            yield local.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_same_text_also_when_a_worker_is_killed(cluster, write, tmp_path, monkeypatch):
    address, workers = cluster
    english = ASSETS / "fixtures/corpus/en.conllu"
    dutch = [f"De {number} huizen staan aan zee." for number in range(english.read_text().count("# sent_id"))]
    files = ParallelFiles("nl", english, write("nl.txt", "\n".join(dutch)), lemmas_only=True)
    monkeypatch.setattr(texts, "TAGGED_SHARD_WORDS", 100)

    def built(name, progress=lambda stage, share: None):
        text = build_parallel(files, tmp_path / name, progress).text
        return [text.sentence(index) for index in range(len(text))]

    def kill_a_worker(stage, share):
        if stage == "Analysing the translation" and share > 0.2:
            workers[0].kill()

    monkeypatch.setenv("LEXAPP_CORES", "1")
    local = built("local")
    assert local[7][2].lemma == "huis"
    monkeypatch.setenv("LEXAPP_SCHEDULER", address)
    assert set(map_shards(lambda _: (time.sleep(0.2), os.getpid())[1], range(6))) == {
        worker.pid for worker in workers
    }
    assert built("cluster") == local
    assert built("wounded", kill_a_worker) == local
    assert workers[0].poll() is not None


def test_a_cluster_extracts_the_same_frames_also_when_a_worker_is_killed(cluster, monkeypatch):
    address, workers = cluster
    text = read_conllu(ASSETS / "fixtures/corpus/fr.conllu", "fr")
    local = extraction.extract(text)
    monkeypatch.setattr(extraction, "_SHARD_TOKENS", 200)
    monkeypatch.setenv("LEXAPP_SCHEDULER", address)
    wounded = extraction.extract(text, progress=lambda stage, share: share > 0.2 and workers[0].kill())
    assert "SUJ:NP,OBJ:NP,AOBJ:PP[à]" in local.frames["donner"]
    assert wounded.frames == local.frames
    assert wounded.hits.to_pylist() == local.hits.to_pylist()
    assert workers[0].wait() != 0
