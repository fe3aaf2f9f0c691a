"""A lead's edits. Each adds to the history, and none overwrites what its author has not seen."""

from typing import Any

from lexapp.accounts.models import User
from lexapp.entries.attesting import hit_in, project_framenet, quotation
from lexapp.entries.models import Action, Change, Example, LexiconEntry, Status
from lexapp.entries.records import home_of, set_status
from lexapp.errors import InputError
from lexapp.lexicons.berkeley_writer import MOST_EXAMPLES
from lexapp.lexicons.headwords import search_key
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.typed import clean_comment
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Project, Run, lock_project
from lexapp.transactions import change

TEXTS = {"definition": "definition", "note": "usage note"}
FIELDS = {"frame": "frame", "lemma": "lemma", "pos": "part of speech", **TEXTS}


class Overtaken(InputError):
    """Someone else has changed the entry since it was read."""


@change
def add_entry(
    user: User, project: Project, form: Entry, definition: str = "", note: str = "", comment: str = ""
) -> LexiconEntry:
    require_role(user, project, LEADS)
    lock_project(project.id)
    form = project.kind.clean_entry(form, project_framenet(project))
    texts = _cleaned({"definition": definition, "note": note})
    if twin := _twin(project, form):
        raise InputError(f"The lexicon already knows {twin}, as entry {twin.id}. Edit or restore that.")
    entry = project.entries.create(
        **form._asdict(),
        **texts,
        key=search_key(form.lemma),
        status=Status.ACCEPTED,
        label=_accepting(project),
    )
    record(
        user,
        entry,
        Action.ADDED,
        comment,
        gain=1,
        texts={name: ["", text] for name, text in texts.items() if text},
    )
    return entry


@change
def edit_entry(user: User, entry: LexiconEntry, revision: int, comment: str = "", **given: str) -> None:
    """`given` are `FIELDS`. Only those that differ from what `revision` had count as changed."""
    open_own(user, entry)
    now = {name: getattr(entry, name) for name in FIELDS}
    seen = _as_of(entry, revision)
    wanted = {
        name: value for name, value in own_changes(entry, revision, given).items() if value != now[name]
    }
    for name in wanted:
        if seen[name] != now[name]:
            raise Overtaken(
                f"Someone has changed the {FIELDS[name]} meanwhile, to “{now[name]}”. Yours was not saved."
            )
    old = entry.form
    if wanted.keys() & Entry._fields:
        typed = Entry(*((now | wanted)[name] for name in Entry._fields))
        wanted |= entry.project.kind.clean_entry(typed, project_framenet(entry.project))._asdict()
    texts = {name: [now[name], value] for name, value in wanted.items() if value != now[name]}
    if not texts:
        return
    for name, value in wanted.items():
        setattr(entry, name, value)
    if entry.form != old:
        _move(user, entry, old)
    entry.save()
    record(user, entry, Action.EDITED, comment, texts=texts)


@change
def merge_entries(user: User, entry: LexiconEntry, into: LexiconEntry, comment: str = "") -> None:
    """`into` gains its texts and examples. Restoring `entry` brings it back as it was."""
    open_own(user, entry)
    into.refresh_from_db()
    if into.project_id != entry.project_id or into == entry or not into.accepted:
        raise InputError("Merge it into another entry that is in this lexicon.")
    label = entry.label if entry.accepted and entry.frame == into.frame else ""
    record(
        user, entry, Action.MERGED, comment, gain=set_status(entry, Status.MERGED, label, into), other=into
    )
    texts = {}
    for name in TEXTS:
        if (added := getattr(entry, name)) not in (kept := getattr(into, name)):
            texts[name] = [kept, clean_comment(f"{kept}\n{added}", TEXTS[name])]
            setattr(into, name, texts[name][1])
    into.save(update_fields=TEXTS)
    room = max(MOST_EXAMPLES - into.examples.filter(dropped=False).count(), 0)
    moved = entry.examples.filter(dropped=False).values("run_id", "keyword", "marks")[:room]
    Example.objects.bulk_create((Example(entry=into, **each) for each in moved), ignore_conflicts=True)
    record(user, into, Action.ABSORBED, comment, other=entry, texts=texts)


@change
def retire_entry(user: User, entry: LexiconEntry, comment: str = "") -> None:
    _open(user, entry)
    if not entry.accepted:
        raise InputError("That entry is not in the lexicon.")
    record(user, entry, Action.RETIRED, comment, gain=set_status(entry, Status.RETIRED, ""))


@change
def restore_entry(user: User, entry: LexiconEntry, comment: str = "") -> None:
    """One that was retired, merged or rejected."""
    _open(user, entry)
    if entry.accepted:
        raise InputError("That entry is in the lexicon already.")
    record(
        user,
        entry,
        Action.RESTORED,
        comment,
        gain=set_status(entry, Status.ACCEPTED, _accepting(entry.project)),
    )


@change
def settle_conflict(
    user: User, entry: LexiconEntry, conflict: int, take_verdict: bool, comment: str = ""
) -> None:
    """`conflict` is the id of the verdict that the lead has before them."""
    _open(user, entry)
    verdict = entry.conflict
    if verdict is None or verdict.id != conflict:
        raise Overtaken("That conflict has been settled, or a later verdict has replaced it.")
    if not take_verdict:
        set_status(entry, entry.status, entry.label, entry.filed_under)
        record(user, entry, Action.KEPT, comment)
        return
    under = home_of(verdict.other) if verdict.other else None
    if under == entry:
        raise InputError(f"{verdict.other} has since been merged into this entry. Restore it first.")
    record(user, entry, Action.YIELDED, comment, gain=set_status(entry, verdict.status, verdict.label, under))


@change
def set_example(user: User, entry: LexiconEntry, run: Run, keyword: int, chosen: bool) -> None:
    open_own(user, entry)
    example = entry.examples.filter(run=run, keyword=keyword).first()
    if chosen == (example is not None and not example.dropped):
        return
    if chosen and entry.examples.filter(dropped=False).count() >= MOST_EXAMPLES:
        raise InputError(f"An entry can have {MOST_EXAMPLES} examples at most.")
    if example is None:
        forms = [entry.form, *(each.form for each in entry.variants.all())]
        if run.project_id != entry.project_id or not (hit := hit_in(run, forms, keyword)):
            raise InputError(f"That line is no use of “{entry.lemma}” in this project’s corpus.")
        example = Example(entry=entry, run=run, keyword=keyword, marks=hit[1:])
    example.dropped = not chosen
    example.save()
    text = quotation(run, example.hit, automatic=False).text
    action, texts = (Action.EXAMPLE_CHOSEN, ["", text]) if chosen else (Action.EXAMPLE_DROPPED, [text, ""])
    record(user, entry, action, "", texts={"example": texts})


def own_changes(entry: LexiconEntry, revision: int, given: dict[str, str]) -> dict[str, str]:
    seen = _as_of(entry, revision)
    return {name: value for name, value in _cleaned(given).items() if value != seen[name]}


def _open(user: User, entry: LexiconEntry) -> None:
    require_role(user, entry.project, LEADS)
    lock_project(entry.project_id)
    entry.refresh_from_db()


def open_own(user: User, entry: LexiconEntry) -> None:
    """Locks it for an edit, unless it has been merged away."""
    _open(user, entry)
    if entry.status == Status.MERGED:
        raise Overtaken(
            f"{entry} has been filed under {entry.filed_under or 'another entry'}. Edit that one."
        )


def record(user: User, entry: LexiconEntry, action: Action, comment: str, **details: Any) -> Change:
    step = entry.changes.create(
        project_id=entry.project_id, user=user, action=action, comment=clean_comment(comment), **details
    )
    entry.edited = True
    entry.save(update_fields=["edited"])
    return step


def _cleaned(given: dict[str, str]) -> dict[str, str]:
    return {name: clean_comment(value, FIELDS[name]) for name, value in given.items()}


def _as_of(entry: LexiconEntry, revision: int) -> dict[str, str]:
    values = {name: getattr(entry, name) for name in FIELDS}
    for texts in entry.changes.filter(id__gt=revision).order_by("-id").values_list("texts", flat=True):
        values |= {name: before for name, (before, _) in (texts or {}).items() if name in FIELDS}
    return values


def _accepting(project: Project) -> str:
    return project.kind.accepting.id


def _twin(project: Project, form: Entry) -> LexiconEntry | None:
    return project.entries.filter(**form._asdict()).first()


def _move(user: User, entry: LexiconEntry, old: Entry) -> None:
    """The entry keeps its id. Its old form stays settled, in a row of its own."""
    stub = _twin(entry.project, entry.form)
    if stub and stub.filed_under_id != entry.id:
        raise InputError(
            f"The lexicon already knows {stub}, as entry {stub.id}. Merge the two, or restore that one."
        )
    if stub:
        # The two swap forms, and neither may hold the other's meanwhile.
        LexiconEntry.objects.filter(id=stub.id).update(frame="")
    entry.key = search_key(entry.lemma)
    entry.save()
    stub = stub or LexiconEntry(project=entry.project, status=Status.MERGED, filed_under=entry)
    stub.frame, stub.lemma, stub.pos, stub.key = *old, search_key(old.lemma)
    stub.label, stub.conflict = entry.label if old.frame == entry.frame else "", None
    stub.save()
    record(user, stub, Action.MERGED, "", other=entry)
    # What was said of the old form does not speak for the new one.
    entry.label = _accepting(entry.project) if entry.accepted else ""
