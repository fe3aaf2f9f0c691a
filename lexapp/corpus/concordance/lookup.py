"""A concordance of any lemma. Its supports are the lemma's translations."""

from functools import lru_cache

import numpy as np
import pyarrow as pa

from lexapp.corpus.concordance.concordance import Concordance
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.concordance.words import tokens_of, typed_words, types_matching, types_spelt
from lexapp.corpus.hits import HITS, Support
from lexapp.corpus.text import NO_HEAD, PARTICLE, Text
from lexapp.files.store import array

UNLINKED = "(no link)"
# spaCy's German and English parsers have their own names for the relation.
PARTICLE_RELATIONS = (PARTICLE, "svp", "prt")
# How many other words may stand inside a phrase (*give the car up*), or between a verb and its pronoun.
PHRASE_GAP, REFLEXIVE_GAP = 2, 5

Found = tuple[np.ndarray, np.ndarray]
"""Keywords, and for each a row of the other tokens that belong to it, padded with -1."""


@lru_cache(maxsize=8)
def look_up(sides: Sides, lemma: str) -> Concordance:
    """Also finds a word form, a phrase such as *give up*, and *vorschlagen* in *schlägt … vor*."""
    words = typed_words(lemma, [sides.text])
    keywords, marks = _phrase(sides.text, words) if len(words) > 1 else _word(sides.text, "".join(words))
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


def _word(text: Text, word: str) -> Found:
    types = types_matching(text, word, "lemma")
    verbs, particles = _separated(text, word)
    whole = tokens_of(text, types if types.any() or len(verbs) else types_spelt(text, word))
    if not len(verbs):
        return whole, np.zeros((len(whole), 0), whole.dtype)
    keywords, first = np.unique(np.concatenate([verbs, whole]), return_index=True)
    return keywords, np.concatenate([particles, np.full(len(whole), -1)])[first, None]


def _separated(text: Text, word: str) -> tuple[np.ndarray, np.ndarray]:
    """Verbs that make up the word with a particle, and those particles."""
    is_particle = np.logical_or.reduce(
        [types_matching(text, name, "relation") for name in PARTICLE_RELATIONS]
    )
    forms = array(text.types, "form").filter(is_particle).to_pylist()
    found = [np.zeros((2, 0), np.int64)]
    for form in sorted({form.lower() for form in forms if word.lower().startswith(form.lower())}):
        verbs = tokens_of(text, types_matching(text, word[len(form) :], "lemma"))
        if not len(verbs):
            continue
        particles = tokens_of(text, is_particle & types_matching(text, form, "form"))
        starts = text.starts[text.sentence_of(particles)]
        # Tagged text has no heads; there a particle belongs to the last such verb before it.
        last_verb = np.append(-1, verbs)[np.searchsorted(verbs, particles)]
        heads = np.where(text.heads[particles] == NO_HEAD, last_verb, starts + text.heads[particles])
        found.append(np.array([heads, particles])[:, (heads >= starts) & np.isin(heads, verbs)])
    verbs, particles = np.hstack(found)
    return verbs, particles


def _phrase(text: Text, words: list[str]) -> Found:
    """The keyword is the longest word. A reflexive pronoun may be of any person, and on either side."""
    bundles = text.vocabulary("features")
    reflexives = np.array(["Reflex=Yes" in bundle for bundle in bundles], bool)[text.type_codes("features")]
    is_reflexive = [(types_spelt(text, word) & reflexives).any() for word in words]
    place = max(range(len(words)), key=lambda index: (not is_reflexive[index], len(words[index])))
    keywords, marks = _word(text, words[place])
    for index, word in enumerate(words):
        if index == place:
            continue
        types, side = types_spelt(text, word), np.sign(index - place)
        if is_reflexive[index]:
            types |= reflexives
            distances = np.outer(np.arange(1, REFLEXIVE_GAP + 2), [side, -side]).ravel()
        else:
            distances = side * np.arange(1, abs(index - place) + PHRASE_GAP + 1)
        nearest = _nearest(text, keywords, types, distances)
        keywords, marks = keywords[nearest >= 0], np.column_stack([marks, nearest])[nearest >= 0]
    return keywords, marks


def _nearest(text: Text, keywords: np.ndarray, types: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """For each keyword, the first token of these types at one of the distances in its sentence, or -1."""
    sentences = text.sentence_of(keywords)
    starts, stops = text.starts[sentences], text.starts[sentences + 1]
    nearest = np.full(len(keywords), -1)
    for distance in distances[::-1]:
        near = keywords + distance
        fits = (near >= starts) & (near < stops) & types[text.token_types.take(near, mode="clip")]
        nearest[fits] = near[fits]
    return nearest
