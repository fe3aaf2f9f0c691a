"""A corpus seen from the language of the keyword."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexapp.corpus.concordance.words import places_where
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.links import SYMMETRIC
from lexapp.corpus.text import Text

NEIGHBOURS = 2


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

    def links(self, which: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray]:
        """Those of the chosen links that are symmetric: their tokens on this side, and on the other."""
        links = self.corpus.links
        if links is None:
            return np.zeros(0, np.int32), np.zeros(0, np.int32)
        symmetric = links.flags[which] & SYMMETRIC > 0
        source, target = links.source[which][symmetric], links.target[which][symmetric]
        return (source, target) if self.english else (target, source)

    def links_of(self, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """As `links`, for all that touch these tokens, ordered by them."""
        if self.corpus.links is None:
            return self.links(slice(0))
        wanted = np.zeros(len(self.text.token_types), bool)
        wanted[tokens] = True
        ends = self.corpus.links.source if self.english else self.corpus.links.target
        own, other = self.links(places_where(wanted, ends))
        order = np.argsort(own, kind="stable")
        return own[order], other[order]

    def certainty(self, tokens: np.ndarray, linked: np.ndarray) -> np.ndarray:
        """The probability of each link; 0 unless it is symmetric and the English word's first."""
        links = self.corpus.links
        if links is None or not len(links.source):
            return np.zeros(len(tokens))
        source, target = (tokens, linked) if self.english else (linked, tokens)
        first = np.searchsorted(links.source, source.astype(links.source.dtype)).clip(
            max=len(links.source) - 1
        )
        found = (links.source[first] == source) & (links.target[first] == target)
        return links.posterior[first] * (found & (links.flags[first] & SYMMETRIC > 0))

    def linked_to(self, token: int) -> list[int]:
        own, other = self._sentence_links(self.sentence_of(token))
        return other[own == token].tolist()

    def glosses(self, sentence: int) -> list[Gloss]:
        """Each word of a sentence, with the words that it is linked to."""
        if self.other is None:
            return []
        own, other = self._sentence_links(sentence)
        span = self.text.span(sentence)
        return [
            Gloss(token, form, self.other.values("form", np.sort(other[own == token])))
            for token, form in enumerate(self.text.values("form", span), span.start)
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

    def _sentence_links(self, sentence: int) -> tuple[np.ndarray, np.ndarray]:
        if self.corpus.source is None or self.corpus.links is None:
            return self.links(slice(0))
        return self.links(self.corpus.links.within(self.corpus.source.span(sentence)))
