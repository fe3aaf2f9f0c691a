"""From the uses that the shards found to each verb's frames, with their lines."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import offsets
from lexapp.corpus.hits import HITS, Support
from lexapp.induction.valency.ambiguities import Sighting, changed_functions, settle
from lexapp.induction.valency.modifiers import without_modifiers
from lexapp.induction.valency.trees import NONE
from lexapp.lexicons.notation import FUNCTIONS

ROLES = ("", *FUNCTIONS)


class Uses(NamedTuple):
    sightings: list[Sighting]
    cues: Counter[tuple[str, str]]
    skipped: Counter[str]
    # An element for each use.
    sighting_numbers: np.ndarray
    keywords: np.ndarray
    is_sound: np.ndarray
    mark_counts: np.ndarray
    # An element for each mark.
    marks: np.ndarray
    roles: np.ndarray


class Gathered(NamedTuple):
    frames: dict[str, dict[str, Support]]
    hits: pa.Table
    sound: dict[tuple[str, str], int]


def gather(parts: list[Uses], obliques: str) -> Gathered:
    """The uses of all shards, sorted by verb and frame."""
    sightings = [sighting for part in parts for sighting in part.sightings]
    firsts = accumulate((len(part.sightings) for part in parts), initial=0)
    numbers = np.concatenate(
        [part.sighting_numbers + first for part, first in zip(parts, firsts, strict=False)]
    )
    counts: Counter[Sighting] = Counter()
    for sighting, count in zip(sightings, np.bincount(numbers).tolist(), strict=True):
        counts[sighting] += count
    settled = settle(counts)
    if obliques == "typical":
        settled = without_modifiers(settled, counts)
    pairs = sorted({(sighting.verb, frame) for sighting, frame in settled.items() if frame})
    ranks = {pair: rank for rank, pair in enumerate(pairs)}
    # Those that show no frame come last, and are cut off.
    use_ranks = np.array([ranks.get((each.verb, settled[each]), len(pairs)) for each in sightings], int)[
        numbers
    ]
    new_roles = [_roles_after(each.frame, settled[each] or each.frame) for each in sightings]
    hits = _hits(parts, np.array(new_roles, np.int8).reshape(-1, len(ROLES)), numbers)
    frames: dict[str, dict[str, Support]] = {}
    sizes = np.bincount(use_ranks)[: len(pairs)]
    bounds = pairwise(offsets(sizes).tolist())
    for (verb, frame), (first, last) in zip(pairs, bounds, strict=True):
        frames.setdefault(verb, {})[frame] = Support(frame, first, last - first)
    sound = np.bincount(use_ranks, np.concatenate([part.is_sound for part in parts])).astype(int).tolist()
    order = np.argsort(use_ranks, kind="stable")[: sizes.sum()]
    return Gathered(frames, hits.take(order), dict(zip(pairs, sound, strict=False)))


@lru_cache(maxsize=1 << 14)
def _roles_after(frame: str, settled: str) -> list[int]:
    changed = changed_functions(frame, settled)
    return [NONE if (new := changed.get(role, role)) is None else ROLES.index(new) for role in ROLES]


def _hits(parts: list[Uses], new_roles: np.ndarray, sightings: np.ndarray) -> pa.Table:
    keywords, mark_counts, marks, roles = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("keywords", "mark_counts", "marks", "roles")
    )
    roles = new_roles[np.repeat(sightings, mark_counts), roles]
    bounds = offsets(roles != NONE)[offsets(mark_counts)].astype(np.int32)
    marks, roles = marks[roles != NONE], roles[roles != NONE]
    named_roles = pa.DictionaryArray.from_arrays(roles, pa.array(ROLES))
    columns = [
        pa.array(keywords, pa.int32()),
        pa.ListArray.from_arrays(bounds, pa.array(marks, pa.int32())),
        pa.ListArray.from_arrays(bounds, named_roles),
        pa.ListArray.from_arrays(np.zeros_like(bounds), pa.array([], pa.int32())),
    ]
    return pa.table(columns, schema=HITS)
