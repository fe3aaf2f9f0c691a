"""Whose comments a table's columns hold."""

import re
from collections.abc import Iterable
from itertools import repeat

from lexapp.files.tables import fold
from lexapp.judgements.columns import Column
from lexapp.judgements.layout import Roles


def comments_on(labels: Column, roles: Roles) -> Iterable[str]:
    """For each row. A comment that nobody has signed goes with every label of its row, and says so."""
    parts = [
        column.cells if owner else [cell and f"On the whole row: {cell}" for cell in column.cells]
        for column in roles.comments
        if (owner := _owner(column, roles)) in (labels, None)
    ]
    return ("\n".join(filter(None, row)) for row in zip(*parts, strict=True)) if parts else repeat("")


def _owner(comments: Column, roles: Roles) -> Column | None:
    """The labels whose heading it repeats, as `Anna's notes` does, or those before it if all have their own."""
    if len(roles.labels) == 1:
        return roles.labels[0]
    common = set.intersection(*map(_words, roles.labels))
    named = [each for each in roles.labels if set() < _words(each) - common <= _words(comments)]
    if len(named) == 1:
        return named[0]
    order = [each for each in roles.sheet.columns if each in roles.labels or each in roles.comments]
    return order[order.index(comments) - 1] if order[1::2] == roles.comments and len(order) % 2 == 0 else None


def _words(column: Column) -> set[str]:
    return set(re.findall(r"\d+|[^\W\d]+", fold(column.name)))
