"""Where the lexicon has entries, and where good candidates still wait."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import Count

from annotation.models import Purpose
from annotation.planning.creation import like_campaign, start_campaign
from annotation.planning.plans import Plan
from annotation.planning.sampling import Harvest, Tabled
from annotation.planning.unasked import unasked
from lexapp.accounts.models import User
from lexapp.entries.models import Status
from lexapp.errors import InputError
from lexapp.files.store import numbers
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import LongWrite, Project, Run

RICHEST_GROUPS = 10


class Coverage(NamedTuple):
    group: str
    entries: int
    waiting: int
    """The candidates in the run's default lexicon that nobody has been asked about."""


def harvested_run(project: Project) -> Run | None:
    """The newest. A baseline keeps every candidate, so it cannot tell the good ones."""
    return next((run for run in project.runs.finished() if not run.method.baseline), None)


def coverage(project: Project) -> list[Coverage]:
    """Each frame or verb, those with the most waiting candidates first."""
    accepted = project.entries.filter(status=Status.ACCEPTED)
    entries = dict(accepted.values_list(project.kind.group_field).annotate(Count("id")))
    waiting = _waiting(run) if (run := harvested_run(project)) else Counter()
    rows = (
        Coverage(group, entries.get(group, 0), waiting[group]) for group in entries.keys() | waiting.keys()
    )
    return sorted(rows, key=lambda row: (-row.waiting, -row.entries, row.group))


def harvest_waiting(user: User, project: Project, names: Sequence[str] = ()) -> LongWrite:
    """By default in the richest frames or verbs. It is staffed and guided as the last campaign was."""
    require_role(user, project, LEADS)
    run = harvested_run(project)
    waiting = _waiting(run) if run else Counter()
    richest = sorted(waiting, key=lambda group: (-waiting[group], group))[:RICHEST_GROUPS]
    names = [name for name in dict.fromkeys(names or richest) if waiting[name]]
    if run is None or not names:
        raise InputError("No good candidate is waiting there.")
    name = f"Harvest {project.campaigns.ready().filter(purpose=Purpose.HARVEST).count() + 1}"
    plan = Plan(name, Harvest(sum(waiting[name] for name in names), names, kept_only=True))
    last = project.campaigns.ready().exclude(sampling__design=Tabled.id).first()
    return start_campaign(user, run, like_campaign(plan, user, last) if last else plan)


def _waiting(run: Run) -> Counter[str]:
    kept = np.flatnonzero(numbers(run.induction.candidates, "kept"))
    return Counter(run.project.kind.group(pick.entry) for pick in unasked(run, kept))
