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
# Unsigned, because Numba tests signed indices for a wrap-around, and then cannot use vector instructions.
_ONWARD = np.uint64(NO_JUMP + 1)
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
    """Forward–backward (Vogel, Ney and Tillmann 1996). Adds the expected jumps to `jump_counts`, if not empty.

    State k is the position last linked, from 1; 0 is the start. An unlinked word leaves the state as it is.
    """
    leave = _leaving(jumps, cells.shape[1])
    forward, linked, live, live_counts = _forward(cells, nulls, jumps, leave)
    _backward(cells, nulls, jumps, leave, forward, linked, live, live_counts, jump_counts)


@kernel
def _leaving(jumps: np.ndarray, positions: int) -> np.ndarray:
    """For each state, what turns the jump table into its transition probabilities. A spare state has 0."""
    leave = np.zeros(positions + 2, np.float32)
    reach = jumps[NO_JUMP + 1 : NO_JUMP + 1 + positions].astype(np.float64).sum()
    for k in range(positions + 1):
        leave[k] = _LINK_PROBABILITY / reach
        reach += np.float64(jumps[NO_JUMP - k]) - np.float64(jumps[NO_JUMP - k + positions])
    return leave


@kernel
def _forward(
    cells: np.ndarray, nulls: np.ndarray, jumps: np.ndarray, leave: np.ndarray
) -> tuple[np.ndarray, ...]:
    """Before each word, the states' probabilities and which are worth following. Rescales its arguments.

    Live states go four at a time, filled up with the spare state: sentences are too short to repay
    starting a vector loop for each.
    """
    words, positions = cells.shape
    forward = np.zeros((words + 1, positions + 2), np.float32)
    linked = np.zeros((words, positions), np.float32)
    live, live_counts = np.empty((words, positions + 5), np.uint32), np.empty(words, np.int64)
    forward[0, 0] = 1
    for j in range(words):
        count = 0
        for k in range(positions + 1):
            live[j, count] = k
            count += forward[j, k] > _NEGLIGIBLE
        for spare in range(4):
            live[j, count + spare] = positions + 1
        live_counts[j] = count
        for at in range(0, count, 4):
            a, b, c, d = live[j, at], live[j, at + 1], live[j, at + 2], live[j, at + 3]
            from_a, from_b = forward[j, a] * leave[a], forward[j, b] * leave[b]
            from_c, from_d = forward[j, c] * leave[c], forward[j, d] * leave[d]
            for i in range(np.uint64(positions)):
                step = _ONWARD + i
                linked[j, i] += (
                    from_a * jumps[step - a]
                    + from_b * jumps[step - b]
                    + from_c * jumps[step - c]
                    + from_d * jumps[step - d]
                )
        total = stay = nulls[j] * NULL_PROBABILITY
        for i in range(positions):
            total += linked[j, i] * cells[j, i]
        scale = _ONE / total
        nulls[j] = stay = stay * scale
        forward[j + 1, 0] = forward[j, 0] * stay
        for i in range(positions):
            cells[j, i] *= scale
            linked[j, i] *= cells[j, i]
        for i in range(positions):
            forward[j + 1, i + 1] = linked[j, i] + forward[j, i + 1] * stay
    return forward, linked, live, live_counts


@kernel
def _backward(
    cells: np.ndarray,
    nulls: np.ndarray,
    jumps: np.ndarray,
    leave: np.ndarray,
    forward: np.ndarray,
    linked: np.ndarray,
    live: np.ndarray,
    live_counts: np.ndarray,
    jump_counts: np.ndarray,
) -> None:
    words, positions = cells.shape
    backward, onward = np.zeros(forward.shape, np.float32), np.empty(positions, np.float32)
    # The sentence ends with a jump to just past its last position.
    total = _ZERO
    for k in range(positions + 1):
        total += jumps[NO_JUMP + positions + 1 - k] * forward[words, k]
    for k in range(positions + 1):
        backward[words, k] = jumps[NO_JUMP + positions + 1 - k] / total
    for j in range(words - 1, -1, -1):
        stay, unlinked = nulls[j], _ONE
        for i in range(positions):
            onward[i] = cells[j, i] * backward[j + 1, i + 1]
            cells[j, i] = linked[j, i] * backward[j + 1, i + 1]
            unlinked -= cells[j, i]
        nulls[j] = max(unlinked, _ZERO)
        for at in range(0, live_counts[j], 4):
            a, b, c, d = live[j, at], live[j, at + 1], live[j, at + 2], live[j, at + 3]
            after_a = after_b = after_c = after_d = _ZERO
            for i in range(np.uint64(positions)):
                step = _ONWARD + i
                after_a += jumps[step - a] * onward[i]
                after_b += jumps[step - b] * onward[i]
                after_c += jumps[step - c] * onward[i]
                after_d += jumps[step - d] * onward[i]
            for state, after in ((a, after_a), (b, after_b), (c, after_c), (d, after_d)):
                backward[j, state] = backward[j + 1, state] * stay + after * leave[state]
                weight = forward[j, state] * leave[state]
                if len(jump_counts) and weight * after > _NEGLIGIBLE_JUMP:
                    for i in range(np.uint64(positions)):
                        step = _ONWARD + i - state
                        jump_counts[step] += weight * jumps[step] * onward[i]
