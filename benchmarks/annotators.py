"""Drives `lexapp serve` on loopback with the judging page's own requests, concordances included, and the API's.

Everything is generated in a temporary data folder, on SQLite unless DATABASE_URL names an empty database.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from installation import HOME, served

# isort: split
from annotating import Annotator, Script, answer_of, item_in, signed_in
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from generated_campaign import ITEMS_A_FRAME, fill, generated_campaign, generated_run

from annotation.models import Campaign, Judgement
from lexapp.accounts.models import User
from lexapp.projects.kinds.valency import VALENCY

LONE_ANSWERS = 300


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
    verbs = generated_campaign(generated_run(items, annotators, VALENCY), items)
    left = min(items, LONE_ANSWERS + ITEMS_A_FRAME)
    fill(late, people[0], 0, left)
    figures: dict[str, float] = {"items": large.item_count, "annotators": annotators}
    figures["queries_at_100_items"] = queries_an_answer(people[0], small)
    figures["queries"] = queries_an_answer(people[0], large)
    everyone: list[Annotator] = []

    def alone(user: User, campaign: Campaign, port: int, kind: type[Annotator] = Annotator) -> float:
        everyone.append(kind(user, campaign, port))
        times, answers = everyone[-1].milliseconds, min(LONE_ANSWERS, max(1, campaign.item_count // 4))
        everyone[-1].work(lambda: len(times) < answers)
        return statistics.median(times)

    def together(kind: type[Annotator], campaign: Campaign, port: int, suffix: str = "") -> None:
        team = [kind(user, campaign, port) for user in people[:annotators]]
        start = time.perf_counter()
        with ThreadPoolExecutor(annotators) as threads:
            list(threads.map(lambda each: each.work(lambda: time.perf_counter() - start < seconds), team))
        elapsed, times = time.perf_counter() - start, [ms for each in team for ms in each.milliseconds]
        figures[f"judgements_per_s{suffix}"] = sum(len(each.confirmed) for each in team) / elapsed
        figures[f"p95_ms{suffix}"] = statistics.quantiles(times, n=20)[-1]
        everyone.extend(team)

    with served() as (port, _):
        figures["median_ms_far_ahead"] = alone(people[0], late, port)
    # With the server stopped, since this one long transaction would lock it out.
    fill(late, people[1], 1, left)
    figures["queries_nearly_done"] = queries_an_answer(people[1], late)

    with served() as (port, _):
        figures["median_ms"] = alone(people[0], large, port)
        figures["median_ms_nearly_done"] = alone(people[1], late, port)
        together(Annotator, large, port)
        for kind, suffix in [(Annotator, "_verbs"), (Script, "_by_api")]:
            figures[f"median_ms{suffix}"] = alone(people[0], verbs, port, kind)
            together(kind, verbs, port, suffix)

    confirmed = {key for annotator in everyone for key in annotator.confirmed}
    people_an_item = Counter(
        item for item, _ in Judgement.objects.values_list("item", "annotator").distinct()
    )
    figures |= {
        "errors": sum(annotator.errors for annotator in everyone),
        "lost": len(confirmed - set(Judgement.objects.values_list("key", flat=True))),
        "over_assigned": sum(count > large.people_per_item for count in people_an_item.values()),
    }
    return {name: round(value, 1) for name, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000, help="rounded up to whole frames of 100")
    parser.add_argument("--annotators", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=10, help="how long all annotators work at once")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with HOME:
        figures = measure(
            -(-options.items // ITEMS_A_FRAME) * ITEMS_A_FRAME, options.annotators, options.seconds
        )
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:36}{value:>10,}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
