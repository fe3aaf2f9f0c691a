"""The pages and the second run of full_scale.py, timed here and in another checkout at nearly the same moment.

One request, once, says little where the machine's speed varies. Each round starts both servers anew, so nothing
is cached.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from leading import Lead, addresses, measured, serving, signed_in_lead

SIZES = ("tenth", "whole")
Figures = dict[str, list[float]]


def paired(sides: Sequence[tuple[Path, Path]], rounds: int, rounds_with_runs: int) -> list[Figures]:
    """For each data folder that `full_scale.py --keep` left, with its checkout."""
    credentials = [signed_in_lead(*side) for side in sides]
    figures: list[Figures] = [defaultdict(list) for _ in sides]
    for number in range(rounds):
        with ExitStack() as stack:
            servers = [stack.enter_context(serving(*side)) for side in sides]
            leads = [Lead(port, *own) for (port, _), own in zip(servers, credentials, strict=True)]
            turns = list(zip(leads, figures, strict=True))[:: 1 if number % 2 else -1]
            for size in SIZES:
                pages = [dict(_pages(lead, size)) for lead, _ in turns]
                for name in pages[0]:
                    for (lead, own), paths in zip(turns, pages, strict=True):
                        own[f"{size} / milliseconds / {name}"].append(lead.milliseconds(paths[name]))
    # The runs come last, so that the pages of every round show the same.
    for size in SIZES:
        with ExitStack() as stack:
            servers = [stack.enter_context(serving(*side)) for side in sides]
            for _ in range(rounds_with_runs):
                for (port, server), own, found in zip(servers, credentials, figures, strict=True):
                    lead, cost = Lead(port, *own), {}
                    project, plan = _plan(lead, size)
                    with measured(server, cost, "run"):
                        lead.run(project, **plan)
                    for unit, value in cost["run"].items():
                        found[f"{size} / second run / {unit}"].append(value)
    return figures


def _listed(lead: Lead, path: str) -> list[Any]:
    return sorted(lead.request("GET", f"/api/{path}/").json()["results"], key=lambda row: row["id"])


def _resources(lead: Lead, size: str) -> tuple[int, dict[str, int]]:
    """The project, and the id of each type of resource."""
    [project] = _listed(lead, "projects")
    by_type = defaultdict(list)
    for resource in _listed(lead, f"projects/{project['id']}/resources"):
        by_type[resource["type"]].append(resource["id"])
    return project["id"], {name: ids[0 if size == SIZES[0] else -1] for name, ids in by_type.items()}


def _plan(lead: Lead, size: str) -> tuple[int, dict[str, Any]]:
    project, ids = _resources(lead, size)
    return project, {"method": "parallel", "corpus": ids["parallel"], "framenet": ids["framenet"]}


def _pages(lead: Lead, size: str) -> Iterator[tuple[str, str]]:
    project, ids = _resources(lead, size)
    campaign, gold = (
        _listed(lead, f"projects/{project}/{name}")[SIZES.index(size)] for name in ("campaigns", "gold")
    )
    yield "page: judging", f"/campaigns/{campaign['id']}/judge/"
    known = addresses(lead, project, ids["parallel"], campaign["run"], campaign["id"], ids["reference"], gold)
    yield from ((name, path) for name, path in known.items() if not path.endswith("/growth/"))
