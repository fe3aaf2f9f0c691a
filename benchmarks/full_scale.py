"""Europarl 1997–2003, English–French, from raw text to a judgeable campaign, through `lexapp serve` on loopback.

A tenth of the corpus goes first, to show how time grows. Then pages and API are timed on both runs.
"""

import argparse
import json
import os
import shutil
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil
import requests
from installation import HOME, served

# isort: split
from annotating import Annotator
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from generated_campaign import fill

from annotation.models import Campaign
from lexapp.accounts.models import User
from lexapp.api.tokens import issue_token
from lexapp.files.text import read_lines
from lexapp.projects.models import Membership, Role

DATA = Path(os.environ["LEXAPP_TEST_DATA"])


class Lead:
    def __init__(self, user: User, port: int) -> None:
        self.address, self.session = f"http://127.0.0.1:{port}", requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {issue_token(user, 'benchmark')}"
        client = Client()
        client.force_login(user)
        self.session.cookies[settings.SESSION_COOKIE_NAME] = client.cookies[
            settings.SESSION_COOKIE_NAME
        ].value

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


def europarl(language: str, pairs: int | None, every: int) -> Path:
    years = sorted(DATA.glob(f"parallel/europarl.en-fr/ep-*.{language}"))
    lines = [line for year in years for line in read_lines(year)][:pairs:every]
    path = Path(HOME.name, f"europarl.{language}")
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def pages(lead: Lead, project: int, corpus: int, run: int, campaign: int, reference: int) -> dict[str, float]:
    [commonest] = lead.request("GET", f"/api/runs/{run}/candidates/?sort=-count&page_size=1").json()[
        "results"
    ]
    entry = urlencode({name: commonest[name] for name in ("frame", "lemma", "pos")})
    lines, reports = f"/runs/{run}/lines/?{entry}", f"/projects/{project}/reports/"
    times = {"page: judging": lead.milliseconds(f"/campaigns/{campaign}/judge/")}

    judged = Campaign.objects.get(id=campaign)
    for seat, user in enumerate(User.objects.filter(memberships__role=Role.ANNOTATOR)):
        fill(judged, user, seat, 0)
    gold = lead.post(f"campaigns/{campaign}/release/")
    paths = {
        "concordance: first page": lines,
        "concordance: sorted": f"{lines}&order=right",
        "concordance: filtered": f"{lines}&words=commission",
        "page: project": f"/projects/{project}/",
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
    return times | {name: lead.milliseconds(path) for name, path in paths.items()}


def slowest_answer(lead: Lead, project: int, run: int, plan: dict[str, Any], port: int) -> float:
    """In milliseconds, of someone who judges without a pause while a further run is made and stored."""
    sample = {"run": run, "sample": {"design": "random_items", "size": 20_000}, "afresh": True}
    campaign = Campaign.objects.get(
        id=lead.post(f"projects/{project}/campaigns/", name="More", **sample)["id"]
    )
    annotator = Annotator(User.objects.get(username="first"), campaign, port)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(lead.run, project, **plan)
        annotator.work(lambda: not running.done())
        assert (running.done(), annotator.errors) == (True, 0)
        running.result()
    return round(max(annotator.milliseconds))


def measure(pairs: int | None) -> dict[str, Any]:
    call_command("migrate", verbosity=0)
    archive = shutil.make_archive(f"{HOME.name}/framenet_v17", "zip", DATA / "framenet")
    figures: dict[str, Any] = {}
    with served() as (port, server):
        lead = Lead(User.objects.create_user("lead"), port)
        project = lead.post("projects/", name="French frames", kind="frames", language="fr")["id"]
        for name in ("first", "second"):
            Membership.objects.create(
                project_id=project, user=User.objects.create_user(name), role=Role.ANNOTATOR
            )
        with measured(server, figures, "FrameNet"):
            framenet = lead.upload(project, "framenet", content=Path(archive))
        asfalda = DATA / "references/asfalda/asfalda_lexicon_from_annotations.xml"
        reference = lead.upload(project, "reference", content=asfalda)
        for size, every in (("tenth", 10), ("whole", 1)):
            source, target = (europarl(language, pairs, every) for language in ("en", "fr"))
            row = figures[size] = {}
            with measured(server, row, "to a campaign"):
                corpus = lead.upload(project, "parallel", source=source, target=target)
                plan = {"method": "parallel", "corpus": corpus, "framenet": framenet}
                run = lead.run(project, **plan)
                sample = {"run": run["id"], "sample": {"design": "bands"}}
                campaign = lead.post(f"projects/{project}/campaigns/", name=size, **sample)["id"]
            with measured(server, row, "second run"):
                lead.run(project, **plan)
            row.update(counts=run["counts"], stages=run["stages"])
            row["milliseconds"] = pages(lead, project, corpus, run["id"], campaign, reference)
        figures["slowest answer"] = slowest_answer(lead, project, run["id"], plan, port)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, help="use only the first so many")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="copy the data folder there at the end")
    parser.add_argument("--json", action="store_true", help="print one line")
    arguments = parser.parse_args()
    with HOME:
        try:
            print(json.dumps(measure(arguments.pairs), indent=None if arguments.json else 2), flush=True)
        finally:
            if arguments.keep:
                shutil.copytree(HOME.name, arguments.keep)


if __name__ == "__main__":
    main()
