"""Times the lead's pages and exports on a generated campaign: 100,000 items, each judged by two of ten people."""

import argparse
import json
import os
import random
import statistics
import tempfile
import time
import tracemalloc
import uuid
from collections.abc import Callable
from functools import partial

import django
import pyarrow as pa
from django.core.management import call_command
from django.db import transaction

ANNOTATORS, ITEMS_A_FRAME, BANDS = 10, 100, ("high", "middle", "low")
ACCURACY = 0.9
REPEATS = 3


def generate(items: int) -> None:
    from annotation.models import Campaign, CampaignState, Item, Judgement, Purpose, Seat
    from annotation.queue import pool
    from annotation.queue.turns import seat_on
    from lexapp.accounts.models import User
    from lexapp.corpus.hits import HITS
    from lexapp.induction.result import Induction
    from lexapp.projects.kinds.frames import FRAMES
    from lexapp.projects.models import JobState, Run
    from lexapp.projects.projects import create_project

    chance = random.Random(0)
    lead, *people = (User.objects.create_user(f"person{number}") for number in range(ANNOTATORS + 1))
    project = create_project(lead, "Benchmark", FRAMES, "de")
    run = Run.objects.create(project=project, method_id="parallel", state=JobState.DONE, created_by=lead)
    campaign = Campaign.objects.create(
        project=project, run=run, purpose=Purpose.EVALUATION, state=CampaignState.OPEN, created_by=lead
    )
    for number, start in enumerate(range(0, items, ITEMS_A_FRAME)):
        frame = f"Generated_frame_{number}"
        common = {"campaign": campaign, "frame": frame, "group": frame, "stratum": BANDS[number % len(BANDS)]}
        batch = Item.objects.bulk_create(
            Item(lemma=f"lemma{place}", pos="v", position=place, batch=number, **common)
            for place in range(start, min(start + ITEMS_A_FRAME, items))
        )
        truth = [chance.choice(FRAMES.label_ids) for _ in batch]
        for seat, person in enumerate(chance.sample(people, 2)):
            judgements = Judgement.objects.bulk_create(
                Judgement(
                    item=item,
                    annotator=person,
                    label=label if chance.random() < ACCURACY else chance.choice(FRAMES.label_ids),
                    comment="A generated comment, of an ordinary length." * (chance.random() < 0.05),
                    independent=True,
                    seconds=round(chance.uniform(3, 40), 1),
                    key=uuid.uuid4(),
                )
                for item, label in zip(batch, truth, strict=True)
            )
            Seat.objects.bulk_create(
                seat_on(
                    each.item,
                    seat,
                    annotator=person,
                    latest=each,
                    label=each.label,
                    last_independent=each,
                    independent_label=each.label,
                )
                for each in judgements
            )
    pool.recount(campaign)
    candidates = pa.Table.from_pylist(list(campaign.items.values("frame", "lemma", "pos")))
    candidates = candidates.append_column("kept", pa.repeat(True, items))
    Induction(candidates, HITS.empty_table(), {}).save(run.result_folder)


def timed(work: Callable[[], object], repeats: int = REPEATS) -> dict[str, float]:
    """The median. Nothing is cached between requests."""
    times = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    seconds, cpu_seconds = (round(statistics.median(each), 3) for each in zip(*times, strict=True))
    return {"seconds": seconds, "cpu_seconds": cpu_seconds}


def peak_megabytes(work: Callable[[], object]) -> float:
    """Of Python's own allocations."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return round(peak / 1e6, 1)


def measure() -> dict[str, dict[str, float]]:
    from django.test import Client
    from django.urls import reverse

    from annotation.models import Campaign
    from evaluation.gold.release import release

    campaign = Campaign.objects.get()
    client = Client(headers={"host": "localhost"})
    client.force_login(campaign.created_by)

    def fetch(name: str, *arguments: object, **query: str) -> None:
        response = client.get(reverse(name, args=arguments), query, follow=True)
        if response.status_code != 200:
            raise SystemExit(f"{name} answered {response.status_code}")
        for _ in response:
            pass

    export = partial(fetch, "agreement_download", campaign.id, format="csv")
    figures = {
        "dashboard": timed(partial(fetch, "agreement", campaign.id)),
        "judgements as CSV": timed(export) | {"peak_megabytes": peak_megabytes(export)},
        "list of disputes": timed(partial(fetch, "adjudication", campaign.id)),
        "next dispute": timed(partial(fetch, "next_case", campaign.id, campaign.items.earliest("id").id)),
        "release": timed(partial(release, campaign.created_by, campaign, str(uuid.uuid4())), repeats=1),
    }
    gold = campaign.gold_standards.latest("id")
    return figures | {
        "gold standard's page": timed(partial(fetch, "gold", gold.id)),
        "its settled items as CSV": timed(partial(fetch, "gold_download", gold.id, "items", "csv")),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        # The models can be imported only once Django is set up, on a data folder of its own.
        os.environ.update(LEXAPP_HOME=home, DJANGO_SETTINGS_MODULE="lexapp.settings", DATABASE_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        transaction.atomic(generate)(options.items)
        figures = measure()
    if options.json:
        print(json.dumps(figures))
    else:
        for name, measured in figures.items():
            print(
                f"{name:28}",
                ", ".join(f"{value} {unit.replace('_', ' ')}" for unit, value in measured.items()),
            )


if __name__ == "__main__":
    main()
