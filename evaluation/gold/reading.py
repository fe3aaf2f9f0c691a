"""Reading a released gold standard: who may, what it holds, and how it differs from another."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from django.shortcuts import get_object_or_404

from annotation.adjudication.consensus import lineage
from annotation.adjudication.corrections import LeftOut
from annotation.lexicon_sight import LexiconSight
from annotation.visibility import record_visit, sight
from evaluation.gold.draft import hidden_items
from evaluation.gold.entries import left_out_of
from evaluation.gold.feeding import finish_feeding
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
from lexapp.entries.records import ids_by_form
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.projects.access import READERS, require_role

ACCEPTED, REJECTED = "accepted", "rejected"
LISTS = {
    ACCEPTED: ("accepted", True),
    ADDED: ("change", ADDED),
    REMOVED: ("change", REMOVED),
    REJECTED: ("accepted", False),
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
        GoldStandard.objects.select_related("project", "resource__created_by", "campaign__run"), id=gold_id
    )
    gold.campaign.project = gold.project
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
    entries = gold.entries
    wanted = _in_list(entries, name)
    if search:
        lemma, frame = (
            pc.match_substring(entries[each], search, ignore_case=True) for each in ("lemma", "frame")
        )
        wanted = pc.and_(wanted, pc.or_(lemma, frame))
    if origin:
        wanted = pc.and_(wanted, pc.equal(entries["origin"], origin))
    return entries.filter(wanted)


def _in_list(entries: pa.Table, name: str) -> pa.ChunkedArray:
    column, value = LISTS[name]
    return pc.equal(entries[column], value)


def attested(gold: GoldStandard, entries: pa.Table) -> list[Attested]:
    items = iter(settled_items(gold.table.take(pc.list_flatten(entries["rows"]))))
    return [Attested(entry, [next(items) for _ in entry.rows]) for entry in gold_entries(entries)]


def linked(user: User, gold: GoldStandard, entries: list[Attested]) -> list[Attested]:
    """With their ids, except for those that this person may still have to judge."""
    seen, forms = LexiconSight.of(user, gold.project), [each.entry.entry for each in entries]
    visible = ids_by_form(seen.entries, forms)
    if len(visible) < len(forms):
        finish_feeding(gold)
        visible = ids_by_form(seen.entries, forms)
    return [each._replace(id=visible.get(each.entry.entry)) for each in entries]


def summary(gold: GoldStandard) -> GoldSummary:
    groups, entries = gold.table["group"], gold.entries
    origins = entries["origin"].filter(entries["accepted"]).value_counts().flatten()
    return GoldSummary(
        {name: pc.sum(_in_list(entries, name), min_count=0).as_py() for name in LISTS},
        dict(Counter(dict(zip(*(each.to_pylist() for each in origins), strict=True))).most_common()),
        len(groups),
        len(groups.unique()),
        len(groups.filter(gold.table["group_settled"]).unique()),
        left_out_items(gold),
    )


def left_out_items(gold: GoldStandard) -> list[LeftOut]:
    corrected = pc.or_(*(pc.not_equal(gold.table[name], "") for name in ("corrected_lemma", "corrected_pos")))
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
