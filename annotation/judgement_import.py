"""Importing judgements made elsewhere: upload, preview, confirm. No answer given in lexapp is replaced."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath

from annotation import pool
from annotation.campaigns import create_campaign
from annotation.import_people import NO_ACCOUNT, people_named, stands_in
from annotation.import_storing import seats_by_item, store_answers
from annotation.judgement_files import FileAnswer, JudgementFile, read_judgement_file
from annotation.models import Campaign, Judgement, JudgementImport
from annotation.plans import Plan
from annotation.sampling import Tabled
from annotation.table_entries import entries_of_table
from annotation.visibility import History, precedes_looks
from lexapp.errors import InputError
from lexapp.files.preview import PREVIEW_ROWS, Preview
from lexapp.files.store import checksum, new_path
from lexapp.metrics.columns import label_key
from lexapp.metrics.judgement_table import Layout
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Project, Resource, Run, User
from lexapp.projects.transactions import change


@dataclass(frozen=True)
class ImportOptions:
    layout: Layout = field(default_factory=Layout)
    labels: Mapping[str, str] = field(default_factory=dict)
    """The file's labels → ours, for those that are spelt otherwise."""
    people: Mapping[str, int] = field(default_factory=dict)
    """The file's names → a member's id or NO_ACCOUNT. Other names are looked up among the members."""


@dataclass(frozen=True)
class ImportPreview:
    preview: Preview
    labels: dict[str, str]
    """Each of the file's labels with ours, or with "" while that is unknown."""
    people: dict[str, int]
    new: int

    @property
    def ready(self) -> bool:
        return self.new > 0 and all(self.labels.values())


def upload_judgements(user: User, campaign: Campaign, name: str, chunks: Iterable[bytes]) -> JudgementImport:
    require_role(user, campaign.project, LEADS)
    upload = _received(user, name, chunks)
    upload.campaign = campaign
    change(upload.save)()
    return upload


def campaign_from_table(
    user: User, run: Run, name: str, chunks: Iterable[bytes], reference: Resource | None = None
) -> JudgementImport:
    """Starts a campaign on the table's items. Its judgements still wait for their preview to be confirmed."""
    require_role(user, run.project, LEADS)
    upload = _received(user, name, chunks)
    try:
        design = Tabled(entries_of_table(upload.path, run), reference)
        # One seat an item: the import adds one for each further person who judged it.
        upload.campaign = create_campaign(user, run, Plan(PurePath(upload.name).stem, design, judges=1))
    except BaseException:
        shutil.rmtree(upload.folder)
        raise
    change(upload.save)()
    return upload


def _received(user: User, name: str, chunks: Iterable[bytes]) -> JudgementImport:
    upload = JudgementImport(name=PurePath(name).name.lstrip(".")[-60:] or "judgements", created_by=user)
    with new_path(upload.path) as scratch, scratch.open("wb") as stream:
        stream.writelines(chunks)
    upload.checksum = checksum(upload.path)
    return upload


@change
def discard_import(user: User, upload: JudgementImport) -> None:
    require_role(user, upload.campaign.project, LEADS)
    if not JudgementImport.objects.filter(id=upload.id, stored=None).delete()[0]:
        raise InputError("These judgements are already stored, and judgements are never deleted.")


def preview_import(user: User, upload: JudgementImport, options: ImportOptions) -> ImportPreview:
    require_role(user, upload.campaign.project, LEADS)
    plan = _Plan(upload, read_judgement_file(upload.path, upload.campaign, options.layout), options)
    people = {name: NO_ACCOUNT if stands_in(person) else person.id for name, person in plan.people.items()}
    return ImportPreview(plan.preview(user), plan.labels, people, len(plan.new))


def confirm_import(user: User, upload: JudgementImport, options: ImportOptions) -> int:
    """Returns how many judgements were stored."""
    require_role(user, upload.campaign.project, LEADS)
    return _store(upload, read_judgement_file(upload.path, upload.campaign, options.layout), options)


@change
def _store(upload: JudgementImport, file: JudgementFile, options: ImportOptions) -> int:
    campaign = upload.campaign
    pool.lock(campaign)
    if not campaign.takes_answers:
        raise InputError("The campaign is closed. Open it again to add judgements.")
    plan = _Plan(upload, file, options)
    if unknown := [spelt for spelt, label in plan.labels.items() if not label]:
        raise InputError(f"Say which label “{unknown[0]}” stands for.")
    if not plan.new:
        raise InputError("The table has no judgement to add to this campaign.")
    if not JudgementImport.objects.filter(id=upload.id, stored=None).update(stored=len(plan.new)):
        raise InputError("This table has already been imported.")
    for name in {answer.annotator for answer in plan.new}:
        if plan.people[name].id is None:
            plan.people[name].save()
    store_answers(campaign, plan.new, plan.people, plan.labels, plan.seats)
    pool.recount(campaign)
    return len(plan.new)


class _Plan:
    """What an import would do to the campaign as it stands."""

    def __init__(self, upload: JudgementImport, file: JudgementFile, options: ImportOptions) -> None:
        self.campaign, self.path, self.file = upload.campaign, upload.path, file
        self.labels = _labels(
            self.campaign.project, {answer.label for answer in file.answers}, options.labels
        )
        self.people = people_named(
            self.campaign.project, {answer.annotator for answer in file.answers}, options.people
        )
        self.involvements = {each.user_id: each for each in self.campaign.involvements.all()}
        self.seats = seats_by_item(self.campaign)
        self.new: list[FileAnswer] = []
        self.counts: Counter[str] = Counter()
        histories = defaultdict(list)
        for answer in file.answers:
            histories[answer.item.id, answer.annotator].append(answer)
        for history in histories.values():
            self._take(sorted(history, key=lambda answer: not answer.counted))

    def preview(self, reader: User) -> Preview:
        read = self.file.table.preview
        left_out = {
            "judgements of unknown items": len(self.file.table.judgements)
            - len(self.file.answers)
            - self.file.outdated,
            "replaced, practice or pilot answers": self.file.outdated,
            **{
                name: read.counts.get(name, 0)
                for name in ("empty answers", "repeated judgements", "other rows")
            },
        }
        counts = {name: count for name, count in (dict(self.counts) | left_out).items() if count}
        # A lead who judges is shown nobody's label on an item before giving their own.
        involvement = self.involvements.get(reader.id)
        blind = involvement and involvement.judges and not self.campaign.discussion_opened
        rows = [
            [*each.item.entry, each.annotator, "hidden, since you judge" if blind else each.label]
            for each in self.new[:PREVIEW_ROWS]
        ]
        return replace(
            read,
            counts={"judgements to add": len(self.new), **counts},
            header=["frame", "lemma", "part of speech", "annotator", "label"],
            rows=rows,
            notes=[*read.notes, *self.file.unknown_items],
        )

    def _take(self, history: list[FileAnswer]) -> None:
        """One person's answers to one item: the independent one, if any, and then a change of mind."""
        first, last = history[0], history[-1]
        if clash := next((each for each in history[1:] if each.counted), None):
            cause = f"{clash.annotator} already judged this item on line {first.line}; remove one of the rows"
            raise InputError(cause, self.path, clash.line)
        person = self.people[first.annotator]
        stored = [
            seat.label for seat in self.seats[first.item.id] if seat.label and seat.annotator_id == person.id
        ]
        if not stored:
            independent = first.counted and self._is_independent(first, person)
            self.new += [first if independent else first._replace(counted=False), *history[1:]]
            self.counts["to add, but outside the kappa"] += len(history) - independent
        elif stands_in(person) and stored != [self.labels[last.label]]:
            self.new.append(last._replace(counted=False))
            self.counts["changes of mind, outside the kappa"] += 1
        else:
            self.counts["already answered here, and left so"] += len(history)

    def _is_independent(self, answer: FileAnswer, person: User) -> bool:
        if stands_in(person):
            return True
        if self.campaign.discussion_opened:
            return False
        judge = self.involvements.get(person.id)
        if judge is None or not (judge.saw_all or judge.saw_answered):
            return True
        full = all(seat.label for seat in self.seats[answer.item.id])
        return precedes_looks(judge, self._histories[answer.item.id], full)

    @cached_property
    def _histories(self) -> dict[int, History]:
        histories = defaultdict(list)
        judgements = Judgement.objects.filter(item__campaign=self.campaign)
        for item_id, user_id, created in judgements.values_list("item", "annotator", "created"):
            histories[item_id].append((user_id, created))
        return histories


def _labels(project: Project, spelt: set[str], given: Mapping[str, str]) -> dict[str, str]:
    ours = {label_key(name): label.id for label in project.kind.labels for name in (label.id, label.name)}
    return {each: ours.get(label_key(given.get(each) or each), "") for each in sorted(spelt)}
