"""What a table's cells say of its columns, where neither the user nor their names do. In doubt, it asks."""

from collections import Counter

import numpy as np

from lexapp.judgements.columns import KEYS, TRUTH, Column, Role, Sheet, label_key, listing, names_a_person
from lexapp.judgements.questions import NAME_ANNOTATORS, NAME_ITEM, NAME_VOTES, SAY_ROWS, Remedy, leave_out
from lexapp.metrics.agreement import MISSING, Agreement


def sharing(columns: list[Column]) -> list[Column]:
    """Those that draw on another's labels, for all but a few of their values."""
    spread = Counter(value for column in columns for value in column.values)
    own = {each: sum(spread[value] == 1 for value in each.values) for each in columns}
    return [
        each for each in columns if own[each] < len(each.values) and own[each] <= 2 + len(each.values) / 3
    ]


def vote_columns(sheet: Sheet, free: list[Column]) -> list[Column]:
    """Votes add up to the same number on every row. Where one count rises as the others fall, they may be."""
    ids = [each for each in free if (each.role in KEYS) + each.is_unique + (each is sheet.columns[0]) > 1]
    numeric = [each for each in free if each.amounts and len(set(each.cells)) > 1 and each not in ids]
    plain = [each for each in numeric if each.role is not Role.ASIDE]
    doubtful: list[Column] = []
    choices = [plain, numeric, plain[:-1], plain[1:]] if len(sheet.lines) > 4 else [plain, numeric]
    for columns in filter(lambda some: len(some) > 1, choices):
        given = np.array([each.amounts for each in columns])
        counts, complete = np.nan_to_num(given), given[:, ~np.isnan(given).any(axis=0)]
        sums, whole = counts.sum(axis=0), (counts % 1 == 0).all()
        even = np.ptp(sums) == 0 and len(np.unique(counts)) > 2 and not counts.all()
        if even and whole and len(sums) > 4 and sums[0] != 100 and not names_a_person(columns[0].name):
            return columns
        telling = columns is plain and 2 * complete.size > given.size and not complete.all()
        opposed = telling and 2 * complete.sum(axis=0).var() < complete.var(axis=1).sum()
        if ((even or opposed) and (counts.max() > 1 or not whole)) or any(c.names_a_count for c in columns):
            doubtful = columns if even else numeric
    if doubtful:
        raise sheet.question(
            f"has numbers in {listing(doubtful)} that may count votes", NAME_VOTES, NAME_ANNOTATORS
        )
    return []


def needed_for_item(sheet: Sheet, fixed: list[Column], spare: list[Column]) -> list[Column]:
    """Those of `spare` without which an annotator would judge many items twice."""
    for column in sorted(spare, key=lambda each: len(each.values)):
        others = [each for each in spare if each is not column]
        merged = sheet.repeats([*fixed, *others]) - sheet.repeats([*fixed, *spare])
        if 0 < 5 * merged < len(sheet.lines):
            raise sheet.question(
                f"has rows that only “{column.name}” tells apart", NAME_ITEM, leave_out(column.name)
            )
        spare = spare if merged else others
    return spare


def annotator_columns(sheet: Sheet, free: list[Column], columns: list[Column]) -> list[Column]:
    """Those that share their labels. Any other must have many more values than they, as a gloss has."""
    first = sheet.columns[0]
    if first.is_unique and set(first.values).difference(*(c.values for c in columns if c is not first)):
        columns = [each for each in columns if each is not first]
    plain = len(columns) == 1 or all(len(each.values) == 1 and each.role is None for each in columns)
    found = columns if plain else sharing(columns) or [each for each in columns if each.role is Role.LABEL]
    labels = {value for each in found for value in each.values}
    # A person may be called Lu, and one annotator's labels may stand beside the gold ones.
    named = [each for each in free if each.role in KEYS or (len(found) == 1 and each.role is Role.ASIDE)]
    stray = any(each.role is Role.ANNOTATOR and each not in found for each in free)
    if not found or stray or any(each.values.keys() <= labels and not each.amounts for each in named):
        raise sheet.unclear()
    odd = [each for each in columns if each not in found and len(each.values) <= len(labels) + 1]
    if len(found) > 2 and not all(names_a_person(each.name) for each in found):
        if sum(each.role in KEYS for each in free) < 2 and _rows_may_be_people(first, found):
            raise sheet.question("may have a row for each annotator", SAY_ROWS, NAME_ANNOTATORS)
        odd += _unlike_the_rest(found, all(each.isdigit() or each in TRUTH for each in labels))
    if odd:
        doubt = f"has a column “{odd[0].name}” that may be no annotator's"
        raise sheet.question(doubt, leave_out(odd[0].name), NAME_ANNOTATORS)
    return found


def _rows_may_be_people(first: Column, columns: list[Column]) -> bool:
    """They are fewer than the columns, or agree far better."""
    ratings = _ratings(columns)
    across, down = (Agreement(each).overall().observed.value or 0 for each in (ratings, ratings.T))
    return len(columns) > len(ratings) * (1 + (first.role is Role.ITEM)) or down > across + 0.2


def _unlike_the_rest(columns: list[Column], anything_may_be_a_label: bool) -> list[Column]:
    """By its heading, by its values, or, where these are numbers or yes and no, by agreeing with nobody."""
    [(usual, _)] = Counter(each.style for each in columns).most_common(1)
    fullest = max(columns, key=lambda each: each.values.total())
    odd = [each for each in columns if each.style != usual or each.values.keys().isdisjoint(fullest.values)]
    if odd or len(columns) > 20 or not anything_may_be_a_label:
        return odd
    best = np.zeros(len(columns))
    for pair in Agreement(_ratings(columns)).pairs:
        np.maximum.at(best, [pair.first, pair.second], pair.cohen_kappa.value or 0)
    return [each for each, kappa in zip(columns, best, strict=True) if best.max() > max(0.3, 2 * kappa)]


def _ratings(columns: list[Column]) -> np.ndarray:
    """The first rows and the commonest labels, which are enough to tell."""
    cells = [list(map(label_key, each.cells[:500])) for each in columns]
    common = Counter(cell for each in cells for cell in each if cell).most_common(20)
    codes = {label: code for code, (label, _) in enumerate(common)}
    return np.transpose([[codes.get(cell, MISSING) for cell in each] for each in cells])


def check_header(sheet: Sheet) -> None:
    """Labels in the first row mean that it is none. Annotators may be numbered as labels are, beside ids."""
    first, *rest = sheet.columns
    heads = {label_key(each.name) for each in rest if each.amounts and each.role is not Role.ASIDE}
    if len(heads) > 1 and first.is_unique and first.role not in KEYS and first.values.keys() == heads:
        raise sheet.error("looks like a confusion matrix; give the judgements that it was counted from")
    echoing = [column for column in sheet.columns if label_key(column.name) in column.values]
    if len(echoing) > 1 and all(column.role not in KEYS or column in echoing for column in sheet.columns):
        numbered = [NAME_ANNOTATORS, NAME_VOTES, SAY_ROWS] if heads else []
        raise sheet.question(
            "seems to start without a header", Remedy("add a row that names the columns"), *numbered
        )


def check_rows_are_items(sheet: Sheet, describing: list[Column], labels: list[Column]) -> None:
    """Annotators may be numbers as labels are. Their column is the one that tells an item's rows apart."""
    if describing and any(not sheet.repeats([*describing, each]) for each in labels):
        raise sheet.unclear()
