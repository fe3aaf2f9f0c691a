"""Which column of a judgement table holds what: by the user's word, else by name, else by its shape."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from lexapp.files.tables import fold
from lexapp.judgements import shapes
from lexapp.judgements.columns import KEYS, Column, Role, Sheet, label_key, listing
from lexapp.judgements.questions import NAME_ITEM

ITEM_COLUMNS = ("frame", "lemma", "pos", "group", "band", "counted", "note")
"""How lexapp's own table of items starts. Every further column is an annotator, whatever they are called."""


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
    votes: Sequence[str] = ()
    """With a column per label, whose cells say how many gave it."""
    annotators_in_rows: bool = False
    comments: Sequence[str] = ()


class Form(StrEnum):
    WIDE = "a column per annotator"
    LONG = "a row per judgement"
    TURNED = "a row per annotator"
    VOTES = "a column of votes per label"


@dataclass(frozen=True)
class Roles:
    form: Form
    sheet: Sheet
    """Turned, if the file has a row per annotator."""
    item: list[Column]
    """None at all if each row is an item."""
    labels: list[Column]
    annotator: Column | None = None
    group: Column | None = None
    counted: Column | None = None
    comments: list[Column] = field(default_factory=list)
    left_out: list[Column] = field(default_factory=list)


def assign_roles(sheet: Sheet, layout: Layout) -> Roles:
    said = _Said(sheet, layout)
    if sum(map(bool, [said.annotators, said.votes, said.label or said.annotator or said.in_rows])) > 1:
        raise sheet.error("cannot be laid out in two ways at once; say just one")
    if said.in_rows or _names_its_rows(said):
        return _turned(said)
    roles = (None if _is_own_export(sheet) else _long(said)) or _wide(said)
    counted = said.only(Role.COUNTED)
    group = said.group or said.only(Role.GROUP) or _natural_group(roles.item)
    named = [] if _is_own_export(sheet) else said.having(Role.COMMENT)
    comments = [each for each in sheet.columns if each in said.comments or each in named]
    used = {*roles.item, *roles.labels, roles.annotator, group, counted, *comments}
    left_out = [column for column in sheet.columns if column not in used]
    return replace(roles, group=group, counted=counted, comments=comments, left_out=left_out)


class _Said:
    """The columns that the user has named, and those that are left."""

    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet, self.in_rows = sheet, layout.annotators_in_rows
        lists = [
            [*dict.fromkeys(map(sheet.named, names))]
            for names in (layout.item, layout.annotators, layout.votes, layout.comments, layout.ignore)
        ]
        self.item, self.annotators, self.votes, self.comments, _ = lists
        self.annotator, self.label, self.group = (
            sheet.named(name) if name else None for name in (layout.annotator, layout.label, layout.group)
        )
        named = Counter(filter(None, [*(c for each in lists for c in each), self.annotator, self.label]))
        if twice := [column for column, uses in named.items() if uses > 1]:
            raise sheet.error(f"cannot use {listing(twice)} in two ways at once")
        self.free = [
            column
            for column in sheet.columns
            if column not in named
            and (column.values or column.role in (Role.ANNOTATOR, Role.LABEL, Role.COMMENT))
        ]
        self.key = self.item or self.having(*KEYS)
        self.open = [c for c in self.having(None, Role.ANNOTATOR, Role.LABEL) if c is not self.group]

    def having(self, *roles: Role | None) -> list[Column]:
        return [column for column in self.free if column.role in roles]

    def only(self, role: Role) -> Column | None:
        matches = self.having(role)
        return matches[0] if len(matches) == 1 else None


def _long(said: _Said) -> Roles | None:
    sheet, wording = said.sheet, said.having(Role.WORDING)
    annotator, label = said.annotator or said.only(Role.ANNOTATOR), said.label or said.only(Role.LABEL)
    rest = [column for column in said.open if column not in (annotator, label)]
    insists, key = said.annotator or said.label, said.key or wording
    again = key and 4 * sheet.repeats(key) > len(sheet.lines)
    # If one of the two is known and items come again, the only column left is the other.
    if (annotator or label) and len(rest) == 1 and (again or (insists and key)):
        annotator, label = annotator or rest[0], label or rest[0]
    if insists and not (annotator and label):
        raise sheet.unclear()
    if said.annotators or said.votes or not (annotator and label):
        return None
    # A column that differs on every row, such as a row number, would part the judgements of one item.
    item = said.item or [each for each in said.key if not (each.role is Role.ROW_NUMBER and each.is_unique)]
    spare = [column for column in [*wording, *rest] if column not in (annotator, label)]
    # A table with `counted` keeps superseded answers, so its repeats say nothing of its items.
    if not said.item and not (item and said.only(Role.COUNTED)):
        fixed = [*item, annotator, *(column for column in said.free if fold(column.name) == "round")]
        item = [*item, *shapes.needed_for_item(sheet, fixed, [each for each in spare if not each.is_unique])]
    if not (item := item or said.key or spare):
        raise sheet.question("has no column that says which item was judged", NAME_ITEM)
    return Roles(Form.LONG, sheet, item, [label], annotator)


def _wide(said: _Said) -> Roles:
    sheet, labels, votes = said.sheet, said.annotators or said.votes, said.votes
    if not labels and _is_own_export(sheet):
        labels = [each for each in sheet.columns[len(ITEM_COLUMNS) :] if each in said.free]
    elif not labels:
        shapes.check_header(sheet)
        votes = shapes.vote_columns(sheet, said.free)
        labels = votes or shapes.annotator_columns(sheet, said.free, said.open)
    _refuse_namesakes(sheet, labels)
    item = [column for column in said.key if column not in labels]
    if not said.item and sheet.repeats(item):
        fuller = item + [each for each in said.having(None, Role.WORDING) if each not in labels]
        item = fuller if item or not sheet.repeats(fuller) else []
        if not (item or said.annotators):
            shapes.check_rows_are_items(sheet, fuller, labels)
    return Roles(Form.VOTES if votes else Form.WIDE, sheet, item, labels)


def _is_own_export(sheet: Sheet) -> bool:
    return tuple(column.name for column in sheet.columns[: len(ITEM_COLUMNS)]) == ITEM_COLUMNS


def _names_its_rows(said: _Said) -> bool:
    """A column `annotator` names each person once, and the columns beside it share their labels."""
    names = said.only(Role.ANNOTATOR)
    if said.annotators or said.votes or said.label or said.item or not (names and names.is_unique):
        return False
    items = said.having(None, Role.WORDING, Role.LABEL, *KEYS)
    return len(items) > 1 and shapes.sharing([names, *items]) == items


def _turned(said: _Said) -> Roles:
    names = said.annotator or said.only(Role.ANNOTATOR) or said.sheet.columns[0]
    others = [column for column in said.free if column is not names]
    aside = set(said.having(Role.ASIDE, Role.COMMENT)).difference(shapes.sharing(others))
    items = [column for column in others if column not in aside]
    sheet = said.sheet.turned(names, items)
    item = [column for column in sheet.columns if column.role is Role.ITEM]
    labels = [each for each in sheet.columns if each.role not in (Role.ITEM, Role.ASIDE, Role.COMMENT)]
    _refuse_namesakes(sheet, labels)
    left_out = [
        each for each in (*said.sheet.columns, *sheet.columns) if each not in {names, *items, *item, *labels}
    ]
    return Roles(Form.TURNED, sheet, item, labels, group=_natural_group(item), left_out=left_out)


def _refuse_namesakes(sheet: Sheet, labels: list[Column]) -> None:
    names = Counter(label_key(column.name) for column in labels)
    if twice := [column for column in labels if names[label_key(column.name)] > 1]:
        raise sheet.error(
            f"has labels under {listing(twice[:1])} twice; give each annotator a name of their own"
        )


def _natural_group(item: list[Column]) -> Column | None:
    """A frame such as SUJ:NP belongs to its verb, while a lemma belongs to a frame such as Giving."""
    by_name = {
        fold(column.name): column for column in item if not any(":" in cell for cell in column.cells[:50])
    }
    return next(
        (by_name[name] for name in ("frame", "verb", "lemma") if name in by_name and len(item) > 1), None
    )
