"""Reading a released gold standard: who may, what it holds, and how it differs from another."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from django.shortcuts import get_object_or_404

from annotation.adjudication.consensus import lineage
from annotation.adjudication.corrections import LeftOut
from annotation.lexicon_sight import lexicon_sight
from annotation.visibility import record_visit, sight
from evaluation.gold.draft import hidden_items
from evaluation.gold.entries import left_out_of
from evaluation.gold.feeding import entry_ids
from evaluation.gold.settled import (
    ADDED,
    REMOVED,
    GoldEntry,
    Sentence,
    SettledItem,
    gold_entries,
    settled_items,
)
from evaluation.models import GoldStandard
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.projects.access import READERS, require_role

ACCEPTED, REJECTED = "accepted", "rejected"
LISTS = {
    ACCEPTED: pc.field("accepted"),
    ADDED: pc.field("change") == ADDED,
    REMOVED: pc.field("change") == REMOVED,
    REJECTED: ~pc.field("accepted"),
}


class Attested(NamedTuple):
    """An entry with the items that settled it."""

    entry: GoldEntry
    items: list[SettledItem]
    id: int | None = None
    """In the lexicon."""

    @property
    def evidence(self) -> list[Sentence]:
        return list({each["text"]: each for item in self.items for each in item.evidence}.values())

    @property
    def comments(self) -> list[str]:
        return [comment for item in self.items for comment in item.comments]


@dataclass(frozen=True)
class GoldSummary:
    sizes: dict[str, int]
    """Of each of `LISTS`."""
    origins: dict[str, int]
    """Of the accepted entries."""
    items: int
    groups: int
    settled_groups: int
    left_out: list[LeftOut]
    """Accepted items that give no entry."""


class Difference(NamedTuple):
    entry: Entry
    before: str
    after: str
    """Its label in each version; empty where that version has no such entry."""


@dataclass(frozen=True)
class VersionComparison:
    added: list[Difference]
    removed: list[Difference]
    others: list[Difference]
    """In neither lexicon, but with another label."""
    unchanged: int


def gold_for(user: User, gold_id: int) -> GoldStandard:
    """The way to every page or export of a gold standard, since it shows labels."""
    gold = get_object_or_404(
        GoldStandard.objects.select_related("project", "resource", "campaign"), id=gold_id
    )
    require_role(user, gold.project, READERS)
    for campaign in lineage(gold.campaign):
        if hidden_items(sight(user, campaign)).filter(decisions__created__lte=gold.resource.created).exists():
            raise InputError(
                f"{gold} has labels on items that you may still judge in “{campaign}”. "
                "Judge them first, or stop judging there."
            )
    record_visit(user, gold.resource)
    return gold


def versions_for(user: User, *gold_ids: int) -> list[GoldStandard]:
    """The oldest first."""
    return sorted((gold_for(user, each) for each in gold_ids), key=lambda gold: gold.number)


def listed_entries(gold: GoldStandard, name: str = ACCEPTED, search: str = "", origin: str = "") -> pa.Table:
    """One of `LISTS`, as rows of `gold.entries`."""
    wanted = LISTS[name]
    if search:
        lemma, frame = (
            pc.match_substring(pc.field(each), search, ignore_case=True) for each in ("lemma", "frame")
        )
        wanted &= lemma | frame
    if origin:
        wanted &= pc.field("origin") == origin
    return gold.entries.filter(wanted)


def attested(gold: GoldStandard, entries: pa.Table) -> list[Attested]:
    items = iter(settled_items(gold.table.take(pc.list_flatten(entries["rows"]))))
    return [Attested(entry, [next(items) for _ in entry.rows]) for entry in gold_entries(entries)]


def linked(user: User, gold: GoldStandard, entries: list[Attested]) -> list[Attested]:
    """With their ids, except for those that this person may still have to judge."""
    ids = entry_ids(gold)
    wanted = [ids[each.entry.entry] for each in entries]
    visible = set(
        lexicon_sight(user, gold.project_id).entries.filter(id__in=wanted).values_list("id", flat=True)
    )
    return [
        each._replace(id=key) if key in visible else each for each, key in zip(entries, wanted, strict=True)
    ]


def summary(gold: GoldStandard) -> GoldSummary:
    groups = gold.table["group"]
    return GoldSummary(
        {name: len(listed_entries(gold, name)) for name in LISTS},
        dict(Counter(listed_entries(gold)["origin"].to_pylist()).most_common()),
        len(groups),
        len(groups.unique()),
        len(groups.filter(gold.table["group_settled"]).unique()),
        left_out_items(gold),
    )


def left_out_items(gold: GoldStandard) -> list[LeftOut]:
    corrected = (pc.field("corrected_lemma") != "") | (pc.field("corrected_pos") != "")
    names = gold.table.select(["lemma", "corrected_lemma", "corrected_pos"]).filter(corrected)
    lemmas = [*names["lemma"].to_pylist(), *names["corrected_lemma"].to_pylist()]
    involved = settled_items(gold.table.filter(pc.is_in(gold.table["lemma"], pa.array(lemmas, pa.string()))))
    return left_out_of(involved, gold.project.kind.accepting.id, amends=bool(gold.reference_id))


def compare_versions(before: GoldStandard, after: GoldStandard) -> VersionComparison:
    if before.project_id != after.project_id:
        raise InputError("Only gold standards of one project can be compared.")
    kind = after.project.kind
    old, new = _labels(before), _labels(after)
    entries = sorted(old.keys() | new.keys(), key=lambda entry: (kind.group(entry), entry))
    pairs = [Difference(entry, old.get(entry, ""), new.get(entry, "")) for entry in entries]
    changed = [each for each in pairs if each.before != each.after]
    return VersionComparison(
        [each for each in changed if each.after == kind.accepting.id],
        [each for each in changed if each.before == kind.accepting.id],
        [each for each in changed if kind.accepting.id not in (each.before, each.after)],
        len(pairs) - len(changed),
    )


def _labels(gold: GoldStandard) -> dict[Entry, str]:
    labels, accepting = gold.table["label"].to_pylist(), gold.project.kind.accepting.id
    rows = gold.entries["rows"].to_pylist()
    return {
        entry: labels[own[0]] if own else accepting
        for entry, own in zip(table_entries(gold.entries), rows, strict=True)
    }
