"""A concordance of any word or phrase. Its supports are the translations."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.arrays import offsets, ranges
from lexapp.corpus.concordance.concordance import Concordance
from lexapp.corpus.concordance.gaps import Found, may_have_gaps, with_gaps
from lexapp.corpus.concordance.search import Spans, search
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.concordance.words import WILDCARD, scanned
from lexapp.corpus.hits import HITS, Support
from lexapp.corpus.text import Text
from lexapp.files.removal import mapping_cache
from lexapp.files.store import array

UNLINKED = "(no link)"
_NONE = np.zeros(0, np.int32), np.zeros((0, 0), np.int32)


@dataclass(frozen=True, eq=False, kw_only=True)
class _LookedUp(Concordance):
    """Its `hits` has only the keywords. The rest is worked out for the rows that are shown."""

    marks: np.ndarray

    def hits_in(self, rows: np.ndarray) -> pa.Table:
        keywords, marks = self._keywords[rows], self.marks[rows]
        present = marks >= 0
        bounds = offsets(present.sum(axis=1)).astype(np.int32)
        roles = pa.DictionaryArray.from_arrays(np.zeros(present.sum(), np.int8), [""])
        own = (pa.ListArray.from_arrays(bounds, values) for values in (marks[present], roles))
        return pa.table([keywords, *own, self.sides.linked_to_each(keywords)], HITS.names).cast(HITS)


@mapping_cache(8)
def look_up(sides: Sides, query: str, apart: bool = False) -> Concordance:
    """A line for each hit of the plain `search`; with `apart`, also for those that `found_apart` adds."""
    found = _as_found(sides.text, search(sides.text, query))
    return _concordance(sides, *(_joined(found, found_apart(sides.text, query)) if apart else found))


@mapping_cache(8)
def uses_of(sides: Sides, lemma: str) -> Concordance:
    """Of an entry's lemma, whole or apart. Other words that have a form like it stay out."""
    keywords, marks = with_gaps(sides.text, lemma)
    if len(keywords) or WILDCARD in lemma:
        return _concordance(sides, keywords, marks)
    # The corpus may split it otherwise, as at a hyphen.
    return look_up(sides, lemma)


@mapping_cache(8)
def found_apart(text: Text, query: str) -> Found:
    """What the plain search leaves out, since the words do not follow each other as typed."""
    keywords, marks = with_gaps(text, query, forms_too=True) if may_have_gaps(text, query) else _NONE
    if not len(keywords):
        return keywords, marks
    starts, stops = search(text, query)
    outside = keywords >= np.append(0, stops)[np.searchsorted(starts, keywords, side="right")]
    return keywords[outside], marks[outside]


def _as_found(text: Text, spans: Spans) -> Found:
    """The keyword stands where the hits' words are longest, which is seldom at an article or a pronoun."""
    starts, stops = spans
    width = int((stops - starts).max(initial=1))
    if width == 1:
        return starts, np.zeros((len(starts), 0), np.int32)
    tokens = starts[:, None] + np.arange(width, dtype=np.int32)
    inside = tokens < stops[:, None]
    lengths = pc.utf8_length(array(text.types, "form").dictionary).to_numpy()[text.type_codes("form")]
    place = (lengths[text.token_types.take(tokens, mode="clip")] * inside).sum(axis=0).argmax()
    keywords = np.minimum(tokens[:, place], stops - 1)
    return keywords, np.where(inside & (tokens != keywords[:, None]), tokens, -1)


def _joined(*parts: Found) -> Found:
    width = max(marks.shape[1] for _, marks in parts)
    padded = [np.pad(marks, [(0, 0), (0, width - marks.shape[1])], constant_values=-1) for _, marks in parts]
    keywords = np.concatenate([keywords for keywords, _ in parts])
    order = np.argsort(keywords)
    return keywords[order], np.concatenate(padded)[order]


def _concordance(sides: Sides, keywords: np.ndarray, marks: np.ndarray) -> Concordance:
    keywords, supports = keywords.astype(np.int32, copy=False), [Support("", 0, len(keywords))]
    if sides.other is not None:
        numbers, supports = _by_translation(sides, sides.other, keywords)
        keywords, marks = (_sorted_by(numbers, len(supports), each) for each in (keywords, marks))
    return _LookedUp(sides, pa.table({"keyword": keywords}), supports, marks=marks)


def _by_translation(
    sides: Sides, other: Text, keywords: np.ndarray
) -> tuple[list[np.ndarray], list[Support]]:
    """Each keyword's translation as a number, in pieces; and their supports, once the keywords are sorted by it.

    A keyword with several links goes by the longest word, which is seldom the article or auxiliary.
    """
    lemmas, ranks = _lemmas_by_length(other)
    pieces, sizes = sides.best_linked(keywords, ranks), np.zeros(len(lemmas), int)
    for piece in pieces:
        np.add.at(sizes, piece, 1)
    met = np.flatnonzero(sizes)
    supports = map(Support, lemmas.take(met).to_pylist(), offsets(sizes[met]).tolist(), sizes[met].tolist())
    numbers = ((sizes > 0).cumsum() - 1).clip(0).astype(np.min_scalar_type(len(met)))
    return list(map(numbers.take, pieces)), sorted(supports, key=lambda support: -support.size)


def _sorted_by(pieces: list[np.ndarray], limit: int, rows: np.ndarray) -> np.ndarray:
    """By numbers below `limit`. An article has millions, so each piece is sorted within the processor's cache."""
    if not rows.size:
        return rows
    counts = np.array([np.bincount(piece, minlength=limit) for piece in pieces])
    places, starts = offsets(counts.T.ravel())[:-1].reshape(limit, -1), offsets(counts.sum(axis=1))
    ordered = np.empty_like(rows)

    def place(number: int) -> None:
        own = rows[starts[number] :].take(np.argsort(pieces[number], kind="stable"), axis=0)
        ordered[ranges(places[:, number], counts[number])] = own

    scanned(place, range(len(pieces)))
    return ordered


@mapping_cache(8)
def _lemmas_by_length(text: Text) -> tuple[pa.Array, np.ndarray]:
    """After UNLINKED; and for each type, the place of its lemma among them."""
    lemmas = array(text.types, "lemma").dictionary
    order = np.argsort(pc.utf8_length(lemmas).to_numpy(), kind="stable")
    places = np.argsort(order).astype(np.int32) + 1
    return pa.concat_arrays([pa.array([UNLINKED]), lemmas.take(order)]), places[text.type_codes("lemma")]
