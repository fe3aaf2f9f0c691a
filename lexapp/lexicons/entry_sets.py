from collections.abc import Iterable
from functools import cached_property

from lexapp.lexicons.lexicon import Entry


class EntrySet:
    """An entry without a part of speech stands for its lemma with any."""

    def __init__(self, entries: Iterable[tuple[str, str, str]]) -> None:
        self._exact = set(entries)

    def __contains__(self, entry: Entry) -> bool:
        if not entry.pos:
            return entry[:2] in self._untagged
        return entry in self._exact or (entry.frame, entry.lemma, "") in self._exact

    @cached_property
    def _untagged(self) -> set[tuple[str, str]]:
        return {entry[:2] for entry in self._exact}
