"""What has changed from an edition to the next, or to the lexicon as it stands."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import F

from lexapp.entries.models import Correction, Edition, Example, PatternVerdict, Status
from lexapp.projects.models import Project

COMPARED = ("frame", "lemma", "pos", "definition", "note", "chosen", "roles")
ADDED, REMOVED, CHANGED = "added", "removed", "changed"
Contents = dict[int, tuple[Any, ...]]


class EntryDifference(NamedTuple):
    id: int
    change: str
    frame: str
    lemma: str
    pos: str
    before: dict[str, str]
    """The fields that differ, with their earlier values. Automatic examples and roles are not compared."""


def chosen_key(lines: Iterable[tuple[int, int]]) -> str:
    """For the runs and keywords of an entry's chosen examples."""
    return " ".join(f"{run_id}:{keyword}" for run_id, keyword in sorted(lines))


def decided_roles(project: Project) -> dict[int, str]:
    """For each entry, a text that changes when a lead's word on its patterns or roles does."""
    own = {"entry__project": project, "frame": F("entry__frame")}
    verdicts = PatternVerdict.objects.filter(**own).values_list("entry", "pattern", "confirmed")
    corrections = Correction.objects.filter(**own, labels__isnull=False).values_list(
        "entry", "line", "labels"
    )
    said = defaultdict(list)
    for entry_id, *what in [*verdicts, *corrections]:
        said[entry_id].append(str(what))
    return {entry_id: " ".join(sorted(own)) for entry_id, own in said.items()}


def since_last_edition(project: Project) -> list[EntryDifference]:
    chosen = defaultdict(list)
    examples = Example.objects.filter(entry__project=project, dropped=False)
    for entry_id, run_id, keyword in examples.values_list("entry", "run", "keyword"):
        chosen[entry_id].append((run_id, keyword))
    rows = project.entries.filter(status=Status.ACCEPTED).values_list("id", *COMPARED[:-2])
    decided = decided_roles(project)
    now = {
        row[0]: (*row[1:], chosen_key(chosen[row[0]]) if row[0] in chosen else "", decided.get(row[0], ""))
        for row in rows
    }
    return _differences(_contents(project.editions.first()), now)


def since_previous(edition: Edition) -> list[EntryDifference]:
    return _differences(_contents(edition.previous), _contents(edition))


def _contents(edition: Edition | None) -> Contents:
    if edition is None:
        return {}
    ids, *columns = edition.table.select(["id", *COMPARED]).to_pydict().values()
    return dict(zip(ids, zip(*columns, strict=True), strict=True))


def _difference(key: int, change: str, values: Sequence[str], before: dict[str, str]) -> EntryDifference:
    frame, lemma, pos = values[:3]
    return EntryDifference(key, change, frame, lemma, pos, before)


def _differences(old: Contents, new: Contents) -> list[EntryDifference]:
    found = [_difference(key, REMOVED, old[key], {}) for key in old.keys() - new.keys()]
    for key, values in new.items():
        if key not in old:
            found.append(_difference(key, ADDED, values, {}))
        elif values != old[key]:
            before = {
                name: was for name, was, now in zip(COMPARED, old[key], values, strict=True) if was != now
            }
            if before.pop("chosen", None) is not None:
                before["examples"] = ""
            if "roles" in before:
                before["roles"] = ""
            found.append(_difference(key, CHANGED, values, before))
    return sorted(found, key=lambda each: (each.change == ADDED, each.change, each.lemma.casefold(), each.id))
