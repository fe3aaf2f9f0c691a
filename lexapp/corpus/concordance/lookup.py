"""A concordance of any word or phrase. Its supports are the translations."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.concordance.concordance import Concordance
from lexapp.corpus.concordance.gaps import Found, with_gaps
from lexapp.corpus.concordance.search import Spans, search
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.concordance.words import WILDCARD
from lexapp.corpus.hits import HITS, Support
from lexapp.corpus.text import Text
from lexapp.files.store import array

UNLINKED = "(no link)"


@lru_cache(maxsize=8)
def look_up(sides: Sides, query: str, apart: bool = False) -> Concordance:
    """A line for each hit of the plain `search`; with `apart`, also for those that `found_apart` adds."""
    found = _as_found(sides.text, search(sides.text, query))
    return _concordance(sides, *(_joined(found, found_apart(sides.text, query)) if apart else found))


@lru_cache(maxsize=8)
def uses_of(sides: Sides, lemma: str) -> Concordance:
    """Of an entry's lemma, whole or apart. Other words that have a form like it stay out."""
    keywords, marks = with_gaps(sides.text, lemma)
    if len(keywords) or WILDCARD in lemma:
        return _concordance(sides, keywords, marks)
    # The corpus may split it otherwise, as at a hyphen.
    return look_up(sides, lemma)


@lru_cache(maxsize=8)
def found_apart(text: Text, query: str) -> Found:
    """What the plain search leaves out, since the words do not follow each other as typed."""
    keywords, marks = with_gaps(text, query, forms_too=True)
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
    own, linked = sides.links_of(keywords)
    # Four bytes a number throughout: for an article, filling new memory is most of the work.
    keywords = keywords.astype(np.int32, copy=False)
    offsets = np.append(np.searchsorted(own, keywords).astype(np.int32), np.int32(len(own)))
    present = marks >= 0
    mark_offsets = np.zeros(len(keywords) + 1, np.int32)
    np.cumsum(present.sum(axis=1, dtype=np.int32), out=mark_offsets[1:])
    roles = pa.DictionaryArray.from_arrays(np.zeros(present.sum(), np.int8), [""])
    columns = [
        keywords,
        pa.ListArray.from_arrays(mark_offsets, marks[present]),
        pa.ListArray.from_arrays(mark_offsets, roles),
        pa.ListArray.from_arrays(offsets, linked),
    ]
    hits = pa.table(columns, HITS.names).cast(HITS)
    if sides.other is None:
        return Concordance(sides, hits, [Support("", 0, len(hits))])
    order, supports = _by_translation(sides.other, linked, offsets)
    return Concordance(sides, hits.take(order), supports)


def _by_translation(other: Text, linked: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, list[Support]]:
    """A keyword with several links goes by the longest word, which is seldom the article or auxiliary."""
    # Counted and not sorted, since an article has millions of links.
    link_codes = other.codes("lemma", linked)
    is_linked = np.bincount(link_codes) > 0
    codes, by_link = np.flatnonzero(is_linked), (is_linked.cumsum(dtype=np.int32) - 1)[link_codes]
    lemmas = array(other.types, "lemma").dictionary.take(codes).to_pylist()
    by_length = np.argsort([len(lemma) for lemma in lemmas], kind="stable")
    names = [UNLINKED, *(lemmas[index] for index in by_length)]
    has_link = np.diff(offsets) > 0
    ranks = (np.argsort(by_length) + 1).astype(np.min_scalar_type(len(names)))
    chosen = np.zeros(len(has_link), ranks.dtype)
    chosen[has_link] = np.maximum.reduceat(ranks[by_link], offsets[:-1][has_link])
    sizes = np.bincount(chosen, minlength=len(names))
    supports = map(Support, names, (sizes.cumsum() - sizes).tolist(), sizes.tolist())
    largest_first = sorted(
        (support for support in supports if support.size), key=lambda support: -support.size
    )
    return np.argsort(chosen, kind="stable"), largest_first
