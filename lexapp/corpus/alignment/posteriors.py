"""Link posteriors for one sentence pair in one direction, in which each word picks one position or none.

`cells[j, i]` comes in as the probability that position i emits word j, and goes out as the posterior
of that link. `nulls[j]` does the same for word j staying unlinked.
"""

import numpy as np
from numba import njit

from lexapp.corpus.links import LONGEST_ALIGNED

JUMPS = 2 * LONGEST_ALIGNED + 3
"""A jump of d positions has the place `NO_JUMP + d` in a table of this size."""
NO_JUMP = LONGEST_ALIGNED + 1
NULL_PROBABILITY = np.float32(0.15)
_LINK_PROBABILITY = np.float32(1 - NULL_PROBABILITY)
_NEGLIGIBLE = np.float32(1e-5)
_NEGLIGIBLE_JUMP = np.float32(1e-3)
_ZERO, _ONE = np.float32(0), np.float32(1)

# fastmath lets sums use vector instructions. Their order is still fixed, so results repeat exactly.
kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")


@kernel
def model1(cells: np.ndarray, nulls: np.ndarray) -> None:
    words, positions = cells.shape
    for j in range(words):
        total = nulls[j]
        for i in range(positions):
            total += cells[j, i]
        scale = _ONE / total
        nulls[j] *= scale
        for i in range(positions):
            cells[j, i] *= scale


@kernel
def hmm(cells: np.ndarray, nulls: np.ndarray, jumps: np.ndarray, jump_counts: np.ndarray) -> None:
    """Forward–backward (Vogel, Ney and Tillmann 1996). Adds the expected jumps to `jump_counts`.

    State k is the position last linked, from 1; 0 is the start. An unlinked word leaves the state as it is.
    """
    words, positions = cells.shape
    leave = np.empty(positions + 1, np.float32)
    reach = np.float64(jumps[NO_JUMP + 1 : NO_JUMP + 1 + positions].astype(np.float64).sum())
    for k in range(positions + 1):
        leave[k] = _LINK_PROBABILITY / reach
        reach += np.float64(jumps[NO_JUMP - k]) - np.float64(jumps[NO_JUMP - k + positions])

    forward = np.zeros((words + 1, positions + 1), np.float32)
    linked = np.zeros((words, positions), np.float32)
    forward[0, 0] = 1
    for j in range(words):
        for k in range(positions + 1):
            if forward[j, k] > _NEGLIGIBLE:
                weight, first = forward[j, k] * leave[k], np.uint64(NO_JUMP + 1 - k)
                for i in range(np.uint64(positions)):
                    linked[j, i] += weight * jumps[first + i]
        total = stay = nulls[j] * NULL_PROBABILITY
        for i in range(positions):
            total += linked[j, i] * cells[j, i]
        scale = _ONE / total
        nulls[j] = stay = stay * scale
        forward[j + 1, 0] = forward[j, 0] * stay
        for i in range(positions):
            cells[j, i] *= scale
            linked[j, i] *= cells[j, i]
            forward[j + 1, i + 1] = linked[j, i] + forward[j, i + 1] * stay

    # The sentence ends with a jump to just past its last position.
    backward = np.empty(positions + 1, np.float32)
    total = _ZERO
    for k in range(positions + 1):
        backward[k] = jumps[NO_JUMP + positions + 1 - k]
        total += backward[k] * forward[words, k]
    backward /= total
    onward = np.empty(positions, np.float32)
    for j in range(words - 1, -1, -1):
        stay, unlinked = nulls[j], _ONE
        for i in range(positions):
            onward[i] = cells[j, i] * backward[i + 1]
            cells[j, i] = linked[j, i] * backward[i + 1]
            unlinked -= cells[j, i]
        nulls[j] = max(unlinked, _ZERO)
        for k in range(positions + 1):
            if forward[j, k] <= _NEGLIGIBLE:
                backward[k] = 0
                continue
            first, jumped = np.uint64(NO_JUMP + 1 - k), _ZERO
            for i in range(np.uint64(positions)):
                jumped += jumps[first + i] * onward[i]
            backward[k] = backward[k] * stay + jumped * leave[k]
            weight = forward[j, k] * leave[k]
            if weight * jumped > _NEGLIGIBLE_JUMP:
                for i in range(np.uint64(positions)):
                    jump_counts[first + i] += weight * jumps[first + i] * onward[i]
