"""What the corpus says for and against each pair of a verb and a frame. No reference enters here."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from lexapp.induction.valency.extraction import MODIFIER, Extraction
from lexapp.induction.valency.frame_filter import compared_frames
from lexapp.lexicons.notation import (
    OBJECT,
    REFLEXIVE,
    Detail,
    Slot,
    format_frame,
    parse_frame,
    prepositional,
)

_PROFILE_SLOTS, _PROFILE_FRAMES, _PROFILE_CUES = 16, 12, 20
_SHAPES = (
    "^(re|ré|r[ae])",
    "^d[ée]",
    "^(en|em)",
    "^(a|é)",
    "(iser|ifier)$",
    "ir$",
    "re$",
    "[oe]t+er$|iller$",
)


class Evidence:
    """Frames are written at the detail of the reference that is to be learned."""

    def __init__(self, extraction: Extraction, verbs: Sequence[str], detail: Detail) -> None:
        self.verbs = verbs
        self.seen: list[Counter[str]] = [Counter() for _ in verbs]
        self._slots: list[Counter[Slot]] = [Counter() for _ in verbs]
        self._modifiers: list[Counter[Slot]] = [Counter() for _ in verbs]
        cues: list[Counter[str]] = [Counter() for _ in verbs]
        rows = {verb: row for row, verb in enumerate(verbs)}
        for verb, row in rows.items():
            for frame, support in extraction.frames[verb].items():
                listed = compared_frames(frame, detail)
                self.seen[row].update(dict.fromkeys(listed, support.size))
                self._slots[row].update(dict.fromkeys(_slots_of(listed), support.size))
        for (verb, cue), count in extraction.cues.items():
            if verb in rows:
                cues[rows[verb]][cue] = count
                if cue.startswith(MODIFIER):
                    listed = compared_frames(str(prepositional(cue.removeprefix(MODIFIER))), detail)
                    self._modifiers[rows[verb]].update(dict.fromkeys(_slots_of(listed), count))
        self._totals = np.array(
            [sum(seen.size for seen in extraction.frames[verb].values()) for verb in verbs]
        )
        self._common_slots = _commonest(self._slots, _PROFILE_SLOTS)
        profiles = (self._slots, _PROFILE_SLOTS), (self.seen, _PROFILE_FRAMES), (cues, _PROFILE_CUES)
        self._profiles = np.column_stack(
            [
                self._totals,
                [len(seen) for seen in self.seen],
                [len(verb) for verb in verbs],
                [[bool(re.search(shape, verb)) for shape in _SHAPES] for verb in verbs],
                *(
                    _table(counts, _commonest(counts, size)).toarray() / self._totals[:, None]
                    for counts, size in profiles
                ),
            ]
        )

    def features(self, frames: Sequence[str], rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """A row for each pair of a verb, by its row, and a frame, by its place in `frames`."""
        totals = self._totals[rows]
        slot_sets = [frozenset(parse_frame(frame)) for frame in frames]

        def count(variants: Iterable[Iterable[Slot]]) -> np.ndarray:
            names = [format_frame(slots) for slots in variants]
            distinct, places = np.unique(names, return_inverse=True)
            return _table(self.seen, distinct.tolist())[rows, places[columns]]

        exact = count(map(parse_frame, frames))
        # How often the verb has all these slots and perhaps more.
        seen_frames = sorted({frame for seen in self.seen for frame in seen})
        slots = sorted(_slots_of([*frames, *seen_frames]))
        within_seen, within = (
            _table([dict.fromkeys(parse_frame(frame), 1) for frame in listed], slots)
            for listed in (seen_frames, frames)
        )
        shared = (within_seen @ within.T).toarray()
        containing = (
            _table(self.seen, seen_frames) @ csr_array((shared == within.sum(axis=1)).astype(np.float32))
        )[rows, columns]

        numbers = {slot: number for number, slot in enumerate(slots)}
        last = np.array([numbers[_most_oblique(frame)] for frame in frames])[columns]
        slot_counts = _table(self._slots, slots)
        with_last, as_modifier = slot_counts[rows, last], _table(self._modifiers, slots)[rows, last]
        usual = (slot_counts.sum(axis=0) + 1) / self._totals.sum()
        shares = [
            exact,
            containing,
            with_last,
            as_modifier,
            with_last / usual[last],
            count(slots ^ {REFLEXIVE} for slots in slot_sets),
            count(slots ^ {OBJECT} for slots in slot_sets),
            count(slots ^ {OBJECT, REFLEXIVE} for slots in slot_sets),
            count(slots - {_most_oblique(frame)} for frame, slots in zip(frames, slot_sets, strict=True)),
        ]
        shapes = np.array(
            [[len(slots), *(slot in slots for slot in self._common_slots)] for slots in slot_sets]
        )
        return np.column_stack(
            [
                exact,
                containing,
                with_last,
                *(share / totals for share in shares),
                shapes[columns],
                self._profiles[rows],
            ]
        ).astype(np.float32)


def _most_oblique(frame: str) -> Slot:
    slots = parse_frame(frame)
    return next((slot for slot in reversed(slots) if slot.function not in ("SUJ", "DUMMY")), slots[-1])


def _slots_of(frames: Iterable[str]) -> set[Slot]:
    return {slot for frame in frames for slot in parse_frame(frame)}


def _commonest(counts: Sequence[Counter], size: int) -> list:
    """The keys that most verbs have."""
    spread = Counter(key for counted in counts for key in counted)
    return sorted(spread, key=lambda key: (-spread[key], key))[:size]


def _table(counts: Sequence[Mapping], keys: Sequence) -> csr_array:
    places = {key: place for place, key in enumerate(keys)}
    cells = [
        (row, places[key], count)
        for row, counted in enumerate(counts)
        for key, count in counted.items()
        if key in places
    ]
    rows, columns, values = np.array(cells, np.int64).reshape(-1, 3).T
    return csr_array((values.astype(np.float32), (rows, columns)), (len(counts), len(keys)))
