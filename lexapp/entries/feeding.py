"""Verdicts go into the lexicon. A later one replaces an earlier one, but never a lead's edit."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from lexapp.corpus.hits import Hit
from lexapp.entries.models import Action, Change, Example, Feed, LexiconEntry, Status
from lexapp.entries.records import home_of, set_status
from lexapp.lexicons.headwords import search_key
from lexapp.lexicons.lexicon import Entry
from lexapp.progress import Progress
from lexapp.projects.models import Resource, lock_project
from lexapp.transactions import change, insert_rows, let_others_write

# New entries in one transaction. One that is revised takes as long as many of those.
BATCH, _REVISION_COST = 4000, 40
_ACCEPTED, _MERGED = Status.ACCEPTED.value, Status.MERGED.value
_VERDICT = ("entry_id", "gain", '"row"', "status", "label", "origin")
_SOURCE = ("project_id", "action", "user_id", "created", "source_id")


class Verdict(NamedTuple):
    form: Entry
    status: str
    label: str
    origin: str
    row: int | None
    """Among the gold standard's settled items."""
    under: Entry | None = None
    """The entry that a merged form belongs to."""
    pins: Sequence[tuple[int, Hit]] = ()
    """Each with its run's id."""
    repeats: bool = False
    """It is no news to an entry that exists."""


class _EntryIds(dict[tuple[str, ...], int]):
    """By form. An entry keeps its form and is added under the project's lock, so only later ids are news."""

    def __init__(self, project_id: int) -> None:
        self._project_id, self._last = project_id, 0
        self._read(LexiconEntry.objects.filter(project=project_id))

    def catch_up(self) -> None:
        """Under that lock. With the project in the query, SQLite would go through all of its entries."""
        self._read(LexiconEntry.objects.filter(id__gt=self._last))

    def _read(self, entries: QuerySet[LexiconEntry]) -> None:
        rows = list(entries.values_list("id", "project", *Entry._fields))
        self.update({row[2:]: row[0] for row in rows if row[1] == self._project_id})
        self._last = max(rows, default=[self._last])[0]


def feed(source: Resource, verdicts: Sequence[Verdict], listed: Sequence[Entry], progress: Progress) -> None:
    """In short transactions, and again from where it was interrupted. `listed` are the gold standard's entries."""
    # The entries first, since merged forms point to them.
    ordered = sorted(verdicts, key=lambda each: (each.status == _MERGED, each.form.lemma, each.form))
    ids = _EntryIds(source.project_id)
    while (done := _feed_batch(source, ordered, ids)) < len(ordered):
        progress("Adding to the lexicon", done / len(ordered))
        let_others_write()
    change(Feed.objects.filter(source=source, entry_ids__isnull=True).update)(
        entry_ids=list(map(ids.get, listed))
    )


@change
def _feed_batch(source: Resource, verdicts: list[Verdict], ids: _EntryIds) -> int:
    """Returns how many are done."""
    lock_project(source.project_id)
    progress, _ = Feed.objects.get_or_create(source=source)
    ids.catch_up()
    batch = verdicts[progress.done : progress.done + BATCH]
    costs = accumulate(_REVISION_COST if each.pins or _revises(each, ids) else 1 for each in batch)
    batch = batch[: bisect_left(list(costs), BATCH) + 1]
    for _, alike in groupby(batch, lambda each: each.status == _MERGED):
        _apply(source, list(alike), ids)
    progress.done += len(batch)
    progress.save(update_fields=["done"])
    return progress.done


def _revises(verdict: Verdict, ids: _EntryIds) -> bool:
    return not verdict.repeats if verdict.form in ids else bool(verdict.under)


def _apply(source: Resource, verdicts: list[Verdict], ids: _EntryIds) -> None:
    entries = source.project.entries
    revising = [each for each in verdicts if _revises(each, ids)]
    _add(source, [each for each in verdicts if each.form not in ids and not each.under], ids)
    stored = entries.in_bulk([ids[each.form] for each in revising if each.form in ids])
    for verdict in revising:
        if verdict.form in ids:
            entry = stored[ids[verdict.form]]
        else:
            entry = entries.create(
                key=search_key(verdict.form.lemma), status=_MERGED, **verdict.form._asdict()
            )
            ids[verdict.form] = entry.id
        _revise(source, entry, verdict)
    Example.objects.bulk_create(
        (
            Example(entry_id=ids[each.form], run_id=run_id, keyword=hit.keyword, marks=hit[1:])
            for each in verdicts
            for run_id, hit in each.pins
        ),
        ignore_conflicts=True,
    )


def _add(source: Resource, verdicts: list[Verdict], ids: _EntryIds) -> None:
    project = source.project_id
    insert_rows(
        "entries_lexiconentry",
        ("project_id", *Entry._fields, '"key"', "status", "label"),
        ((project, *each.form, search_key(each.form.lemma), each.status, each.label) for each in verdicts),
    )
    ids.catch_up()
    moment = connection.ops.adapt_datetimefield_value(source.created)
    common = project, Action.VERDICT.value, source.created_by_id, moment, source.id
    insert_rows(
        "entries_change",
        _VERDICT + _SOURCE,
        (
            (
                ids[each.form],
                int(each.status == _ACCEPTED),
                each.row,
                each.status,
                each.label,
                each.origin,
                *common,
            )
            for each in verdicts
        ),
    )


def _revise(source: Resource, entry: LexiconEntry, verdict: Verdict) -> None:
    target = source.project.entries.get(**verdict.under._asdict()) if verdict.under else None
    under, status = home_of(target) if target else None, verdict.status
    # Corrected to a form that a lead has filed under this very entry, or only covered by another frame of DV+.
    if under == entry or (status == Status.MERGED and not under and entry.accepted):
        under, status = None, Status.ACCEPTED
    record = Change(
        entry=entry,
        project_id=entry.project_id,
        action=Action.VERDICT,
        user_id=source.created_by_id,
        created=source.created,
        other=under,
        source=source,
        row=verdict.row,
        status=status,
        label=verdict.label,
        origin=verdict.origin,
    )
    if not entry.edited:
        record.gain = set_status(entry, status, verdict.label, under)
    record.save()
    if entry.edited:
        agrees = (status == Status.ACCEPTED) == entry.accepted
        entry.label, entry.conflict = (verdict.label, None) if agrees else (entry.label, record)
        entry.save(update_fields=["label", "conflict"])
