"""What the corpus says for and against each pair of a verb and a frame. No reference enters here."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from lexapp.corpus.arrays import distinct_rows
from lexapp.files.store import array, numbers
from lexapp.induction.valency.extraction import Extraction
from lexapp.induction.valency.frame_filter import compared_frames
from lexapp.lexicons.notation import OBJECT, REFLEXIVE, Detail, Slot, format_frame, parse_frame, prepositional

_PROFILE_SLOTS, _PROFILE_FRAMES, _PROFILE_CUES = 16, 12, 20
_BEHAVIOUR_SLOTS, _BEHAVIOUR_FRAMES = 28, 36
_DISTANCES = (-2, -1, 1, 2)
# *Casser quelque chose*, *casser* and *se casser* speak for one another.
_ALTERNATIONS = ({REFLEXIVE}, {OBJECT}, {OBJECT, REFLEXIVE})
# Prefixes and endings that go with a kind of verb.
_SHAPES = ("^r[aeé]", "^d[ée]", "^e[nm]", "^[aé]", "(iser|ifier)$", "ir$", "re$", "[oe]t+er$|iller$")


class Evidence:
    """Frames are written at the detail of the reference that is to be learned."""

    def __init__(self, extraction: Extraction, verbs: Sequence[str], detail: Detail) -> None:
        self.verbs = verbs
        observed = [{frame: seen.size for frame, seen in extraction.frames[verb].items()} for verb in verbs]
        self.seen = [_listed_counts(frames, detail) for frames in observed]
        self._slots = [_slot_counts(frames, detail) for frames in observed]
        self._modifiers = [_slot_counts(_modifiers(extraction, verb), detail) for verb in verbs]
        self._totals = np.array([sum(frames.values()) for frames in observed])[:, None]
        self._profiles = np.column_stack(
            [
                np.log(self._totals),
                np.log([len(seen) for seen in self.seen]),
                [[len(verb), *(bool(re.search(shape, verb)) for shape in _SHAPES)] for verb in verbs],
                _profile(self._slots, _PROFILE_SLOTS) / self._totals,
                _profile(self.seen, _PROFILE_FRAMES) / self._totals,
                _profile([extraction.cues[verb] for verb in verbs], _PROFILE_CUES) / self._totals,
            ]
        )
        exact_slots = [_slot_counts(frames, Detail.FULL) for frames in observed]
        counts = np.column_stack(
            [_profile(exact_slots, _BEHAVIOUR_SLOTS), _profile(self.seen, _BEHAVIOUR_FRAMES)]
        )
        self.behaviour = np.column_stack([self._profiles, counts / self._totals, np.log1p(counts) ** 2])
        self.company = _company(extraction, verbs)

    def features(self, frames: Sequence[str], rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """A row for each pair of a verb, by its row, and a frame, by its place in `frames`."""
        parsed = [parse_frame(frame) for frame in frames]
        slot_sets = list(map(frozenset, parsed))
        seen = _table(self.seen, frames)

        def count(variants: Iterable[Iterable[Slot]]) -> np.ndarray:
            distinct, places = np.unique(list(map(format_frame, variants)), return_inverse=True)
            return _table(self.seen, distinct.tolist())[rows, places[columns]]

        slots = sorted(frozenset[Slot]().union(*slot_sets))
        within = _table([dict.fromkeys(frame, 1) for frame in parsed], slots)
        is_part = (within @ within.T).toarray() == within.sum(axis=1)
        exact, contained = seen[rows, columns], (seen @ csr_array(is_part))[rows, columns]

        last = np.array([slots.index(_most_oblique(frame)) for frame in parsed])[columns]
        slot_counts = _table(self._slots, slots)
        with_last = slot_counts[rows, last]
        usual = (slot_counts.sum(axis=0) + 1) / self._totals.sum()
        counts = np.column_stack(
            [
                exact,
                contained,
                with_last,
                with_last / usual[last],
                _table(self._modifiers, slots)[rows, last],
                *(count(frame ^ change for frame in slot_sets) for change in _ALTERNATIONS),
                count(set(frame) - {_most_oblique(frame)} for frame in parsed),
            ]
        )
        common_slots = _commonest(self._slots, _PROFILE_SLOTS)
        shapes = np.array([[len(frame), *(slot in frame for slot in common_slots)] for frame in parsed])
        parts = counts[:, :3], counts / self._totals[rows], shapes[columns], self._profiles[rows]
        return np.column_stack([part.astype(np.float32) for part in parts])


def _listed_counts(frames: Mapping[str, int], detail: Detail) -> Counter[str]:
    counts: Counter[str] = Counter()
    for frame, count in frames.items():
        for listed in compared_frames(frame, detail):
            counts[listed] += count
    return counts


def _slot_counts(frames: Mapping[str, int], detail: Detail) -> Counter[Slot]:
    counts: Counter[Slot] = Counter()
    for frame, count in frames.items():
        for slot in {slot for listed in compared_frames(frame, detail) for slot in parse_frame(listed)}:
            counts[slot] += count
    return counts


def _modifiers(extraction: Extraction, verb: str) -> dict[str, int]:
    """As the one-slot frames that they would be, had the parser taken them for arguments."""
    return {str(prepositional(marker)): count for marker, count in extraction.modifiers(verb).items()}


def _company(extraction: Extraction, verbs: Sequence[str]) -> tuple[csr_array, csr_array]:
    """How often each verb has each lemma in each function, and at each distance."""
    hits, text = extraction.hits, extraction.text
    verb_rows = np.full(len(hits), len(verbs))
    for row, verb in enumerate(verbs):
        for _, start, size in extraction.frames[verb].values():
            verb_rows[start : start + size] = row

    def counted(tokens: np.ndarray, places: np.ndarray, per_hit: np.ndarray | int) -> csr_array:
        _, columns = distinct_rows([text.codes("lemma", tokens), places])
        cells = np.ones(len(columns), np.float32), (np.repeat(verb_rows, per_hit), columns)
        return csr_array(cells, (len(verbs) + 1, columns.max(initial=0) + 1))[:-1]

    marks, roles = array(hits, "marks"), array(hits, "roles").flatten().indices.to_numpy()
    around = (numbers(hits, "keyword")[:, None] + _DISTANCES).clip(0, len(text.heads) - 1)
    return (
        counted(marks.flatten().to_numpy(), roles, np.diff(marks.offsets.to_numpy())),
        counted(around.ravel(), np.arange(around.size) % len(_DISTANCES), len(_DISTANCES)),
    )


def _most_oblique(frame: Sequence[Slot]) -> Slot:
    return next((slot for slot in reversed(frame) if slot.function not in ("SUJ", "DUMMY")), frame[-1])


def _commonest(counts: Sequence[Counter], size: int) -> list:
    """The keys that most verbs have."""
    spread = Counter(key for counted in counts for key in counted)
    return sorted(spread, key=lambda key: (-spread[key], key))[:size]


def _profile(counts: Sequence[Counter], size: int) -> np.ndarray:
    return _table(counts, _commonest(counts, size)).toarray()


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
