"""What an import would do to its campaign as that stands."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from annotation.exposure import Exposure
from annotation.imports.answers import FileAnswer, JudgementFile
from annotation.imports.people import NO_ACCOUNT, is_heading, people_named, stands_in
from annotation.imports.storing import SeatRow, seats_by_item
from annotation.models import Judgement, JudgementImport, Round
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.files.preview import PREVIEW_ROWS, Preview
from lexapp.judgements.columns import label_key
from lexapp.judgements.table import Layout

NO_ANSWER = "no_answer"
_SKIPPED_IN_READING = ("empty answers", "comments without a label", "repeated judgements", "other rows")


@dataclass(frozen=True)
class ImportOptions:
    layout: Layout = field(default_factory=Layout)
    labels: Mapping[str, str] = field(default_factory=dict)
    """The file's labels → ours, for those that are spelt otherwise, or NO_ANSWER."""
    people: Mapping[str, int] = field(default_factory=dict)
    """The file's names → a member's id or NO_ACCOUNT. Other names are looked up among the members."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The file's names → the person's own, where a heading is none or another's."""

    @property
    def is_label(self) -> dict[str, bool]:
        return {spelt: ours != NO_ANSWER for spelt, ours in self.labels.items() if ours}


@dataclass(frozen=True)
class ImportPreview:
    preview: Preview
    annotator_columns: list[str]
    labels: dict[str, str]
    """Each of the file's labels with ours, or with "" while that is unknown."""
    people: dict[str, int]
    unnamed: list[str]
    """The columns of which it is not yet known whose labels they hold."""
    changes: dict[str, int]
    """For each name, how many of that person's earlier labels would be replaced."""
    new: int

    @property
    def ready(self) -> bool:
        return self.new > 0 and all(self.labels.values()) and not self.unnamed


class ImportPlan:
    def __init__(self, upload: JudgementImport, file: JudgementFile, options: ImportOptions) -> None:
        self.campaign, self.path, self.file, self.options = upload.campaign, upload.path, file, options
        self.labels = self._labels()
        names = {answer.annotator for answer in file.answers}
        self.people = people_named(self.campaign.project, names, options.people, options.names)
        self.seats = seats_by_item(self.campaign.seats.filter(round=Round.MAIN))
        self.unnamed = [name for name in self.people if self._is_unnamed(name)]
        # Until the lead has said who they are, they are nobody whose labels could be replaced.
        self.people |= {name: User(username="imported:", name=name) for name in self.unnamed}
        self._exposures = {
            person.id: Exposure(person.id, self.campaign)
            for person in self.people.values()
            if not stands_in(person)
        }
        self.new: list[FileAnswer] = []
        self.builds_on: set[int] = set()
        self._counts: Counter[str] = Counter()
        self._changes: Counter[str] = Counter()
        histories = defaultdict(list)
        for answer in file.answers:
            histories[answer.item.id, answer.annotator].append(answer)
        for history in histories.values():
            self._take(sorted(history, key=lambda answer: not answer.counted))

    def preview(self, reader: User) -> ImportPreview:
        table = self.file.table
        left_out = {
            "judgements of unknown items": len(table.judgements)
            - len(self.file.answers)
            - self.file.outdated,
            "replaced, practice or pilot answers": self.file.outdated,
            **{name: table.preview.counts.get(name, 0) for name in _SKIPPED_IN_READING},
        }
        counts = {name: count for name, count in (dict(self._counts) | left_out).items() if count}
        if comments := sum(bool(answer.details.comment) for answer in self.new):
            counts = {"with a comment": comments, **counts}
        preview = replace(
            table.preview,
            counts={"judgements to add": len(self.new), **counts},
            header=["frame", "lemma", "part of speech", "annotator", "label", "comment"],
            rows=self._first_rows(reader),
            notes=[*table.preview.notes, *self.file.unknown_items],
        )
        people = {name: NO_ACCOUNT if stands_in(each) else each.id for name, each in self.people.items()}
        return ImportPreview(
            preview,
            table.annotator_columns,
            self.labels,
            people,
            self.unnamed,
            dict(self._changes),
            len(self.new),
        )

    def _first_rows(self, reader: User) -> list[list[str]]:
        # A lead who judges is shown nobody's label on an item before giving their own.
        is_judge = self.campaign.involvements.filter(user=reader, is_judge=True).exists()
        blind = is_judge and not self.campaign.discussion_opened
        return [
            [
                *each.item.entry,
                "?" if each.annotator in self.unnamed else str(self.people[each.annotator]),
                *(["hidden, since you judge", ""] if blind else [each.label, each.details.comment]),
            ]
            for each in self.new[:PREVIEW_ROWS]
        ]

    def _labels(self) -> dict[str, str]:
        labels = self.campaign.project.kind.labels + self.campaign.project.kind.unlinked_labels
        ours = {label_key(name): label.id for label in labels for name in (label.id, label.name)}
        given = {label_key(spelt): label for spelt, label in self.options.labels.items()}
        found = {
            spelt: ours.get(label_key(given.get(label_key(spelt)) or spelt), "")
            for spelt in {answer.label for answer in self.file.answers}
        }
        return dict(sorted((found | dict.fromkeys(self.file.table.no_answer, NO_ANSWER)).items()))

    def _is_unnamed(self, name: str) -> bool:
        """Everybody's sheet may have the same heading. One that comes again on the same items may be such."""
        person, roles = self.people[name], self.file.table.roles
        if roles.annotator or not stands_in(person) or self.options.names.get(name, "").strip():
            return False
        if is_heading(name, self.campaign.project):
            return True
        alone = len(roles.labels) == 1 and name not in self.options.people
        return alone and any(self._answered(answer, person) for answer in self.file.answers)

    def _answered(self, answer: FileAnswer, person: User) -> SeatRow | None:
        seats = self.seats[answer.item.id]
        return next((seat for seat in seats if seat.label and seat.annotator_id == person.id), None)

    def _take(self, history: list[FileAnswer]) -> None:
        """One person's answers to one item: the independent one, if any, and then a change of mind."""
        first, last = history[0], history[-1]
        if clash := next((each for each in history[1:] if each.counted), None):
            cause = f"{clash.annotator} already judged this item on line {first.line}; remove one of the rows"
            raise InputError(cause, self.path, clash.line)
        person = self.people[first.annotator]
        seat = self._answered(first, person)
        if seat is None:
            history = [self._as_exposed(each, person) for each in history]
            self.new += history
            self._counts["to add, but outside the kappa"] += len(history) - history[0].counted
            return
        if seat.source_id:
            self.builds_on.add(seat.source_id)
        if stands_in(person) and seat.label != self.labels[last.label]:
            self.new.append(last._replace(counted=False))
            self._counts["changes of mind, outside the kappa"] += 1
            self._changes[last.annotator] += 1
        else:
            self._counts["already answered here, and left so"] += len(history)
            self._counts["comments on those, not added"] += sum(
                bool(each.details.comment) for each in history
            )

    def _as_exposed(self, answer: FileAnswer, person: User) -> FileAnswer:
        seen_in = "" if stands_in(person) else self._exposures[person.id].seen_in(answer.item)
        given = (*answer.item.entry, person.id, self.labels[answer.label])
        if not seen_in or (answer.counted and given in self._once_independent):
            return answer
        return answer._replace(counted=False, seen_in=seen_in)

    @cached_property
    def _once_independent(self) -> set[tuple[str, str, str, int, str]]:
        """Labels on record as given before any look, which come back from a withdrawn table or from an export."""
        known = Judgement.history.filter(item__campaign__project=self.campaign.project, independent=True)
        if not self.file.table.roles.counted:
            known = known.filter(item__campaign=self.campaign, source__withdrawn__isnull=False)
        return set(known.values_list("item__frame", "item__lemma", "item__pos", "annotator", "label"))
