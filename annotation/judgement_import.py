"""Importing judgements made elsewhere: upload, preview, confirm. No answer given in lexapp is replaced."""

import hashlib
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from annotation import pool
from annotation.judgement_files import FileAnswer, JudgementFile, read_judgement_file
from annotation.models import Campaign, Involvement, Judgement, JudgementImport, Round, Seat
from annotation.queue import seat_on
from annotation.visibility import is_independent
from lexapp.errors import InputError
from lexapp.files.preview import PREVIEW_ROWS, Preview
from lexapp.files.store import checksum, new_path
from lexapp.metrics.columns import label_key
from lexapp.metrics.judgement_table import Layout
from lexapp.projects.access import JUDGES, LEADS, require_role
from lexapp.projects.models import Project, User
from lexapp.projects.transactions import change

NO_ACCOUNT = 0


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
    name = PurePath(name).name.lstrip(".")[-60:] or "judgements"
    upload = JudgementImport(campaign=campaign, name=name, created_by=user)
    with new_path(upload.path) as scratch, scratch.open("wb") as stream:
        stream.writelines(chunks)
    upload.checksum = checksum(upload.path)
    change(upload.save)()
    return upload


@change
def discard_import(user: User, upload: JudgementImport) -> None:
    require_role(user, upload.campaign.project, LEADS)
    if not JudgementImport.objects.filter(id=upload.id, stored=None).delete()[0]:
        raise InputError("These judgements are already stored, and judgements are never deleted.")


def preview_import(user: User, upload: JudgementImport, options: ImportOptions) -> ImportPreview:
    require_role(user, upload.campaign.project, LEADS)
    plan = _Plan(upload, read_judgement_file(upload.path, upload.campaign, options.layout), options)
    people = {name: NO_ACCOUNT if _stands_in(person) else person.id for name, person in plan.people.items()}
    return ImportPreview(plan.preview(user), plan.labels, people, len(plan.new))


def confirm_import(user: User, upload: JudgementImport, options: ImportOptions) -> int:
    """Returns how many judgements were stored."""
    require_role(user, upload.campaign.project, LEADS)
    return _store(upload, read_judgement_file(upload.path, upload.campaign, options.layout), options)


def judging_members(project: Project) -> list[User]:
    """Removed ones too: their earlier work is still theirs."""
    return list(
        User.objects.filter(memberships__project=project, memberships__role__in=JUDGES).order_by("id")
    )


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
    judgements = Judgement.objects.bulk_create(
        Judgement(
            item=answer.item,
            annotator=plan.people[answer.annotator],
            label=plan.labels[answer.label],
            independent=answer.counted,
            key=uuid.uuid4(),
            **answer.details,
        )
        for answer in plan.new
    )
    _fill_seats(plan.seats, judgements)
    pool.recount(campaign)
    return len(judgements)


def _fill_seats(seats: Mapping[int, list[Seat]], judgements: list[Judgement]) -> None:
    """Each takes its annotator's seat, else a free one, else a new one: no colleague's claim is taken away."""
    filled = {}
    for judgement in judgements:
        item, others = judgement.item, seats[judgement.item_id]
        fitting = [
            seat for owner in (judgement.annotator_id, None) for seat in others if seat.annotator_id == owner
        ]
        if not fitting:
            number = max((seat.number for seat in others), default=-1) + 1
            others.append(seat_on(item, number))
        seat = filled[item.id, judgement.annotator_id] = fitting[0] if fitting else others[-1]
        seat.id, seat.due = None, False
        seat.annotator_id, seat.latest_id, seat.label = judgement.annotator_id, judgement.id, judgement.label
        if judgement.independent:
            seat.independent_id, seat.independent_label = judgement.id, judgement.label
    Seat.objects.bulk_create(
        filled.values(),
        update_conflicts=True,
        unique_fields=["item", "number"],
        update_fields=["annotator", "due", "latest", "label", "independent", "independent_label"],
    )


class _Plan:
    """What an import would do to the campaign as it stands."""

    def __init__(self, upload: JudgementImport, file: JudgementFile, options: ImportOptions) -> None:
        self.campaign, self.path, self.file = upload.campaign, upload.path, file
        self.labels = _labels(
            self.campaign.project, {answer.label for answer in file.answers}, options.labels
        )
        self.people = _people(
            self.campaign.project, {answer.annotator for answer in file.answers}, options.people
        )
        self.involvements = {each.user_id: each for each in self.campaign.involvements.all()}
        self.seats: dict[int, list[Seat]] = defaultdict(list)
        for seat in self.campaign.seats.filter(round=Round.MAIN):
            self.seats[seat.item_id].append(seat)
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
            self.new += [first._replace(counted=independent), *history[1:]]
            self.counts["to add, but outside the kappa"] += len(history) - independent
        elif _stands_in(person) and stored != [self.labels[last.label]]:
            self.new.append(last._replace(counted=False))
            self.counts["changes of mind, outside the kappa"] += 1
        else:
            self.counts["already answered here, and left so"] += len(history)

    def _is_independent(self, answer: FileAnswer, person: User) -> bool:
        if _stands_in(person):
            return True
        involvement = self.involvements.get(person.id) or Involvement(user=person)
        return is_independent(self.campaign, answer.item, involvement)


def _labels(project: Project, spelt: set[str], given: Mapping[str, str]) -> dict[str, str]:
    ours = {label_key(name): label.id for label in project.kind.labels for name in (label.id, label.name)}
    return {each: ours.get(label_key(given.get(each) or each), "") for each in sorted(spelt)}


def _people(project: Project, names: set[str], given: Mapping[str, int]) -> dict[str, User]:
    members = judging_members(project)
    people: dict[str, User] = {}
    for name in sorted(names):
        if name in given:
            fitting = [member for member in members if member.id == given[name]]
            if given[name] != NO_ACCOUNT and not fitting:
                raise InputError(f"The person chosen for “{name}” is no lead or annotator of this project.")
        else:
            fitting = [member for member in members if label_key(name) in _spellings(member)]
        person = fitting[0] if len(fitting) == 1 else _stand_in(project, name)
        if person.id and person in people.values():
            raise InputError(f"Two of the table's names stand for {person}. Give each person one name.")
        people[name] = person
    return people


def _spellings(member: User) -> set[str]:
    return set(map(label_key, [member.username, str(member), f"{member} ({member.username})"]))


def _stand_in(project: Project, name: str) -> User:
    """Holds the judgements of someone without an account. No account can have a colon in its user name."""
    username = f"imported:{project.id}:{hashlib.sha256(label_key(name).encode()).hexdigest()[:12]}"
    person = User.objects.filter(username=username).first()
    if person is None:
        person = User(username=username, name=name[:150], is_active=False)
        person.set_unusable_password()
    return person


def _stands_in(person: User) -> bool:
    return person.username.startswith("imported:")
