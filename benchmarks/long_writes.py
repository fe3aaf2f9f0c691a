"""Times the lead's long writes through the API, and the slowest answer of those who judge meanwhile.

Everything is generated in a temporary data folder. The annotators work on the campaign that the lead changes,
once there is one.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import requests
from installation import HOME, served

# isort: split
from annotating import Annotator
from django.core.management import call_command
from generated_campaign import generated_campaign, generated_run

from annotation.models import Campaign, Judgement
from lexapp.accounts.models import User
from lexapp.api.tokens import issue_token

SPARE_ITEMS = 20_000


def table(campaign: Campaign, items: int) -> str:
    """Two people's labels for the last items of the queue."""
    chance, labels = random.Random(0), campaign.project.kind.label_ids
    entries = campaign.items.order_by("-position").values_list("frame", "lemma", "pos")[:items]
    rows = ((*entry, label, label) for entry in sorted(entries) for label in [chance.choice(labels)])
    return "frame,lemma,pos,first judge,second judge\n" + "".join(f"{','.join(row)}\n" for row in rows)


def measure(items: int, annotators: int) -> dict[str, dict[str, float]]:
    call_command("migrate", verbosity=0)
    run = generated_run(items, annotators)
    people = list(User.objects.exclude(id=run.created_by_id))
    other = generated_campaign(run, min(items, SPARE_ITEMS))
    lead, figures = requests.Session(), {}
    lead.trust_env = False
    lead.headers["Authorization"] = f"Bearer {issue_token(run.created_by, 'benchmark')}"

    def post(address: str, **sent: Any) -> Any:
        response = lead.post(f"http://127.0.0.1:{port}/api/{address}", **sent)
        assert response.ok, response.text
        return response.json()

    @contextmanager
    def timed(step: str, judged: Campaign) -> Iterator[None]:
        team = [Annotator(user, judged, port) for user in people]
        with ThreadPoolExecutor(annotators) as threads:
            working = [threads.submit(each.work, lambda: step not in figures) for each in team]
            start = time.perf_counter()
            try:
                yield
            finally:
                figures[step] = {"seconds": round(time.perf_counter() - start, 1)}
        for each in working:
            each.result()
        confirmed = {key for each in team for key in each.confirmed}
        figures[step] |= {
            "answers": len(confirmed),
            "slowest_ms": round(max(ms for each in team for ms in each.milliseconds)),
            "errors": sum(each.errors for each in team),
            "lost": len(confirmed - set(Judgement.objects.filter(source=None).values_list("key", flat=True))),
        }

    with served() as (port, _):
        with timed("create", other):
            sample = {"design": "random_items", "size": items}
            made = post(
                f"projects/{run.project_id}/campaigns/", json={"name": "All", "run": run.id, "sample": sample}
            )
        campaign, here = Campaign.objects.get(id=made["id"]), f"campaigns/{made['id']}/"
        upload = post(f"{here}imports/", files={"table": ("table.csv", table(campaign, items))})
        with timed("preview", campaign):
            post(f"{here}imports/{upload['id']}/preview/")
        with timed("import", campaign):
            stored = post(f"{here}imports/{upload['id']}/confirm/")["stored"]
        assert (campaign.item_count, stored) == (items, 2 * items)
        with timed("release", other):
            post(f"{here}release/")
        with timed("withdraw", other):
            post(f"{here}imports/{upload['id']}/withdraw/")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--annotators", type=int, default=5)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with HOME:
        figures = measure(options.items, options.annotators)
    print(json.dumps(figures, indent=None if options.json else 1))


if __name__ == "__main__":
    main()
