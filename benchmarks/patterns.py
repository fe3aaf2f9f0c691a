"""Times the patterns of a run's best senses on French Europarl 2000, and the pages and edition that show them."""

import argparse
import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import installation  # noqa: F401 (it sets Django up)
from timing import milliseconds, seconds

from lexapp.accounts.models import User
from lexapp.entries.editions import publish
from lexapp.entries.models import LexiconEntry, Status
from lexapp.entries.roles.starting import start_patterns
from lexapp.induction.meaning.choice import fetch_model
from lexapp.lexicons.headwords import search_key
from lexapp.lexicons.lexicon import table_entries
from lexapp.progress import no_progress
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.models import Project, ResourceType
from lexapp.projects.projects import create_project
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs.methods import PARALLEL
from lexapp.projects.runs.starting import RunPlan, start_run
from lexapp.server.backups.upgrade import upgrade

DATA = Path(os.environ["LEXAPP_TEST_DATA"])


def project_with(lead: User, size: int) -> Project:
    """The kept candidates with the most lines, which is the most work."""
    project, europarl = create_project(lead, "French", FRAMES, "fr"), DATA / "parallel" / "europarl.en-fr"
    add = partial(add_paths, lead, project)
    inputs = {
        "framenet": add(ResourceType.FRAMENET, {"content": [DATA / "framenet" / "fndata-1.7"]}, "FrameNet"),
        "corpus": add(
            ResourceType.PARALLEL,
            {"source": [europarl / "ep-2000.en"], "target": [europarl / "ep-2000.fr"]},
            "Europarl",
        ),
    }
    candidates = start_run(lead, project, RunPlan(PARALLEL, inputs), no_progress).induction.candidates
    kept = table_entries(candidates.filter(candidates["kept"]).sort_by([("count", "descending")]))
    LexiconEntry.objects.bulk_create(
        LexiconEntry(project=project, **each._asdict(), key=search_key(each.lemma), status=Status.ACCEPTED)
        for each in [each for each in kept if each.pos in ("v", "n", "a")][:size]
    )
    return project


def measure(size: int, encoder: str | None) -> dict[str, object]:
    upgrade()
    lead = User.objects.create_user("lead")
    project = project_with(lead, size)
    find = partial(start_patterns, lead, project, wait_with=no_progress)
    long = {"patterns, with the first reading of FrameNet’s tables": seconds(find), "patterns": seconds(find)}
    if encoder:
        fetch_model(encoder)
        long["with the encoder, which first reads FrameNet’s phrases"] = seconds(find)
        long["with the encoder"] = seconds(find)
    entries = list(project.entries.order_by("id")[:10])
    lexicon = f"/projects/{project.id}/lexicon"
    pages: dict[str, Callable[[int], str]] = {
        "entry page": lambda number: f"/entries/{entries[number].id}/",
        "its lines": lambda number: f"/entries/{entries[number].id}/lines/",
        "its lines by API": lambda number: f"/api/entries/{entries[number].id}/lines/",
        "word page": lambda number: f"{lexicon}/word/?lemma={entries[number].lemma}",
        "frame page": lambda number: f"{lexicon}/frame/?name={entries[number].frame}",
    }
    quick = {name: milliseconds(lead, address) for name, address in pages.items()}
    long["edition"] = seconds(partial(publish, lead, project, "Title", ["Lab"], "MIT", "1"))
    latest = project.pattern_runs.latest("id")
    stages = {each["name"]: round(each["seconds"], 1) for each in latest.stages}
    return {"counts": latest.counts, "seconds": long, "stages": stages, "milliseconds": quick}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--senses", type=int, default=1_000)
    parser.add_argument(
        "--encoder", metavar="MODEL", help="a folder or a name; without it, no encoder is timed"
    )
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    print(json.dumps(measure(arguments.senses, arguments.encoder), indent=None if arguments.json else 2))


if __name__ == "__main__":
    main()
