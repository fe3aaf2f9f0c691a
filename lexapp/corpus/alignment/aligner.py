"""Word alignment by two HMMs that are trained to agree (Liang, Taskar and Klein 2006)."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from lexapp.corpus.alignment.batches import Direction, Model, add_counts, decode, expect
from lexapp.corpus.alignment.posteriors import JUMPS, NO_JUMP
from lexapp.corpus.alignment.table import Bitext, Table, build_table, margins
from lexapp.corpus.arrays import offsets
from lexapp.corpus.links import LONGEST_ALIGNED, Links
from lexapp.corpus.shards import cores, in_order

MODEL1_ROUNDS = 3
HMM_ROUNDS = 5
STEM_LETTERS = 5
_BATCH_CELLS = 500_000
_EVEN_JUMP_SHARE = 0.01

Pass = Iterator[tuple[np.ndarray, ...]]


class Tokens(NamedTuple):
    forms: Sequence[str]
    codes: np.ndarray
    """For each token, its place in `forms`."""
    starts: np.ndarray


def align(source: Tokens, target: Tokens, report: Callable[[float], None] = lambda share: None) -> Links:
    """Batches are cut by size and summed in order, so the links are the same on any number of threads."""
    source_stems, source_words = _stems(source)
    target_stems, target_words = _stems(target)
    bitext = Bitext(
        source_stems,
        source.starts.astype(np.int64),
        target_stems,
        target.starts.astype(np.int64),
        len(source_words),
        len(target_words),
    )
    lengths = np.diff([source.starts, target.starts])
    pairs = np.flatnonzero((lengths.min(axis=0) > 0) & (lengths.max(axis=0) <= LONGEST_ALIGNED))
    cells = lengths.prod(axis=0)[pairs]
    cuts = np.flatnonzero(np.diff(offsets(cells)[:-1] // _BATCH_CELLS)) + 1
    batches = list(zip(np.split(pairs, cuts), map(np.sum, np.split(cells, cuts)), strict=True))
    table = build_table(bitext, pairs)
    rounds, threads = MODEL1_ROUNDS + HMM_ROUNDS, cores()

    with ThreadPoolExecutor(threads) as pool:

        def run(step: Callable, model: Model, passes_done: int) -> Pass:
            tasks = (partial(step, bitext, table, model, *batch) for batch in batches)
            for done, result in enumerate(in_order(pool.submit, threads, tasks), 1):
                report((passes_done + done / len(batches)) / (rounds + 1))
                yield result

        model = _uniform_model(bitext, table)
        for done in range(rounds):
            model = _reestimate(bitext, table, run(expect, model, done), done + 1 >= MODEL1_ROUNDS)
        sources, targets, flags, posteriors = map(
            np.concatenate, zip(*run(decode, model, rounds), strict=True)
        )
    return Links(sources, targets, flags, posteriors, directional=True)


def _stems(tokens: Tokens) -> tuple[np.ndarray, list[str]]:
    """Each token's stem, and the stems from the most frequent down. Numbers stay whole."""
    stems = [form if form[:1].isdigit() else form.lower()[:STEM_LETTERS] for form in tokens.forms]
    distinct, stem_of_form = np.unique(np.array(stems, object), return_inverse=True)
    frequencies = np.bincount(stem_of_form, np.bincount(tokens.codes, minlength=len(stems)), len(distinct))
    order = np.argsort(-frequencies, kind="stable")
    return np.argsort(order).astype(np.uint32)[stem_of_form][tokens.codes], distinct[order].tolist()


def _uniform_model(bitext: Bitext, table: Table) -> Model:
    source, target, jumps = (
        np.ones(size, np.float32) for size in (bitext.source_words, bitext.target_words, JUMPS)
    )
    counts = np.ones(len(table.targets), np.float32)
    return Model(counts, Direction(source, target, jumps), Direction(target, source, jumps), False)


def _reestimate(bitext: Bitext, table: Table, expectations: Pass, uses_jumps: bool) -> Model:
    counts, jumps = np.zeros(len(table.targets)), np.zeros((2, JUMPS))
    source_unlinked, target_unlinked = np.zeros(bitext.source_words), np.zeros(bitext.target_words)
    for slots, slot_counts, batch_source, batch_target, batch_jumps in expectations:
        add_counts(counts, slots, slot_counts)
        source_unlinked += batch_source
        target_unlinked += batch_target
        jumps += batch_jumps
    by_source, by_target = margins(table, counts, bitext.target_words)
    return Model(
        counts.astype(np.float32),
        _direction(by_source, target_unlinked, jumps[0]),
        _direction(by_target, source_unlinked, jumps[1]),
        uses_jumps,
    )


def _direction(totals: np.ndarray, unlinked: np.ndarray, jump_counts: np.ndarray) -> Direction:
    # Until jumps have been counted, and wherever they are few, short steps forward are the likeliest.
    jumps = jump_counts + 1 / (1 + np.abs(np.arange(JUMPS) - NO_JUMP - 1))
    jumps = jumps / jumps.sum() + _EVEN_JUMP_SHARE / JUMPS
    nulls = (unlinked + 1e-3) / (unlinked + 1e-3).sum()
    scales = 1 / (totals + 1e-6)
    return Direction(scales.astype(np.float32), nulls.astype(np.float32), jumps.astype(np.float32))
