"""A lead's word on patterns and roles. It adds to the history, and no run overwrites it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Q

from lexapp.accounts.models import User
from lexapp.corpus.hits import Hit
from lexapp.entries.articles import Illustrated, illustrated
from lexapp.entries.attesting import hit_in, project_elements, quotation
from lexapp.entries.editing import Overtaken, open_own, record
from lexapp.entries.models import Action, Correction, LexiconEntry, PatternVerdict
from lexapp.entries.roles.valence import line_key
from lexapp.errors import InputError
from lexapp.lexicons.articles import Quotation
from lexapp.lexicons.notation import REFLEXIVE
from lexapp.lexicons.patterns import (
    CONFIRMED,
    REJECTED,
    RoleSpan,
    labels_in_words,
    pattern_in_words,
    typed_slot,
)
from lexapp.projects.models import Run
from lexapp.transactions import change

MOST_LABELS = 20
VERDICTS = {
    CONFIRMED: Action.PATTERN_CONFIRMED,
    REJECTED: Action.PATTERN_REJECTED,
    "open": Action.PATTERN_REOPENED,
}


class OpenLine(NamedTuple):
    quotation: Quotation
    """With its roles, even those of a rejected pattern."""
    hit: Hit
    key: str


def sense_of(entry: LexiconEntry) -> Illustrated:
    if not entry.project.kind.has_senses:
        raise InputError("Only the senses of a frame lexicon have roles.")
    return illustrated(entry.project, entry.project.entries.filter(id=entry.id))[0]


def line_of(entry: LexiconEntry, run: Run, keyword: int) -> OpenLine:
    """Any use of the word will do, so that a lead can give roles where no parser does."""
    sense = sense_of(entry)
    known = [*sense.lines, *((line.run, line.read()[0]) for line in sense.roles.lines.values())]
    hit = next((hit for own, hit in known if own == run and hit.keyword == keyword), None)
    if hit is None and run.project_id == entry.project_id and run.corpus:
        hit = hit_in(run, [entry.form, *(each.form for each in entry.variants.all())], keyword)
    if hit is None:
        raise InputError(f"That line is no use of “{entry.lemma}” in this project’s corpus.")
    bare = quotation(run, hit, automatic=False)
    if line := sense.roles.lines.get(key := line_key(bare.text, bare.spans)):
        bare = bare._replace(labels=line.read()[1], corrected=line.corrected)
    return OpenLine(bare, hit, key)


@change
def judge_pattern(user: User, entry: LexiconEntry, pattern: str, verdict: str, comment: str = "") -> None:
    """`verdict` is one of `VERDICTS`."""
    open_own(user, entry)
    roles = sense_of(entry).roles
    if pattern not in (each.name for each in roles.patterns):
        raise Overtaken("The entry has no such pattern, or has it no longer.")
    wanted = {CONFIRMED: True, REJECTED: False}.get(verdict)
    if roles.verdicts.get(pattern) == wanted:
        return
    PatternVerdict.objects.filter(_of(entry), pattern=pattern).delete()
    if wanted is not None:
        entry.pattern_verdicts.create(frame=entry.frame, pattern=pattern, confirmed=wanted)
    record(user, entry, VERDICTS[verdict], comment, texts={"pattern": ["", pattern_in_words(pattern)]})


@change
def correct_roles(
    user: User,
    entry: LexiconEntry,
    run: Run,
    keyword: int,
    revision: int,
    labels: Sequence[RoleSpan] | None,
    comment: str = "",
) -> None:
    """`revision` is the entry's, as it was read. With None for `labels`, the automatic ones hold again."""
    open_own(user, entry)
    before, hit, key = line_of(entry, run, keyword)
    wanted = None if labels is None else _checked(labels, before.text, entry)
    if (wanted is None and not before.corrected) or (before.corrected and wanted == before.labels):
        return
    earlier = Correction.objects.filter(_of(entry), line=key)
    if earlier.filter(change__gt=revision).exists():
        now = labels_in_words(before.text, before.labels) or "none"
        raise Overtaken(f"Someone has changed these roles meanwhile, to: {now}. Yours were not saved.")
    texts = {
        "sentence": ["", before.text],
        "roles": [labels_in_words(before.text, each) for each in (before.labels, wanted or [])],
    }
    step = record(
        user, entry, Action.ROLES_RESET if wanted is None else Action.ROLES_CORRECTED, comment, texts=texts
    )
    if wanted is None:
        earlier.update(labels=None, change=step)
    else:
        stored = {"run": run, "hit": hit, "labels": wanted, "change": step}
        entry.corrections.update_or_create(frame=entry.frame, line=key, defaults=stored)


def _of(entry: LexiconEntry) -> Q:
    return Q(entry=entry, frame=entry.frame) | Q(entry__filed_under=entry, frame=entry.frame)


def _checked(labels: Sequence[RoleSpan], sentence: str, entry: LexiconEntry) -> list[RoleSpan]:
    if len(labels) > MOST_LABELS:
        raise InputError(f"A sentence can have {MOST_LABELS} spans at most.")
    roles, checked = project_elements(entry.project).get(entry.frame, {}), []
    for role, start, end, slot in labels:
        if role and role not in roles:
            raise InputError(
                f"{entry.frame} has no element “{role[:60]}”. It has {', '.join(roles) or 'none'}."
            )
        if not (0 <= start < end <= len(sentence) and sentence[start:end].strip()):
            raise InputError(
                f"The span {start}–{end} holds no word of this sentence of {len(sentence):,} characters."
            )
        if role or typed_slot(slot) == REFLEXIVE:
            checked.append(RoleSpan(role, start, end, str(typed_slot(slot))))
    checked.sort(key=lambda each: each.start)
    for one, other in pairwise(checked):
        if other.start < one.end:
            raise InputError(
                f"“{sentence[other.start : min(one.end, other.end)]}” is in two spans. Give it to one."
            )
    return checked
