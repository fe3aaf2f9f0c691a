"""A corpus seen from the language of the keyword."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import offsets, ranges
from lexapp.corpus.concordance.words import scanned
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.links import SYMMETRIC, Links
from lexapp.corpus.text import Text

NEIGHBOURS = 2
_SENTENCES_A_PIECE = 4000


class Gloss(NamedTuple):
    token: int
    form: str
    linked: list[str]


class Passage(NamedTuple):
    """The sentences before and after one sentence, and that sentence."""

    before: str
    sentence: str
    after: str
    language: str


@dataclass(frozen=True)
class Sides:
    corpus: Corpus
    english: bool = False

    @property
    def texts(self) -> list[Text]:
        """The keyword's side first."""
        texts = [text for text in (self.corpus.text, self.corpus.source) if text is not None]
        return texts[::-1] if self.english else texts

    @property
    def text(self) -> Text:
        return self.texts[0]

    @property
    def other(self) -> Text | None:
        return None if self.corpus.source is None else self.texts[1]

    def has_token(self, token: int) -> bool:
        return 0 <= token < len(self.text.token_types)

    def sentence_of(self, token: int) -> int:
        return self.text.sentence_at(token)

    def linked_to(self, token: int) -> list[int]:
        return self.linked_to_each(np.array([token]))[0].as_py()

    def linked_to_each(self, tokens: np.ndarray) -> pa.ListArray:
        """By symmetric links."""
        links, source = self.corpus.links, self.corpus.source
        if links is None or source is None:
            return pa.ListArray.from_arrays(np.zeros(len(tokens) + 1, np.int32), np.zeros(0, np.int32))
        sentences = self.text.sentence_of(tokens)
        first, last = (links.first_from(source.starts[each]) for each in (sentences, sentences + 1))
        places, owners = ranges(first, last - first), np.repeat(np.arange(len(tokens)), last - first)
        own, other = self._ends(links)
        chosen = (own[places] == tokens[owners]) & (links.flags[places] & SYMMETRIC > 0)
        bounds = offsets(np.bincount(owners[chosen], minlength=len(tokens)))
        return pa.ListArray.from_arrays(bounds.astype(np.int32), other[places[chosen]])

    def best_linked(self, tokens: np.ndarray, values: np.ndarray) -> list[np.ndarray]:
        """For each of these sorted tokens, the greatest of `values` among its linked types, or 0. In pieces."""
        links, source, other = self.corpus.links, self.corpus.source, self.other
        if links is None or source is None or other is None:
            return [np.zeros(len(tokens), values.dtype)]
        cuts = np.append(np.arange(0, len(source), _SENTENCES_A_PIECE), len(source))
        starts, link_cuts = self.text.starts[cuts].astype(tokens.dtype), links.first_from(source.starts[cuts])
        token_cuts, (own_ends, other_ends) = np.searchsorted(tokens, starts), self._ends(links)

        def in_piece(piece: int) -> np.ndarray:
            own = tokens[token_cuts[piece] : token_cuts[piece + 1]] - starts[piece]
            span, is_own = (
                slice(*link_cuts[piece : piece + 2]),
                np.zeros(starts[piece + 1] - starts[piece], bool),
            )
            is_own[own] = True
            ends = own_ends[span] - starts[piece]
            chosen = np.flatnonzero(is_own.take(ends) & (links.flags[span] & SYMMETRIC > 0))
            best = np.zeros(len(is_own), values.dtype)
            np.maximum.at(
                best, ends.take(chosen), values.take(other.token_types.take(other_ends[span].take(chosen)))
            )
            return best.take(own)

        return scanned(in_piece, np.flatnonzero(np.diff(token_cuts)).tolist())

    def certainty(self, tokens: np.ndarray, linked: np.ndarray) -> np.ndarray:
        """The probability of each link; 0 unless it is symmetric and the English word's first."""
        links = self.corpus.links
        if links is None or not len(links.source):
            return np.zeros(len(tokens))
        source, target = (tokens, linked) if self.english else (linked, tokens)
        first = links.first_from(source).clip(max=len(links.source) - 1)
        found = (links.source[first] == source) & (links.target[first] == target)
        return links.posterior[first] * (found & (links.flags[first] & SYMMETRIC > 0))

    def glosses(self, sentence: int) -> list[Gloss]:
        """Each word of a sentence, with the words that it is linked to."""
        if self.other is None:
            return []
        span = self.text.span(sentence)
        tokens = np.arange(span.start, span.stop)
        words = zip(tokens.tolist(), self.text.values("form", span), self.linked_to_each(tokens), strict=True)
        return [
            Gloss(token, form, self.other.values("form", np.sort(linked.values)))
            for token, form, linked in words
        ]

    def passages(self, sentence: int) -> list[Passage]:
        before = range(max(sentence - NEIGHBOURS, 0), sentence)
        after = range(sentence + 1, min(sentence + 1 + NEIGHBOURS, len(self.text)))
        return [
            Passage(
                " ".join(map(text.printed, before)),
                text.printed(sentence),
                " ".join(map(text.printed, after)),
                text.language,
            )
            for text in self.texts
        ]

    def _ends(self, links: Links) -> tuple[np.ndarray, np.ndarray]:
        """On this side, and on the other."""
        return (links.source, links.target) if self.english else (links.target, links.source)
