"""From settled items to the entries of a lexicon."""

from collections import defaultdict

from annotation.adjudication.corrections import LeftOut, left_out
from evaluation.gold.settled import ADDED, REMOVED, UNJUDGED, GoldEntry, SettledItem
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.projects.kinds.kind import Kind


def entries_from(items: list[SettledItem], kind: Kind, reference: Lexicon | None) -> list[GoldEntry]:
    accepting, amending = kind.accepting.id, kind.amending
    dropped = left_out_of(items, accepting, amends=bool(reference))
    rows = _rows_by_entry(items, {each.judged for each in dropped})
    if reference and amending:
        present = [entry for entry, own in rows.items() if items[own[0]].label == accepting]
        for vague, exact in amending.restate(reference.entries, present).items():
            own = rows.pop(vague)
            if exact:
                rows[exact] = own + rows.get(exact, [])
    accepted = {entry: items[own[0]].label == accepting for entry, own in rows.items()}
    changes: dict[Entry, str] = {}
    if reference and amending:
        amended = amending.amend(reference.entries, {kind.group(item.judged) for item in items}, accepted)
        changes = dict.fromkeys(amended.added, ADDED) | dict.fromkeys(amended.removed, REMOVED)
        rejected = [entry for entry in accepted if not accepted[entry]]
        reasons = {
            entry: [row for each in judged for row in rows[each]]
            for entry, judged in (amended.added | amended.removed).items()
        }
        # A finer frame that is present keeps a vaguer entry, even one that was itself judged missing.
        overruled: dict[Entry, list[int]] = {entry: [] for entry in set(rejected) & set(amended.entries)}
        rows = rows | overruled | reasons
        accepted = dict.fromkeys([*rejected, *amended.removed], False) | dict.fromkeys(amended.entries, True)
    return [
        GoldEntry(
            *entry,
            accepted=accepted[entry],
            origin=items[rows[entry][0]].origin if rows.get(entry) else UNJUDGED,
            change=changes.get(entry, ""),
            rows=rows.get(entry, []),
        )
        for entry in accepted
    ]


def left_out_of(items: list[SettledItem], accepting: str, amends: bool) -> list[LeftOut]:
    verbs = {item.lemma for item in items} if amends else None
    accepted = [(item.judged, item.entry) for item in items if item.entry != item.judged]
    return left_out(accepted, {item.judged for item in items if item.label != accepting}, verbs)


def _rows_by_entry(items: list[SettledItem], dropped: set[Entry]) -> dict[Entry, list[int]]:
    """An entry's own item stands before those that were corrected to it."""
    rows: dict[Entry, list[int]] = defaultdict(list)
    for row, item in sorted(enumerate(items), key=lambda pair: pair[1].entry != pair[1].judged):
        if item.judged not in dropped:
            rows[item.entry].append(row)
    return dict(rows)
