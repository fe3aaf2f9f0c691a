"""Times the lexicon's pages and an edition, on 50,000 generated entries in a corpus of four million tokens."""

import argparse
import json
from collections.abc import Callable
from functools import partial

import installation  # noqa: F401 (it sets Django up)
from generated_campaign import fill, generated_campaign, generated_run
from timing import milliseconds, seconds

from annotation.planning.creation import create_campaign
from annotation.planning.plans import Plan
from annotation.planning.sampling import RandomItems
from evaluation.gold.release import release
from lexapp.accounts.models import User
from lexapp.entries.editions import publish
from lexapp.server.backups.upgrade import upgrade

WITHHELD = 2000


def measure(size: int) -> dict[str, dict[str, float]]:
    upgrade()
    run = generated_run(size, 2)
    lead, project, campaign = run.created_by, run.project, generated_campaign(run, size)
    annotators = list(User.objects.exclude(id=lead.id))
    for number, annotator in enumerate(annotators):
        fill(campaign, annotator, number, 0)
    long = {"release, which feeds the lexicon": seconds(partial(release, lead, campaign))}
    assert project.entries.count() == size
    awaited = create_campaign(lead, run, Plan("Again", RandomItems(min(WITHHELD, size // 2)), afresh=True))
    ids = list(project.entries.exclude(lemma__in=awaited.items.values("lemma")).values_list("id", flat=True))
    lexicon = f"/projects/{project.id}/lexicon"
    pages: dict[str, Callable[[int], str]] = {
        "entry page": lambda number: f"/entries/{ids[number * len(ids) // 10]}/",
        "entry by API": lambda number: f"/api/entries/{ids[number * len(ids) // 11]}/",
        "search": lambda number: f"{lexicon}/?q=w{number}2",
        "search by API": lambda number: f"/api{lexicon}/?search=w{number}3",
        "search that every entry matches": lambda number: f"{lexicon}/?q=w&page={number}",
        "frame page": lambda number: f"{lexicon}/frame/?name=Frame_{number:05}",
    }
    quick = {name: milliseconds(lead, address) for name, address in pages.items()}
    for name in ("entry page", "search", "search that every entry matches"):
        quick[f"{name}, for an annotator with items left"] = milliseconds(annotators[0], pages[name])
    quick["project page"] = milliseconds(lead, lambda _: f"/projects/{project.id}/")
    quick["its growth and coverage"] = milliseconds(lead, lambda _: f"/projects/{project.id}/growth/")
    long["edition, with all its files"] = seconds(
        partial(publish, lead, project, "Title", ["Lab"], "MIT", "1")
    )
    return {"milliseconds": quick, "seconds": long}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=50_000)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    print(json.dumps(measure(arguments.entries), indent=None if arguments.json else 2))


if __name__ == "__main__":
    main()
