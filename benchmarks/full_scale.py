"""Europarl 1997–2003, English–French, from raw text to a judgeable campaign, through `lexapp serve` on loopback.

A tenth of the corpus goes first, to show how time grows. Then pages and API are timed on both runs.
"""

import argparse
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from installation import HOME, served

# isort: split
from annotating import Annotator
from django.core.management import call_command
from generated_campaign import fill
from leading import Lead, addresses, measured, signed_in_lead

from annotation.models import Campaign
from lexapp.accounts.models import User
from lexapp.files.text import read_lines
from lexapp.projects.models import Membership, Role

DATA = Path(os.environ["LEXAPP_TEST_DATA"])


def europarl(language: str, pairs: int | None, every: int) -> Path:
    years = sorted(DATA.glob(f"parallel/europarl.en-fr/ep-*.{language}"))
    lines = [line for year in years for line in read_lines(year)][:pairs:every]
    path = Path(HOME.name, f"europarl.{language}")
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def pages(lead: Lead, project: int, corpus: int, run: int, campaign: int, reference: int) -> dict[str, float]:
    times = {"page: judging": lead.milliseconds(f"/campaigns/{campaign}/judge/")}

    judged = Campaign.objects.get(id=campaign)
    for seat, user in enumerate(User.objects.filter(memberships__role=Role.ANNOTATOR)):
        fill(judged, user, seat, 0)
    gold = lead.post(f"campaigns/{campaign}/release/")
    paths = addresses(lead, project, corpus, run, campaign, reference, gold)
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
        User.objects.create_user("lead")
        lead = Lead(port, *signed_in_lead(Path(HOME.name)))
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
