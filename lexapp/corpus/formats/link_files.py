"""Links that other tools made: Pharaoh's `i-j` pairs and GIZA++'s A3.final."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.arrays import offsets
from lexapp.corpus.formats.detection import Format, detect_format
from lexapp.corpus.formats.giza import read_giza
from lexapp.corpus.formats.side import Side
from lexapp.corpus.links import BACKWARD, FORWARD, SYMMETRIC, Links
from lexapp.errors import InputError
from lexapp.files.text import read_lines

LINK_ORDERS = ("auto", "source-first", "target-first")
_PHARAOH_LINE = r"^(\d{1,9}[-p?]\d{1,9}(\s+|$))*$"
_BLOCK_LINES = 50_000
_COMPARED_PAIRS = 200


class LinkFile(NamedTuple):
    keys: np.ndarray
    """Sorted and distinct: the source token in the upper half of the bits, the target token in the lower."""
    description: str


class _Reading(NamedTuple):
    target_first: bool
    base: int

    def positions(self, links: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return links[1 + self.target_first] - self.base, links[2 - self.target_first] - self.base

    def outside(self, links: np.ndarray, source: Side, target: Side) -> np.ndarray:
        i, j = self.positions(links)
        return (i < 0) | (j < 0) | (i >= source.lengths[links[0]]) | (j >= target.lengths[links[0]])

    def keys(self, links: np.ndarray, source: Side, target: Side) -> np.ndarray:
        i, j = self.positions(links)
        keys = (offsets(source.lengths)[links[0]] + i) << 32 | (offsets(target.lengths)[links[0]] + j)
        keys.sort()
        return keys[np.diff(keys, prepend=-1) != 0]

    def __str__(self) -> str:
        return f"{'target' if self.target_first else 'English'} position first, counted from {self.base}"


def read_links(
    path: Path, reverse: Path | None, order: str, source: Side, target: Side
) -> tuple[Links, list[str]]:
    """The links, and how each file was understood. Two directions merge into their intersection."""
    if order not in LINK_ORDERS:
        raise InputError(f"the link order must be one of {', '.join(LINK_ORDERS)}")
    forward = _read(path, order, source, target, None)
    if reverse is None:
        keys, descriptions = forward.keys, [forward.description]
        flags = np.full(len(keys), FORWARD | SYMMETRIC, np.uint8)
    else:
        backward = _read(reverse, "auto", source, target, forward.keys)
        keys, descriptions = (
            np.concatenate([forward.keys, backward.keys]),
            [forward.description, backward.description],
        )
        keys.sort(kind="stable")
        keys = keys[np.diff(keys, prepend=-1) != 0]
        flags = np.zeros(len(keys), np.uint8)
        flags[np.searchsorted(keys, forward.keys)] |= FORWARD
        flags[np.searchsorted(keys, backward.keys)] |= BACKWARD
        flags[flags == FORWARD | BACKWARD] |= SYMMETRIC
    sources, targets = (keys >> 32).astype(np.int32), keys.astype(np.int32)
    return Links(sources, targets, flags, np.ones(len(keys), np.float32), reverse is not None), descriptions


def _read(path: Path, order: str, source: Side, target: Side, other_direction: np.ndarray | None) -> LinkFile:
    if detect_format(path) is Format.GIZA:
        return _read_giza_links(path, source, target)
    links = _read_pharaoh(path, source)
    sides = [False, True] if order == "auto" else [order == "target-first"]
    readings = [_Reading(target_first, base) for base in (0, 1) for target_first in sides]
    misfits = {reading: int(reading.outside(links, source, target).sum()) for reading in readings}
    best = min(readings, key=misfits.__getitem__)
    _check_inside(path, links, best, source, target, lines_a_pair=1)
    keys = best.keys(links, source, target)
    rival = _Reading(not best.target_first, best.base)
    if misfits.get(rival) == 0 and not np.array_equal(keys, rival_keys := rival.keys(links, source, target)):
        if other_direction is None:
            raise InputError(
                "the links fit the sentences with either language first; "
                "set the link order to say which position comes first",
                path,
                option="--link-order source-first or target-first",
            )
        if np.isin(rival_keys, other_direction).sum() > np.isin(keys, other_direction).sum():
            best, keys = rival, rival_keys
    return LinkFile(keys, f"{path.name}: Pharaoh links, {best}.")


def _read_pharaoh(path: Path, source: Side) -> np.ndarray:
    """Three rows: the pair, and the two numbers as they stand."""
    lines = pc.utf8_trim_whitespace(pa.array(read_lines(path), pa.large_string()))
    wrong = pc.index(pc.match_substring_regex(lines, _PHARAOH_LINE), False).as_py()
    if wrong >= 0:
        found = lines[wrong].as_py()[:40]
        raise InputError(f"expected links like `0-0 1-2`, but found {found!r}", path, wrong + 1)
    filled = np.flatnonzero(pc.binary_length(lines).to_numpy())
    if not len(filled):
        raise InputError("holds no links", path)
    if len(lines) < source.end or filled[-1] >= len(source):
        raise InputError(f"has {len(lines):,} lines, but the text has {len(source):,} sentence pairs", path)
    blocks = []
    for start in range(0, len(filled), _BLOCK_LINES):
        chosen = filled[start : start + _BLOCK_LINES]
        block = lines.take(chosen)
        for mark in "-p?":
            block = pc.replace_substring(block, mark, " ")
        numbers = pc.ascii_split_whitespace(block)
        pair_numbers = np.repeat(chosen.astype(np.int32), pc.list_value_length(numbers).to_numpy() // 2)
        blocks.append(
            np.vstack([pair_numbers, numbers.flatten().cast(pa.int32()).to_numpy().reshape(-1, 2).T])
        )
    return np.hstack(blocks)


def _read_giza_links(path: Path, source: Side, target: Side) -> LinkFile:
    """The file repeats the sentences, which shows which side is which."""
    giza = read_giza(path)
    if len(giza.plain) < source.end or any(giza.plain[len(source) :]) or any(giza.listed[len(source) :]):
        raise InputError(f"has {len(giza.plain):,} sentence pairs, but the text has {len(source):,}", path)
    compared = range(min(source.end, _COMPARED_PAIRS))

    def matches(first: Side, second: Side) -> int:
        return sum(
            _likeness(giza.listed[pair], first.words(pair)) + _likeness(giza.plain[pair], second.words(pair))
            for pair in compared
        )

    straight, crossed = matches(source, target), matches(target, source)
    if max(straight, crossed) < 2 * len(compared):
        raise InputError(f"was made from other sentences or tokens than those of {source.path.name}", path)
    reading = _Reading(crossed > straight, 0)
    _check_inside(path, giza.links, reading, source, target, lines_a_pair=3)
    direction = "target to English" if reading.target_first else "English to target"
    return LinkFile(reading.keys(giza.links, source, target), f"{path.name}: GIZA++ links, {direction}.")


def _likeness(sentence: str, words: list[str]) -> int:
    """2 for the same words, and 1 for as many: GIZA++ is often run on lemmas."""
    given = sentence.lower().split()
    return (len(given) == len(words)) + (given == [word.lower() for word in words])


def _check_inside(
    path: Path, links: np.ndarray, reading: _Reading, source: Side, target: Side, lines_a_pair: int
) -> None:
    outside = reading.outside(links, source, target)
    if outside.any():
        pair, first, second = links[:, outside.argmax()].tolist()
        raise InputError(
            f"the link {first}-{second} ({reading}) lies outside its sentences, which have "
            f"{source.lengths[pair]} English and {target.lengths[pair]} target tokens; "
            "give the text tokenised as it was when it was aligned",
            path,
            (pair + 1) * lines_a_pair,
        )


def write_pharaoh(
    path: Path, links: Links, flag: int, source_starts: np.ndarray, target_starts: np.ndarray
) -> None:
    """The links that have this flag, source position first and counted from 0."""
    link_starts = np.searchsorted(links.source, source_starts.astype(links.source.dtype))
    with path.open("w", encoding="ascii", newline="\n") as stream:
        for start in range(0, len(source_starts) - 1, _BLOCK_LINES):
            bounds = link_starts[start : start + _BLOCK_LINES + 1]
            block = slice(bounds[0], bounds[-1])
            pairs = np.repeat(np.arange(start, start + len(bounds) - 1), np.diff(bounds))
            chosen = links.flags[block] & flag > 0
            positions = (
                links.source[block] - source_starts[pairs],
                links.target[block] - target_starts[pairs],
            )
            cells = pc.binary_join_element_wise(
                *(pa.array(side[chosen]).cast(pa.string()) for side in positions), "-"
            )
            lines = pc.binary_join(pa.ListArray.from_arrays(offsets(chosen)[bounds - bounds[0]], cells), " ")
            stream.writelines(f"{line}\n" for line in lines.to_pylist())
