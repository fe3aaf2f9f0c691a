"""A readable use of each word that no run has as a candidate."""

from collections.abc import Collection, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.concordance.lookup import uses_of
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.concordance.words import WILDCARD, Spellings, as_typed, tokens_of
from lexapp.corpus.hits import Hit
from lexapp.corpus.text import Text
from lexapp.files.store import array, numbers
from lexapp.induction.examples import awkwardness
from lexapp.induction.frames.target import PREFIXING
from lexapp.lexicons.parts_of_speech import framenet_pos

Word = tuple[str, ...]
"""A lemma and its part of speech."""
# In tokens: a use with another tag is as bad as a sentence that is this much too long.
_OTHER_TAG = 1000


def plain_uses(sides: Sides, words: Collection[Word]) -> dict[Word, Hit]:
    """One pass over the corpus finds all that are a token's lemma. Each of the others takes a search."""
    text = sides.text
    found = {
        word: Hit(token, source_marks=sides.linked_to(token)) for word, token in _lemma_tokens(text, words)
    }
    rest = {word: as_typed(word[0]) for word in words if word not in found and WILDCARD not in word[0]}
    spelt = Spellings(text, set(rest.values())).known
    for word, lemma in rest.items():
        may_stand_apart = not lemma.isalnum() or (word[1] == "v" and text.language in PREFIXING)
        if (lemma in spelt or may_stand_apart) and (uses := uses_of(sides, lemma)):
            best = awkwardness(text, numbers(uses.hits, "keyword")).argmin()
            [found[word]] = uses.hits_at(np.array([best]))
    return found


def _lemma_tokens(text: Text, words: Collection[Word]) -> Iterator[tuple[Word, int]]:
    lemmas = sorted({lemma for lemma, _ in words})
    places = pc.index_in(array(text.types, "lemma").dictionary, pa.array(lemmas, pa.string())).fill_null(-1)
    of_type = places.to_numpy()[text.type_codes("lemma")]
    tokens = tokens_of(text, of_type >= 0)
    tokens = tokens[np.argsort(of_type[text.token_types[tokens]], kind="stable")]
    bounds = np.searchsorted(of_type[text.token_types[tokens]], np.arange(len(lemmas) + 1)).tolist()
    spans = {lemma: slice(*bounds[place : place + 2]) for place, lemma in enumerate(lemmas)}
    tags = np.array([framenet_pos(tag) for tag in text.vocabulary("pos")])[text.codes("pos", tokens)]
    penalties = awkwardness(text, tokens)
    for word in words:
        if (span := spans[word[0]]).stop > span.start:
            yield word, int(tokens[span][(penalties[span] + _OTHER_TAG * (tags[span] != word[1])).argmin()])
