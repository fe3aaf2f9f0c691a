"""Drives `lexapp serve` on loopback with the judging page's own requests, concordances included.

Everything is generated in a temporary data folder, on SQLite unless DATABASE_URL names an empty database.
"""

import argparse
import json
import re
import statistics
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

from installation import HOME, served

# isort: split
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from generated_campaign import ITEMS_A_FRAME, fill, generated_campaign, generated_run

from annotation.models import Campaign, Judgement
from lexapp.accounts.models import User

LONE_ANSWERS = 300
CSRF_SECRET = "b" * 32


def signed_in(user: User) -> Client:
    client = Client(SERVER_NAME="127.0.0.1", headers={"HX-Request": "true"})
    client.force_login(user)
    return client


def item_in(page: str) -> str | None:
    found = re.search(r'data-item="(\d+)"', page)
    if found and 'class="keyword"' not in page:
        raise RuntimeError("an item came without its concordance")
    return found[1] if found else None


def answer_of(user: User) -> dict[str, object]:
    notes = {"comment": "", "lemma": "", "pos": "", "unsure": "false", "seconds": 5, "guidelines": 1}
    return {"user": user.id, "label": "correct", "key": uuid.uuid4().hex, "replaces": 0, **notes}


class Annotator:
    def __init__(self, user: User, campaign: Campaign, port: int) -> None:
        self.user, self.url = user, f"/campaigns/{campaign.id}/judge/"
        session = signed_in(user).cookies[settings.SESSION_COOKIE_NAME]
        self.headers = {
            "Cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={CSRF_SECRET}",
            "X-CSRFToken": CSRF_SECRET,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.server = HTTPConnection("127.0.0.1", port, timeout=30)
        self.milliseconds: list[float] = []
        self.confirmed: list[uuid.UUID] = []
        self.errors = 0

    def work(self, answers: float = float("inf"), seconds: float = float("inf")) -> None:
        deadline = time.perf_counter() + seconds
        page = self._request("GET", self.url) or ""
        while (item := item_in(page)) and len(self.milliseconds) < answers and time.perf_counter() < deadline:
            answer, start = answer_of(self.user), time.perf_counter()
            reply = self._request("POST", f"{self.url}{item}/answer/", urlencode(answer).encode())
            self.milliseconds.append(1000 * (time.perf_counter() - start))
            if reply:
                self.confirmed.append(uuid.UUID(str(answer["key"])))
                page = reply

    def _request(self, method: str, path: str, body: bytes | None = None) -> str | None:
        try:
            self.server.request(method, path, body, self.headers)
            response = self.server.getresponse()
            page = response.read().decode()
            if response.status == 200:
                return page
        except (OSError, HTTPException):
            self.server.close()
        self.errors += 1
        return None


def queries_an_answer(user: User, campaign: Campaign) -> int:
    """The median of a few; the one answer that ends a frame also claims the next, and so takes more."""
    client, url = signed_in(user), f"/campaigns/{campaign.id}/judge/"
    page, counts = client.get(url).text, []
    while (item := item_in(page)) and len(counts) < 9:
        with CaptureQueriesContext(connection) as queries:
            page = client.post(f"{url}{item}/answer/", answer_of(user)).text
        counts.append(len(queries))
    return statistics.median_low(counts)


def measure(items: int, annotators: int, seconds: float) -> dict[str, float]:
    call_command("migrate", verbosity=0)
    run = generated_run(items, max(annotators, 2))
    people = list(User.objects.exclude(id=run.created_by_id).order_by("id"))
    small, large, late = (generated_campaign(run, size) for size in (min(100, items), items, items))
    left = min(items, LONE_ANSWERS + ITEMS_A_FRAME)
    fill(late, people[0], 0, left)
    figures: dict[str, float] = {"items": large.item_count, "annotators": annotators}
    figures["queries_at_100_items"] = queries_an_answer(people[0], small)
    figures["queries"] = queries_an_answer(people[0], large)
    everyone: list[Annotator] = []

    def alone(user: User, campaign: Campaign, port: int) -> float:
        everyone.append(Annotator(user, campaign, port))
        everyone[-1].work(answers=min(LONE_ANSWERS, max(1, campaign.item_count // 4)))
        return statistics.median(everyone[-1].milliseconds)

    with served() as (port, _):
        figures["median_ms_far_ahead"] = alone(people[0], late, port)
    # With the server stopped, since this one long transaction would lock it out.
    fill(late, people[1], 1, left)
    figures["queries_nearly_done"] = queries_an_answer(people[1], late)

    with served() as (port, server):
        figures["median_ms"] = alone(people[0], large, port)
        figures["median_ms_nearly_done"] = alone(people[1], late, port)
        team = [Annotator(user, large, port) for user in people[:annotators]]
        start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
        with ThreadPoolExecutor(annotators) as threads:
            list(threads.map(lambda annotator: annotator.work(seconds=seconds), team))
        elapsed, cpu = time.perf_counter() - start, sum(server.cpu_times()[:2]) - cpu

    times = [each for annotator in team for each in annotator.milliseconds]
    confirmed = {key for annotator in everyone + team for key in annotator.confirmed}
    people_an_item = Counter(
        item for item, _ in Judgement.objects.values_list("item", "annotator").distinct()
    )
    figures |= {
        "judgements_per_s": sum(len(annotator.confirmed) for annotator in team) / elapsed,
        "p95_ms": statistics.quantiles(times, n=20)[-1],
        "server_cpu_ms_a_judgement": 1000 * cpu / len(times),
        "errors": sum(annotator.errors for annotator in everyone + team),
        "lost": len(confirmed - set(Judgement.objects.values_list("key", flat=True))),
        "over_assigned": sum(count > large.people_per_item for count in people_an_item.values()),
    }
    return {name: round(value, 1) for name, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000, help="rounded up to whole frames of 100")
    parser.add_argument("--annotators", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=30, help="how long all annotators work at once")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with HOME:
        figures = measure(
            -(-options.items // ITEMS_A_FRAME) * ITEMS_A_FRAME, options.annotators, options.seconds
        )
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:28}{value:>10,}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
