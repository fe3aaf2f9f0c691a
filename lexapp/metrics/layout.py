"""Which column of a judgement table holds what: by the user's word, else by name, else by content."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.metrics.columns import Column, Role, Sheet, label_key, listing

_ASK = (
    "name the annotators' columns (--annotators) or, with a row per judgement, "
    "the columns of annotator and label (--annotator, --label)"
)
_KEYS = (Role.ITEM, Role.ROW_NUMBER)


@dataclass(frozen=True)
class Layout:
    """What the user says of a table. The rest is worked out."""

    item: Sequence[str] = ()
    annotators: Sequence[str] = ()
    """With a column per annotator."""
    annotator: str | None = None
    """With a row per judgement, as is `label`."""
    label: str | None = None
    group: str | None = None
    ignore: Sequence[str] = ()
    no_answer: Sequence[str] | None = None
    """Besides the empty cell. Naming any, even "", makes every other value a label."""


@dataclass(frozen=True)
class Roles:
    item: list[Column]
    """None at all if each row is an item."""
    labels: list[Column]
    annotator: Column | None
    """Absent if each column of labels is named after its annotator."""
    group: Column | None
    counted: Column | None
    comment: Column | None

    @property
    def used(self) -> set[Column | None]:
        return {*self.item, *self.labels, self.annotator, self.group, self.counted, self.comment}


def assign_roles(sheet: Sheet, layout: Layout) -> Roles:
    if layout.annotators and (layout.annotator or layout.label):
        raise sheet.error("can have a column per annotator (--annotators) or a row per judgement, not both")
    if not (layout.annotators or layout.label) and _lacks_header(sheet):
        raise sheet.error("seems to start without a header; add a row that names the columns")
    return _Solver(sheet, layout).roles()


class _Solver:
    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet = sheet
        self.item, self.annotators, ignored = (
            [*dict.fromkeys(map(sheet.named, names))]
            for names in (layout.item, layout.annotators, layout.ignore)
        )
        self.annotator, self.label, self.group = (
            sheet.named(name) if name else None for name in (layout.annotator, layout.label, layout.group)
        )
        named = Counter([*self.item, *self.annotators, *ignored, *filter(None, [self.annotator, self.label])])
        if twice := [column for column, uses in named.items() if uses > 1]:
            raise sheet.error(f"cannot use {listing(twice)} in two ways at once")
        self.free = [
            column
            for column in sheet.columns
            if column not in named and (column.values or column.role in (Role.ANNOTATOR, Role.LABEL))
        ]
        self.open = [
            column
            for column in self.free
            if column.role in (None, Role.WORDING, Role.ANNOTATOR, Role.LABEL) and column is not self.group
        ]
        self.key = self.item or [column for column in self.free if column.role in _KEYS]
        self.counted = self._only(Role.COUNTED)

    def roles(self) -> Roles:
        long = None if self.annotators else self._annotator_and_label()
        if long:
            annotator, label = long
            labels, item = [label], self.item or self._long_key(annotator, label)
        else:
            annotator, labels = None, self.annotators or self._annotator_columns()
            item = self.item or self._wide_key(labels)
            self._check_annotator_columns(labels, item)
        group = self.group or self._only(Role.GROUP) or _natural_group(item)
        return Roles(item, labels, annotator, group, self.counted, self._only(Role.COMMENT) if long else None)

    def _only(self, role: Role) -> Column | None:
        matches = [column for column in self.free if column.role is role]
        return matches[0] if len(matches) == 1 else None

    def _repeats(self, columns: list[Column]) -> int:
        """How many rows say again, in these columns, what an earlier one said."""
        rows = len(self.sheet.lines)
        return rows - len(set(zip(*(column.cells for column in columns), strict=True))) if columns else rows

    def _annotator_and_label(self) -> tuple[Column, Column] | None:
        annotator, label = self.annotator or self._only(Role.ANNOTATOR), self.label or self._only(Role.LABEL)
        if (
            annotator
            and label
            and (self.annotator or self.label or not self._both_hold_labels(annotator, label))
        ):
            return annotator, label
        rest = [column for column in self.open if column not in (annotator, label)]
        key = self.key or sorted(rest, key=lambda column: len(column.values))[-1:]
        rest = [column for column in rest if column not in key and column.role is not Role.WORDING]
        # An item comes again on several rows, but never with the same annotator.
        fitting = [
            (person, answer)
            for person in ([annotator] if annotator else rest)
            for answer in ([label] if label else rest)
            if person is not answer
            and set(rest) <= {person, answer}
            and not self._both_hold_labels(person, answer)
            and (annotator or (self._repeats(key) and not self._repeats([*key, person])))
        ]
        if len(fitting) == 1 and key:
            return fitting[0]
        if self.annotator or self.label or fitting:
            raise self._unclear()
        return None

    def _both_hold_labels(self, one: Column, other: Column) -> bool:
        """Annotators and labels may both be numbers, so numbers tell only where no item comes twice."""
        shared = one.values.keys() & other.values.keys()
        if all(value.isdigit() for value in shared):
            return bool(shared) and one.role is not Role.ANNOTATOR and not self._repeats(self.key)
        return 2 * sum(one.values[value] for value in shared) > one.values.total()

    def _unclear(self) -> InputError:
        return self.sheet.error(
            f"does not show which of {listing(self.sheet.columns)} hold the labels; {_ASK}"
        )

    def _long_key(self, annotator: Column, label: Column) -> list[Column]:
        key = [column for column in self.key if not (column.role is Role.ROW_NUMBER and column.is_unique)]
        if key and self.counted:
            return key  # Such a table keeps superseded answers, so repeats say nothing of its key.
        # A column that differs on every row, such as a time, would part the judgements of one item.
        spare = [column for column in self.open if column not in (annotator, label) and not column.is_unique]
        apart = [annotator, *(column for column in self.free if fold(column.name) == "round")]
        for column in spare:
            # A few repeats are slips, to be reported, and no sign of a column that the key lacks.
            if key and 50 * self._repeats([*key, *apart]) <= max(len(self.sheet.lines), 50):
                break
            if self._repeats([*key, column]) and (
                not key or self._repeats([*key, column]) < self._repeats(key)
            ):
                key.append(column)
        key = key or self.key or [column for column in self.open if column not in (annotator, label)]
        if not key:
            raise self.sheet.error("has no column that says which item was judged; name it (--item)")
        return key

    def _annotator_columns(self) -> list[Column]:
        """Those that draw on the same labels."""
        columns = [column for column in self.open if column.role is not Role.WORDING]
        spread = Counter(value for column in columns for value in column.values)
        first = self.sheet.columns[0]
        if first in columns and first.is_unique and any(spread[value] == 1 for value in first.values):
            columns.remove(first)
            spread.subtract(first.values.keys())
        sharing = [
            column
            for column in columns
            if 2 * sum(count for value, count in column.values.items() if spread[value] > 1)
            >= column.values.total()
        ]
        if len(sharing) > 1 and _connected(sharing):
            return sharing
        # Two annotators may have no label in common, and a table may hold one annotator's work only.
        alone = len(columns) == 1 and all(column.role is not Role.ASIDE for column in self.free)
        if (alone or len(columns) == 2) and not self._repeats(self.key or [first]):
            return columns
        raise self._unclear()

    def _wide_key(self, labels: list[Column]) -> list[Column]:
        key = list(self.key)
        for column in self.open:
            if column not in labels and self._repeats([*key, column]) < self._repeats(key):
                key.append(column)
        return key if self.key or not self._repeats(key) else []

    def _check_annotator_columns(self, labels: list[Column], item: list[Column]) -> None:
        names = Counter(label_key(column.name) for column in labels)
        if twice := [column for column in labels if names[label_key(column.name)] > 1]:
            raise self.sheet.error(
                f"has several columns called {listing(twice[:1])}; head each with its annotator's name"
            )
        if self.annotators:
            return
        values = {value for column in labels for value in column.values}
        # A person may be called Lu, and a row per judgement may hold two kinds of label.
        if any(
            column.values.keys() <= values and not "".join(column.values).isdigit() for column in self.key
        ) or any(column.role is Role.ANNOTATOR and column not in labels for column in self.open):
            raise self._unclear()
        for column in self.open:
            if column in labels or column in item or column.role is Role.WORDING:
                continue
            if len(column.values) <= len(values) + 1:
                raise self.sheet.error(
                    f"has a column “{column.name}” with other values than the annotators' labels; "
                    "leave it out (--ignore), or name the annotators' columns (--annotators)"
                )


def _lacks_header(sheet: Sheet) -> bool:
    """Its first row then holds labels. Annotators may be numbered as labels are, beside a column of ids."""
    echoing = [column for column in sheet.columns if label_key(column.name) in column.values]
    return len(echoing) > 1 and all(column.role not in _KEYS or column in echoing for column in sheet.columns)


def _connected(columns: list[Column]) -> bool:
    """False for two sets of columns, each with values of its own, such as two words and two labels."""
    labels, waiting = set(columns[0].values), columns[1:]
    while joining := [column for column in waiting if not labels.isdisjoint(column.values)]:
        labels.update(*(column.values for column in joining))
        waiting = [column for column in waiting if column not in joining]
    return not waiting


def _natural_group(item: list[Column]) -> Column | None:
    """A frame such as SUJ:NP belongs to its verb, while a lemma belongs to a frame such as Giving."""
    by_name = {
        fold(column.name): column for column in item if not any(":" in cell for cell in column.cells[:50])
    }
    return next(
        (by_name[name] for name in ("frame", "verb", "lemma") if name in by_name and len(item) > 1), None
    )
