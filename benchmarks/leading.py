"""A server on loopback, and a lead who uses it. It needs no Django, so the server can be another checkout's."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil
import requests

HERE = Path(__file__).resolve().parent.parent
_SIGN_IN = """
import json
from django.contrib.auth import get_user_model
from django.test import Client
from lexapp.api.tokens import issue_token
client, lead = Client(), get_user_model().objects.get(username="lead")
client.force_login(lead)
print(json.dumps([issue_token(lead, "benchmark"), {name: each.value for name, each in client.cookies.items()}]))
"""


def within(checkout: Path, **variables: str) -> dict[str, Any]:
    """The options with which a process runs that checkout's code."""
    search_path = os.pathsep.join([str(checkout), os.environ.get("PYTHONPATH", "")])
    return {"cwd": checkout, "env": os.environ | {"PYTHONPATH": search_path} | variables}


@contextmanager
def serving(home: Path, checkout: Path = HERE) -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "lexapp", "serve", "--port", str(port)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, **within(checkout, LEXAPP_HOME=str(home))
    ) as server:
        try:
            assert server.stdout
            if not server.stdout.readline():
                raise RuntimeError("the server did not start")
            # Its workers start in the background.
            time.sleep(3)
            yield port, psutil.Process(server.pid)
        finally:
            server.terminate()


def signed_in_lead(home: Path, checkout: Path = HERE) -> Any:
    """A token and the cookies of the user `lead`."""
    command = [sys.executable, "-m", "lexapp", "shell", "--verbosity", "0", "--command", _SIGN_IN]
    return json.loads(subprocess.check_output(command, **within(checkout, LEXAPP_HOME=str(home))))


class Lead:
    def __init__(self, port: int, token: str, cookies: dict[str, str]) -> None:
        self.address, self.session = f"http://127.0.0.1:{port}", requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"
        self.session.cookies.update(cookies)

    def request(self, method: str, path: str, **options: Any) -> requests.Response:
        response = self.session.request(method, self.address + path, **options)
        if not response.ok:
            raise SystemExit(f"{path}: {response.status_code} {response.text[:300]}")
        return response

    def post(self, path: str, **body: Any) -> Any:
        return self.request("POST", f"/api/{path}", json=body).json()

    def finished(self, path: str) -> Any:
        while (job := self.request("GET", f"/api/{path}").json())["active"]:
            time.sleep(0.5)
        if job["state"] != "done":
            raise SystemExit(job["error"])
        return job

    def upload(self, project: int, resource_type: str, **paths: Path) -> int:
        files = {role: (path.name, path.read_bytes()) for role, path in paths.items()}
        path = f"/api/projects/{project}/resources/"
        resource = self.request("POST", path, data={"type": resource_type}, files=files).json()["id"]
        self.finished(f"resources/{resource}/")
        self.post(f"resources/{resource}/confirm/")
        return resource

    def run(self, project: int, **plan: Any) -> Any:
        return self.finished(f"runs/{self.post(f'projects/{project}/runs/', **plan)['id']}/")

    def milliseconds(self, path: str) -> float:
        """Of the first request, when nothing of it is cached."""
        start = time.perf_counter()
        self.request("GET", path)
        return round(1000 * (time.perf_counter() - start), 1)


@contextmanager
def measured(server: psutil.Process, figures: dict[str, Any], name: str) -> Iterator[None]:
    """Seconds, and the peak of memory summed over the server's processes, without file cache."""
    done, peak = threading.Event(), [0]

    def sample() -> None:
        while not done.wait(0.2):
            with suppress(psutil.NoSuchProcess):
                sizes = [each.memory_info() for each in [server, *server.children(recursive=True)]]
                peak[0] = max(peak[0], sum(size.rss - size.shared for size in sizes))

    threading.Thread(target=sample, daemon=True).start()
    start = time.perf_counter()
    yield
    done.set()
    figures[name] = {"seconds": round(time.perf_counter() - start, 1), "gigabytes": round(peak[0] / 1e9, 2)}


def addresses(
    lead: Lead, project: int, corpus: int, run: int, campaign: int, reference: int, gold: Any
) -> dict[str, str]:
    [commonest] = lead.request("GET", f"/api/runs/{run}/candidates/?sort=-count&page_size=1").json()[
        "results"
    ]
    entry = urlencode({name: commonest[name] for name in ("frame", "lemma", "pos")})
    lines, reports = f"/runs/{run}/lines/?{entry}", f"/projects/{project}/reports/"
    return {
        "concordance: first page": lines,
        "concordance: sorted": f"{lines}&order=right",
        "concordance: filtered": f"{lines}&words=commission",
        "page: project": f"/projects/{project}/",
        "its growth and coverage": f"/projects/{project}/growth/",
        "page: candidates": f"/runs/{run}/candidates/",
        "page: candidates, searched": f"/runs/{run}/candidates/?search=prom",
        "page: candidates, filtered and sorted": f"/runs/{run}/candidates/?filters=bd&filters=maxfr&sort=lemma",
        "page: commonest candidate": f"/runs/{run}/candidates/{commonest['row']}/",
        "page: look-up of le": f"/projects/{project}/lookup/?corpus={corpus}&lemma=le",
        "page: new campaign": f"/projects/{project}/campaigns/new/?run={run}",
        "page: campaign": f"/campaigns/{campaign}/",
        "page: agreement": f"/campaigns/{campaign}/agreement/",
        "page: gold standard": f"/gold/{gold['id']}/",
        "page: report on the gold standard": f"{reports}?run={run}&against={gold['resource']}",
        "page: report on ASFALDA": f"{reports}?run={run}&against={reference}",
        "API: candidates": f"/api/runs/{run}/candidates/?filters=pos&sort=frame",
        "API: agreement": f"/api/campaigns/{campaign}/agreement/",
        "API: report": f"/api/projects/{project}/report/filters/?run={run}&against={gold['resource']}",
        "download: all candidates as TSV": f"/runs/{run}/candidates.tsv",
    }
