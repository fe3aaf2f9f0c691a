"""From settled items to the entries of a lexicon."""

from operator import attrgetter

from annotation.adjudication.corrections import LeftOut, left_out
from evaluation.gold.settled import ADDED, REMOVED, UNJUDGED, GoldEntry, SettledItem
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.projects.kinds.kind import Kind


def entries_from(items: list[SettledItem], kind: Kind, reference: Lexicon | None) -> list[GoldEntry]:
    """By frame or verb, and then in their own order."""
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
    entries = []
    for entry in sorted(sorted(accepted), key=attrgetter(kind.group_field)):
        own = rows.get(entry, [])
        origin = items[own[0]].origin if own else UNJUDGED
        entries.append(GoldEntry(*entry, accepted[entry], origin, changes.get(entry, ""), own))
    return entries


def left_out_of(items: list[SettledItem], accepting: str, amends: bool) -> list[LeftOut]:
    corrected = [(item.judged, item.entry) for item in items if item.is_corrected]
    if not corrected:
        return []
    verbs = {item.lemma for item in items} if amends else None
    return left_out(corrected, {item.judged for item in items if item.label != accepting}, verbs)


def _rows_by_entry(items: list[SettledItem], dropped: set[Entry]) -> dict[Entry, list[int]]:
    """An entry's own item stands before those that were corrected to it. Only these can be dropped."""
    rows = {item.judged: [row] for row, item in enumerate(items) if not item.is_corrected}
    for row, item in enumerate(items):
        if item.is_corrected and item.judged not in dropped:
            rows.setdefault(item.entry, []).append(row)
    return rows
