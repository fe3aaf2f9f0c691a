"""DV+: a reference lexicon, mended on a sample of verbs by what annotators found present or missing."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from lexapp.lexicons.detail import common_detail, frames_by_verb
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail
from lexapp.scoring.valency.scope import compared_form


@dataclass(frozen=True)
class DVPlus:
    entries: list[Entry]
    added: dict[Entry, list[Entry]]
    """Each new entry, with the judged entries that were found present for it."""
    removed: dict[Entry, list[Entry]]
    """Each entry that went, with the judged entries that were found missing for it."""
    detail: Detail
    """That of the reference, since its entries cannot be made any finer."""


def dv_plus(reference: Collection[Entry], verbs: Collection[str], present: Mapping[Entry, bool]) -> DVPlus:
    """`present` holds the settled labels: True for present, False for missing. Unjudged entries stay.

    One present frame is enough to add or keep a vaguer entry. But an entry goes only when it was itself
    judged missing: that `POBJ:PP[sur]` is missing says nothing against `POBJ:PP`.
    """
    detail, sampled = common_detail(reference), set(verbs)
    own = [entry for entry in reference if entry.lemma in sampled]
    listed = frames_by_verb(own, detail)
    as_written = {(entry.lemma, entry.frame) for entry in own}
    confirmed: defaultdict[Entry, list[Entry]] = defaultdict(list)
    refuted: defaultdict[Entry, list[Entry]] = defaultdict(list)
    for entry in sorted(entry for entry in present if entry.lemma in sampled):
        form = compared_form(entry, listed.get(entry.lemma, ()), detail)
        if present[entry]:
            confirmed[form].append(entry)
        elif form.frame == entry.frame or (entry.lemma, entry.frame) in as_written:
            refuted[form].append(entry)
    before = {Entry(frame, verb, "v") for verb, frames in listed.items() for frame in frames}
    added = {entry: judged for entry, judged in confirmed.items() if entry not in before}
    removed = {
        entry: judged for entry, judged in refuted.items() if entry in before and entry not in confirmed
    }
    after = (before - removed.keys()) | added.keys()
    return DVPlus(sorted(after, key=lambda entry: (entry.lemma, entry.frame)), added, removed, detail)
