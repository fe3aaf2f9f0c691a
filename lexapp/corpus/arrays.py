"""Runs and groups of rows in flat arrays, which is how a corpus is handled without a Python object a token."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa

_ROWS_AT_A_TIME = 1 << 16


def offsets(lengths: np.ndarray | Sequence[int], kind: type = np.int64) -> np.ndarray:
    """Where each of these stretches starts when they are laid end to end, and then where the last ends."""
    bounds: np.ndarray = np.zeros(len(lengths) + 1, kind)
    bounds[1:] = lengths
    return np.cumsum(bounds, out=bounds)


def distinct_rows(columns: Iterable[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """For columns of codes: a position of each distinct row, and for every row which of those it equals."""
    keys, bits = np.zeros(1, np.int64), 0
    for codes in columns:
        width = int(codes.max(initial=0)).bit_length()
        if bits + width > 63:
            keys, bits = _numbered(keys).astype(np.int64), len(keys).bit_length()
        keys, bits = keys << width | codes, bits + width
    rows = _numbered(keys)
    examples = np.empty(rows.max(initial=-1) + 1, np.int64)
    examples[rows] = np.arange(len(rows))
    return examples, rows


def _numbered(keys: np.ndarray) -> np.ndarray:
    """Hashing is several times as fast as the sort in np.unique."""
    return pa.array(keys).dictionary_encode().indices.to_numpy()


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`range(start, start + size)` for each run, end to end."""
    bounds = offsets(sizes)
    return np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """The first row of each run of equal values."""
    return np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]])[: len(ordered)])


def group_sum(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the sum over its group."""
    return np.bincount(groups, values)[groups]


def group_max(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the greatest value in its group. Values are not negative."""
    greatest = np.zeros(groups.max(initial=0) + 1, values.dtype)
    np.maximum.at(greatest, groups, values)
    return greatest[groups]


def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """0 where the whole is 0."""
    return np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 0)


def spread(starts: np.ndarray, sizes: np.ndarray, most: np.ndarray | int) -> tuple[np.ndarray, np.ndarray]:
    """Up to `most` rows of each run, evenly apart: for each the number of its run, and the row."""
    taken = np.minimum(sizes, most)
    runs = np.repeat(np.arange(len(sizes)), taken)
    steps = ranges(np.zeros_like(taken), taken)
    return runs, starts[runs] + (2 * steps + 1) * sizes[runs] // (2 * taken[runs])


def best_of_groups(groups: np.ndarray, merit: np.ndarray, most: int) -> np.ndarray:
    """The rows with the greatest merit in each group, by group and then the best first."""
    order = np.lexsort((-merit, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < most]


def stable_order(*keys: np.ndarray) -> np.ndarray:
    """As `lexsort` of whole numbers from 0, with the main key first. One number a row sorts several times as fast."""
    widths = [int(key.max(initial=0)).bit_length() for key in keys]
    bits = len(keys[0]).bit_length()
    if sum(widths) + bits > 63:
        return np.lexsort(keys[::-1])
    packed = np.zeros(len(keys[0]), np.int64)
    for key, width in zip(keys, widths, strict=True):
        packed <<= width
        packed |= key
    packed <<= bits
    for start in range(0, len(packed), _ROWS_AT_A_TIME):
        block = packed[start : start + _ROWS_AT_A_TIME]
        block |= np.arange(start, start + len(block))
    packed.sort()
    packed &= (1 << bits) - 1
    return packed


def counts_of(values: np.ndarray, size: int, kind: type = np.int64) -> np.ndarray:
    """As `bincount`, which would first copy all the values to twice their width."""
    counts: np.ndarray = np.zeros(size, kind)
    np.add.at(counts, values, kind(1))
    return counts
