"""What feeding and editing both do to an entry. Callers hold the project's lock."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from lexapp.entries.models import LexiconEntry, Status
from lexapp.lexicons.lexicon import Entry

# Within what any SQLite takes as parameters.
BATCH = 900
IN_ORDER = ("key", "lemma", "pos", "frame")


def in_batches(values: Iterable[Any]) -> Iterable[list[Any]]:
    remaining = iter(values)
    return iter(lambda: list(islice(remaining, BATCH)), [])


def ids_by_form(entries: QuerySet[LexiconEntry], forms: Iterable[Entry]) -> dict[Entry, int]:
    wanted = set(forms)
    lemmas = in_batches(sorted({form.lemma for form in wanted}))
    rows = (
        row for batch in lemmas for row in entries.filter(lemma__in=batch).values_list(*Entry._fields, "id")
    )
    return {Entry(*row[:3]): row[3] for row in rows if row[:3] in wanted}


def set_status(entry: LexiconEntry, status: str, label: str, under: LexiconEntry | None = None) -> int:
    """Returns the lexicon's gain."""
    gain = (status == Status.ACCEPTED) - entry.accepted
    entry.status, entry.label, entry.filed_under, entry.conflict = status, label, under, None
    entry.save(update_fields=["status", "label", "filed_under", "conflict"])
    if status == Status.MERGED:
        entry.variants.update(filed_under=under)
    return gain


def home_of(entry: LexiconEntry) -> LexiconEntry | None:
    """The entry that stands for this form."""
    return entry.filed_under if entry.status == Status.MERGED else entry
