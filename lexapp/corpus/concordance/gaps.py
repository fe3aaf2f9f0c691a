"""Finding a lemma whose parts may stand apart: *schlägt … vor*, *give it up*, *verpflichten uns*."""

import re

import numpy as np

from lexapp.corpus.concordance.words import as_typed, tokens_of, types_matching, types_spelt
from lexapp.corpus.text import NO_HEAD, PARTICLE, Text
from lexapp.files.store import array

# spaCy's German and English parsers have their own names for the relation.
PARTICLE_RELATIONS = (PARTICLE, "svp", "prt")
# How many other words may stand inside a phrase (*give the car up*), or between a verb and its pronoun.
PHRASE_GAP, REFLEXIVE_GAP = 2, 5

Found = tuple[np.ndarray, np.ndarray]
"""Keywords, and for each a row of the other tokens that belong to it, padded with -1."""


def with_gaps(text: Text, lemma: str, forms_too: bool = False) -> Found:
    words = _words(text, lemma)
    return _phrase(text, words, forms_too) if len(words) > 1 else _word(text, "".join(words), forms_too)


def may_have_gaps(text: Text, lemma: str) -> bool:
    words = _words(text, lemma)
    return len(words) > 1 or bool(len(_separated(text, "".join(words))[0]))


def _words(text: Text, lemma: str) -> list[str]:
    """*S’engager* is `s'` and `engager`, unless the text has it as one word, as it may have *d’abord*."""
    words: list[str] = []
    for word in as_typed(lemma).split():
        elision = re.fullmatch(r"(\w+')(.+)", word)
        words += elision.groups() if elision and not types_spelt(text, word).any() else [word]
    return words


def _word(text: Text, word: str, forms_too: bool) -> Found:
    types = types_matching(text, word, "lemma")
    verbs, particles = _separated(text, word)
    is_lemma = types.any() or len(verbs)
    whole = tokens_of(text, types if is_lemma and not forms_too else types_spelt(text, word))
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


def _phrase(text: Text, words: list[str], forms_too: bool) -> Found:
    """The keyword is the longest word. A reflexive pronoun may be of any person, and on either side."""
    bundles = text.vocabulary("features")
    reflexives = np.array(["Reflex=Yes" in bundle for bundle in bundles], bool)[text.type_codes("features")]
    is_reflexive = [(types_spelt(text, word) & reflexives).any() for word in words]
    place = max(range(len(words)), key=lambda index: (not is_reflexive[index], len(words[index])))
    keywords, marks = _word(text, words[place], forms_too)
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
