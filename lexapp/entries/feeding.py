"""Verdicts go into the lexicon. A later one replaces an earlier one, but never a lead's edit."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection

from lexapp.corpus.hits import Hit
from lexapp.entries.models import Action, Change, Example, Feed, LexiconEntry, Status
from lexapp.entries.records import BATCH, home_of, ids_by_form, set_status
from lexapp.lexicons.headwords import search_key
from lexapp.lexicons.lexicon import Entry
from lexapp.progress import Progress
from lexapp.projects.models import Resource, lock_project
from lexapp.transactions import change, insert_rows, let_others_write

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


def feed(source: Resource, verdicts: Sequence[Verdict], listed: Sequence[Entry], progress: Progress) -> None:
    """In short transactions, and again from where it was interrupted. `listed` are the gold standard's entries."""
    # The entries first, since merged forms point to them.
    ordered = sorted(verdicts, key=lambda each: (each.status == Status.MERGED, each.form.lemma, each.form))
    while (done := _feed_batch(source, ordered)) < len(ordered):
        progress("Adding to the lexicon", done / len(ordered))
        let_others_write()
    ids = ids_by_form(source.project.entries.all(), listed)
    change(Feed.objects.filter(source=source, entry_ids__isnull=True).update)(
        entry_ids=[ids.get(form) for form in listed]
    )


@change
def _feed_batch(source: Resource, verdicts: list[Verdict]) -> int:
    """Returns how many are done."""
    lock_project(source.project_id)
    progress, _ = Feed.objects.get_or_create(source=source)
    batch = verdicts[progress.done : progress.done + BATCH]
    for merged in (False, True):
        _apply(source, [each for each in batch if (each.status == Status.MERGED) == merged])
    progress.done += len(batch)
    progress.save(update_fields=["done"])
    return progress.done


def _apply(source: Resource, verdicts: list[Verdict]) -> None:
    entries = source.project.entries.all()
    known = ids_by_form(entries, (each.form for each in verdicts))
    plain = [each for each in verdicts if each.form not in known and not each.under]
    _add(source, plain)
    stored = entries.in_bulk(
        [known[each.form] for each in verdicts if each.form in known and not each.repeats]
    )
    for verdict in verdicts:
        if verdict.form in known and not verdict.repeats:
            _revise(source, stored[known[verdict.form]], verdict)
        elif verdict.form not in known and verdict.under:
            new = {"key": search_key(verdict.form.lemma), "status": Status.MERGED, **verdict.form._asdict()}
            _revise(source, source.project.entries.create(**new), verdict)
    pinned = [each for each in verdicts if each.pins]
    ids = ids_by_form(entries, (each.form for each in pinned))
    Example.objects.bulk_create(
        (
            Example(entry_id=ids[each.form], run_id=run_id, keyword=hit.keyword, marks=hit[1:])
            for each in pinned
            for run_id, hit in each.pins
        ),
        ignore_conflicts=True,
    )


def _add(source: Resource, verdicts: list[Verdict]) -> None:
    project = source.project_id
    insert_rows(
        "entries_lexiconentry",
        ("project_id", *Entry._fields, '"key"', "status", "label"),
        ((project, *each.form, search_key(each.form.lemma), each.status, each.label) for each in verdicts),
    )
    ids = ids_by_form(source.project.entries.all(), (each.form for each in verdicts))
    moment = connection.ops.adapt_datetimefield_value(source.created)
    insert_rows(
        "entries_change",
        _VERDICT + _SOURCE,
        (
            (
                *(
                    ids[each.form],
                    int(each.status == Status.ACCEPTED),
                    each.row,
                    each.status,
                    each.label,
                    each.origin,
                ),
                *(project, Action.VERDICT.value, source.created_by_id, moment, source.id),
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
