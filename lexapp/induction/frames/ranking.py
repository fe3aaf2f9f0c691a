"""One list of candidates from all sources, with one score.

docs/frame-induction.md has the formula. Its constants and the cut-off were chosen on the tuning parts of
benchmarks/frame_ranking.py.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.arrays import best_of_groups, counts_of, offsets
from lexapp.corpus.hits import HITS, SUPPORTS, USES
from lexapp.files.store import array, numbers
from lexapp.induction.frames.meanings import Meanings, values_at
from lexapp.induction.frames.projection import Projection
from lexapp.induction.frames.score import CUT_OFF, LINK_PARTS
from lexapp.induction.frames.trust import has_like_unit, trust
from lexapp.induction.frames.words import WordTokens
from lexapp.lexicons.framenet import FrameNet

_PAPER_COUNTS = ("count", "count_bd", "count_frd", "count_bd_frd")
_ENTROPIES = ("entropy", "entropy_mod", "entropy_bd", "entropy_mod_bd")
_LEAST_POSTERIOR, _MOST_FRAMES = 0.03, 5
_FLOOR = 0.003
_NO_LIKE_UNIT = 0.3
# In place of the square root, without an encoder, so that one cut-off serves both.
_WITHOUT_ENCODER = 0.25
# The encoder's own vote, where links have had their chance and where they have not.
_VOTE_BESIDE_LINKS, _VOTE_ALONE = 0.01, 0.14


def ranked_candidates(
    framenet: FrameNet,
    words: WordTokens,
    projection: Projection | None,
    listed: pa.Table | None,
    meanings: Meanings | None,
    unaligned: np.ndarray,
    language: str,
) -> tuple[pa.Table, pa.Table]:
    """The candidates and their hits. `unaligned` is the share of each word's uses that has no translation."""
    frames = list(framenet.frames)
    tables = [projection.paper, projection.ranked] if projection else [None, None]
    known = [None if table is None else _keys(table, frames) for table in (*tables, listed)]
    keys = np.unique(
        np.concatenate([each for each in (*known, meanings and _proposed(meanings)) if each is not None])
    )
    paper, linked, looked_up = (_Source(keys, *each) for each in zip((*tables, listed), known, strict=True))
    word, frame = np.divmod(keys, len(frames))
    vocabulary = list(words.vocabulary)
    counts = counts_of(words.of_token, len(vocabulary))
    uses = counts[word]

    sources = {"link_score": linked.values("score"), "dictionary_score": looked_up.values("score")}
    translated = sources["link_score"] * _corroborated(linked.values("corroboration"))
    # The root evens out small dictionaries, whose few translations all look strong, and large ones.
    translated += np.sqrt(sources["dictionary_score"]) / 2
    translated *= np.where(has_like_unit(framenet, vocabulary, word, frame), 1, _NO_LIKE_UNIT)
    if meanings:
        sources["encoder"] = posterior = values_at(meanings.of_words, word, frame)
        vote = _VOTE_BESIDE_LINKS + (_VOTE_ALONE - _VOTE_BESIDE_LINKS) * unaligned[word]
        vote *= uses / (uses + 1)
        score = translated * np.sqrt(posterior + _FLOOR) + vote * posterior
    else:
        score = translated * _WITHOUT_ENCODER
    sources["trust"] = trust(vocabulary, counts, np.unique(word), language)[word]
    score *= sources["trust"]

    hits = [projection.hits] if projection else []
    has_links = paper.has | linked.has
    supports = [paper.supports(paper.has), linked.supports(~paper.has), looked_up.supports(~has_links)]
    if meanings:
        supports.append(_own_uses(meanings, word, ~has_links, sum(map(len, hits))))
        hits.append(words.hits(meanings.uses.tokens))
    columns = {
        "frame": pa.array(frames, pa.string()).take(frame),
        "lemma": pa.array([each.lemma for each in vocabulary], pa.string()).take(word),
        "pos": pa.array([each.pos for each in vocabulary], pa.string()).take(word),
        **{
            name: np.where(paper.has, paper.values(name), linked.values(name))
            for name in (*_PAPER_COUNTS, *_ENTROPIES)
        },
        **{part.column: linked.values(part.column) for part in LINK_PARTS},
        **sources,
        "score": score,
        "default_score": score,
        "kept": score >= CUT_OFF,
        # Without links there is no paper's list, and samples take every candidate.
        "nof": paper.has if projection else np.ones(len(keys), bool),
        "supports": _joined(supports, len(keys)),
        "word": word.astype(np.int32),
        "uses": uses.astype(np.int32),
    }
    columns |= {name: columns[name].astype(np.int32) for name in _PAPER_COUNTS}
    return pa.table(columns), pa.concat_tables(hits or [HITS.empty_table()])


def _corroborated(corroboration: np.ndarray) -> np.ndarray:
    """A lone support is often an English word whose usual sense FrameNet lacks: *mystery* is only a Text there."""
    return np.sqrt(np.minimum(1, 0.1 + 5 * corroboration))


class _Source:
    """One source's candidates, in the places of the joint list."""

    def __init__(self, keys: np.ndarray, table: pa.Table | None, own: np.ndarray | None) -> None:
        self._table, self._places = table, np.searchsorted(keys, [] if own is None else own)
        self.has = np.zeros(len(keys), bool)
        self.has[self._places] = True

    def values(self, name: str) -> np.ndarray:
        found = np.zeros(len(self.has))
        if self._table is not None:
            found[self._places] = numbers(self._table, name)
        return found

    def supports(self, wanted: np.ndarray) -> tuple[np.ndarray, pa.Array]:
        """Each with the place of its candidate."""
        if self._table is None:
            return self._places, pa.array([], SUPPORTS.value_type)
        lists = array(self._table, "supports").filter(wanted[self._places])
        return self._places[wanted[self._places]][pc.list_parent_indices(lists).to_numpy()], lists.flatten()


def _keys(table: pa.Table, frames: Sequence[str]) -> np.ndarray:
    frame = pc.index_in(table["frame"], pa.array(frames, pa.string())).to_numpy()
    return numbers(table, "word").astype(np.int64) * len(frames) + frame


def _proposed(meanings: Meanings) -> np.ndarray:
    """Each word's likeliest frames. One that only a dictionary has gets none but the dictionary's."""
    cells = meanings.of_words.tocoo()
    best, several = (best_of_groups(cells.row, cells.data, most) for most in (1, _MOST_FRAMES))
    chosen = np.union1d(best, several[cells.data[several] >= _LEAST_POSTERIOR])
    chosen = chosen[meanings.uses.sizes[cells.row[chosen]] > 0]
    return cells.row[chosen].astype(np.int64) * cells.shape[1] + cells.col[chosen]


def _own_uses(
    meanings: Meanings, word: np.ndarray, wanted: np.ndarray, first: int
) -> tuple[np.ndarray, pa.Array]:
    uses = meanings.uses
    places = np.flatnonzero(wanted & (uses.sizes[word] > 0))
    bounds = (values[word[places]].astype(np.int32) for values in (uses.starts + first, uses.sizes))
    return places, pa.StructArray.from_arrays(
        [pa.repeat(USES, len(places)), *bounds], fields=list(SUPPORTS.value_type)
    )


def _joined(parts: list[tuple[np.ndarray, pa.Array]], count: int) -> pa.Array:
    places = np.concatenate([part[0] for part in parts])
    supports = pa.concat_arrays([part[1] for part in parts]).take(np.argsort(places, kind="stable"))
    return pa.ListArray.from_arrays(offsets(np.bincount(places, minlength=count)).astype(np.int32), supports)
