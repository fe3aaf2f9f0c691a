"""What one thread does with a batch of sentence pairs. It writes to nothing that another thread reads."""

from typing import NamedTuple

import numpy as np

from lexapp.corpus.alignment.posteriors import JUMPS, hmm, kernel, model1
from lexapp.corpus.alignment.table import Bitext, Table, find_slots
from lexapp.corpus.links import BACKWARD, FORWARD, SYMMETRIC

_LEAST_PROBABILITY = np.float32(1e-9)
_LEAST_COUNT = np.float32(1e-4)
_LINK_THRESHOLD = 0.5
# A few dozen jump widths matter, and this many pairs settle them.
_JUMP_SAMPLE_PAIRS = 20_000


class Direction(NamedTuple):
    """Emits the words of one side from the positions of the other."""

    scales: np.ndarray
    """For each emitting word, what turns its counts into probabilities."""
    nulls: np.ndarray
    """For each emitted word, its probability when it is unlinked."""
    jumps: np.ndarray


class Model(NamedTuple):
    counts: np.ndarray
    """For each slot. Training by agreement gives both directions the same."""
    forward: Direction
    backward: Direction
    uses_jumps: bool


@kernel
def _posteriors(
    table: Table, model: Model, source: np.ndarray, target: np.ndarray, jump_counts: np.ndarray
) -> tuple[np.ndarray, ...]:
    slots = np.empty((len(source), len(target)), np.uint32)
    find_slots(table, len(model.forward.nulls), source, target, slots)
    forward = np.empty((len(target), len(source)), np.float32)
    backward = np.empty((len(source), len(target)), np.float32)
    counts = model.counts
    for i in range(len(source)):
        for j in range(len(target)):
            backward[i, j] = counts[slots[i, j]]
    target_scales, target_nulls = model.backward.scales[target], model.forward.nulls[target]
    source_scales, source_nulls = model.forward.scales[source], model.backward.nulls[source]
    for i in range(len(source)):
        for j in range(len(target)):
            forward[j, i] = backward[i, j] * source_scales[i] + _LEAST_PROBABILITY
        for j in range(len(target)):
            backward[i, j] = backward[i, j] * target_scales[j] + _LEAST_PROBABILITY
    if model.uses_jumps:
        hmm(forward, target_nulls, model.forward.jumps, jump_counts[0])
        hmm(backward, source_nulls, model.backward.jumps, jump_counts[1])
    else:
        model1(forward, target_nulls)
        model1(backward, source_nulls)
    return slots, forward, backward, source_nulls, target_nulls


@kernel
def expect(
    bitext: Bitext, table: Table, model: Model, pairs: np.ndarray, cells: int
) -> tuple[np.ndarray, ...]:
    """Slots with their expected counts; the unlinked counts of source and target words; the jumps."""
    found_slots, found_counts, found = np.empty(cells, np.uint32), np.empty(cells, np.float32), 0
    source_unlinked = np.zeros(bitext.source_words, np.float32)
    target_unlinked = np.zeros(bitext.target_words, np.float32)
    jump_counts, no_jumps = np.zeros((2, JUMPS), np.float32), np.zeros((2, 0), np.float32)
    stride = len(bitext.source_starts) // _JUMP_SAMPLE_PAIRS + 1
    for pair in pairs:
        source = bitext.source[bitext.source_starts[pair] : bitext.source_starts[pair + 1]]
        target = bitext.target[bitext.target_starts[pair] : bitext.target_starts[pair + 1]]
        slots, forward, backward, source_nulls, target_nulls = _posteriors(
            table, model, source, target, no_jumps if pair % stride else jump_counts
        )
        for i in range(len(source)):
            source_unlinked[source[i]] += source_nulls[i]
            for j in range(len(target)):
                agreed = forward[j, i] * backward[i, j]
                found_slots[found], found_counts[found] = slots[i, j], agreed
                found += agreed > _LEAST_COUNT
        for j in range(len(target)):
            target_unlinked[target[j]] += target_nulls[j]
    return found_slots[:found], found_counts[:found], source_unlinked, target_unlinked, jump_counts


@kernel
def add_counts(totals: np.ndarray, slots: np.ndarray, counts: np.ndarray) -> None:
    for index in range(len(slots)):
        totals[slots[index]] += counts[index]


@kernel
def decode(
    bitext: Bitext, table: Table, model: Model, pairs: np.ndarray, cells: int
) -> tuple[np.ndarray, ...]:
    """The columns of `Links`."""
    sources, targets = np.empty(cells, np.int32), np.empty(cells, np.int32)
    flags, means, found = np.empty(cells, np.uint8), np.empty(cells, np.float32), 0
    no_jumps = np.zeros((2, 0), np.float32)
    for pair in pairs:
        source_start, target_start = bitext.source_starts[pair], bitext.target_starts[pair]
        source = bitext.source[source_start : bitext.source_starts[pair + 1]]
        target = bitext.target[target_start : bitext.target_starts[pair + 1]]
        _, forward, backward, _, _ = _posteriors(table, model, source, target, no_jumps)
        for i in range(len(source)):
            for j in range(len(target)):
                if max(forward[j, i], backward[i, j]) > _LINK_THRESHOLD:
                    sources[found], targets[found] = source_start + i, target_start + j
                    means[found] = min((forward[j, i] + backward[i, j]) / 2, 1)
                    flags[found] = (
                        FORWARD * (forward[j, i] > _LINK_THRESHOLD)
                        + BACKWARD * (backward[i, j] > _LINK_THRESHOLD)
                        + SYMMETRIC * (means[found] > _LINK_THRESHOLD)
                    )
                    found += 1
    return sources[:found].copy(), targets[:found].copy(), flags[:found].copy(), means[:found].copy()
