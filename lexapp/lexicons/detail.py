"""Valency lexicons at a level of detail that they share."""

from collections import defaultdict
from collections.abc import Iterable

from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail, at_detail, detail_of


def common_detail(*entry_lists: Iterable[Entry]) -> Detail:
    return min(detail_of(entry.frame for entry in entries) for entries in entry_lists)


def frames_by_verb(entries: Iterable[Entry], detail: Detail) -> dict[str, set[str]]:
    frames = defaultdict(set)
    for entry in entries:
        frames[entry.lemma].add(at_detail(entry.frame, detail))
    return dict(frames)
