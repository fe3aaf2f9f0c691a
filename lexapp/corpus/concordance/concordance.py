from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.concordance.lines import Line, around_keyword, marked_sentence
from lexapp.corpus.concordance.orders import by_clarity, by_context, shuffled
from lexapp.corpus.concordance.search import sentences_with
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.hits import Hit, Support, hits_at
from lexapp.corpus.shards import in_threads
from lexapp.files.store import array, numbers

Order = Literal["random", "clear", "left", "right"]

# Clear examples are chosen from this many random hits at a time, so their cost does not grow with the corpus.
POOL = 400
SHORTEST_CLEAR, LONGEST_CLEAR = 6, 14
# In tokens: a word without a sure link is as bad as a sentence that is this much too long.
DOUBTFUL_LINK = 20


@dataclass(frozen=True)
class Query:
    order: Order = "random"
    support: str = ""
    words: str = ""
    """Forms or lemmas that the sentence or its translation must all hold."""
    seed: int = 0


class Page(NamedTuple):
    lines: list[Line]
    total: int


@dataclass(frozen=True, eq=False)
class Concordance:
    """The rows of `hits` (`hits.HITS`) that the supports name."""

    sides: Sides
    hits: pa.Table
    supports: Sequence[Support]
    closest: Sequence[int] = ()
    """The rows that the clear order opens on."""

    def __len__(self) -> int:
        return sum(support.size for support in self.supports)

    def page(self, query: Query, start: int, size: int) -> Page:
        supports = [support for support in self.supports if query.support in ("", support.name)]
        total = sum(support.size for support in supports)
        first, stop = start, start + size
        if query.order == "clear":
            first, stop = first // POOL * POOL, -(-stop // POOL) * POOL

        words = query.words.split()
        if query.order in ("left", "right"):
            rows = self._sorted(self._with_words(_all_rows(supports), words), query.order)
            rows, total = rows[first:stop], len(rows)
        elif words:
            rows = self._with_words(shuffled(supports, query.seed, total), words)
            rows, total = rows[first:stop], len(rows)
        else:
            rows = shuffled(supports, query.seed, stop)[first:]

        if query.order == "clear" and len(rows):
            if self.closest and not (words or query.support):
                rows = _swapped(
                    rows, shuffled(supports, query.seed, len(self.closest)).tolist(), self.closest
                )
            pools = np.split(rows, range(POOL, len(rows), POOL))
            rows = np.concatenate([self._clearest_first(pool) for pool in pools])[start - first :][:size]
        return Page(self._lines(rows), total)

    def lines_at(self, keywords: Sequence[int]) -> list[Line]:
        """A token that is no hit still gets a line, with its linked words marked."""
        rows = _all_rows(self.supports)
        hit_lines = self._lines(rows[np.isin(self._keywords[rows], keywords)])
        lines = {line.keyword: line for line in hit_lines}
        return [
            lines.get(keyword) or self._line(keyword, "", {}, self.sides.linked_to(keyword))
            for keyword in keywords
            if self.sides.has_token(keyword)
        ]

    def hit_at(self, keyword: int) -> Hit | None:
        rows = _all_rows(self.supports)
        return next(iter(self.hits_at(rows[self._keywords[rows] == keyword][:1])), None)

    def hits_at(self, rows: np.ndarray) -> list[Hit]:
        return hits_at(self.hits_in(rows), np.arange(len(rows)))

    def hits_in(self, rows: np.ndarray) -> pa.Table:
        return self.hits.take(rows)

    @cached_property
    def _keywords(self) -> np.ndarray:
        return numbers(self.hits, "keyword")

    def _support_numbers(self, rows: np.ndarray) -> np.ndarray:
        ends = np.array([support.start + support.size if support.size else 0 for support in self.supports])
        by_end = np.argsort(ends)
        return by_end[np.searchsorted(ends[by_end], rows, side="right")]

    def _with_words(self, rows: np.ndarray, words: list[str]) -> np.ndarray:
        if not words:
            return rows
        wanted = np.ones(len(self.sides.text), bool)
        for word in words:
            wanted &= np.logical_or.reduce(
                list(in_threads(partial(sentences_with, word=word), self.sides.texts))
            )
        # Stored order is nearly the corpus's, in which sentences are found many times faster.
        stored = _all_rows(self.supports)
        kept = stored[wanted[self.sides.text.sentence_of(self._keywords[stored])]]
        return rows[np.isin(rows, kept, kind="table")]

    def _sorted(self, rows: np.ndarray, order: Order) -> np.ndarray:
        text, keywords = self.sides.text, self._keywords[rows]
        return rows[by_context(text, keywords, text.sentence_of(keywords), -1 if order == "left" else 1)]

    def _clearest_first(self, rows: np.ndarray) -> np.ndarray:
        keywords = self._keywords[rows]
        sentences = self.sides.text.sentence_of(keywords)
        lengths = np.array([text.lengths_of(sentences) for text in self.sides.texts])
        too_long = np.maximum(lengths.max(axis=0) - LONGEST_CLEAR, 0)
        too_short = np.maximum(SHORTEST_CLEAR - lengths.min(axis=0), 0)
        penalties = too_long + 3.0 * too_short
        if self.sides.other is not None:
            linked = array(self.hits_in(rows), "source_marks")
            counts = np.diff(linked.offsets)
            certainty = np.zeros(len(rows))
            np.maximum.at(
                certainty,
                np.repeat(np.arange(len(rows)), counts),
                self.sides.certainty(np.repeat(keywords, counts), linked.flatten().to_numpy()),
            )
            penalties += DOUBTFUL_LINK * (1 - certainty)
        rows = rows[by_clarity(penalties, self._support_numbers(rows))]
        first = np.array([row for row in self.closest if row in rows], rows.dtype)
        return np.concatenate([first, rows[~np.isin(rows, first)]])

    def _lines(self, rows: np.ndarray) -> list[Line]:
        return [
            self._line(
                hit["keyword"],
                self.supports[support].name,
                dict(zip(hit["marks"], hit["roles"], strict=True)),
                hit["source_marks"],
            )
            for hit, support in zip(self.hits_in(rows).to_pylist(), self._support_numbers(rows), strict=True)
        ]

    def _line(self, keyword: int, support: str, roles: dict[int, str], linked: list[int]) -> Line:
        text, other = self.sides.text, self.sides.other
        sentence = self.sides.sentence_of(keyword)
        translation = [] if other is None else marked_sentence(other, sentence, linked)
        return Line(keyword, sentence, support, *around_keyword(text, sentence, keyword, roles), translation)


def _swapped(rows: np.ndarray, opening: Sequence[int], wanted: Sequence[int]) -> np.ndarray:
    """As if the sequence opened on the wanted rows, with each row still in it once."""
    result = rows.copy()
    for one, other in zip(sorted({*opening} - {*wanted}), sorted({*wanted} - {*opening}), strict=True):
        result[rows == one], result[rows == other] = other, one
    return result


def _all_rows(supports: Sequence[Support]) -> np.ndarray:
    ranges = [np.arange(support.start, support.start + support.size) for support in supports]
    return np.concatenate([np.zeros(0, np.int64), *ranges])
