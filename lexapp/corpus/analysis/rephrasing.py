"""Shows a model questions and commands as statements, and carries its analysis back to the real words.

spaCy's French and German models learnt from newspapers, which seldom ask, command or say *du*. They take the
verb of *Donne-lui le livre* for a name, and analyse *Il lui donne le livre* rightly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexapp.corpus.analysis.tokenizer import Words, plain_form

ADDED = -1
FINITE, IMPERATIVE, SECOND_PERSON = "VerbForm=Fin", "Mood=Imp|VerbForm=Fin", "Person=2|VerbForm=Fin"
PRONOUN, SECOND_PERSON_PRONOUN = "PronType=Prs", "Person=2|PronType=Prs"
PRESENT = "Tense=Pres|VerbForm=Fin"
KNOWN_FEATURES = ("", FINITE, PRESENT, IMPERATIVE, SECOND_PERSON, PRONOUN, SECOND_PERSON_PRONOUN)


class Shown(NamedTuple):
    form: str
    place: int = ADDED
    """Of the word that it stands for, in its sentence."""
    features: str = ""
    """What is certain of that word, whatever the model says."""


Phrase = list[Shown]
"""Stands for neighbouring words, each of them once and in any order."""


class Rules(NamedTuple):
    applies: Callable[[str], object]
    """Whether a sentence with this form needs a look."""
    phrases: Callable[[list[str]], Iterator[Phrase]]
    """From left to right."""


@dataclass(frozen=True)
class Rephrased:
    words: Words
    """As the model is to see them."""
    origins: np.ndarray
    """For each of those, the real token, or ADDED."""
    inner: np.ndarray
    """Whether it continues a phrase, so that no sentence may start there."""
    known: np.ndarray
    """For each real token, its place in KNOWN_FEATURES."""

    @classmethod
    def of(cls, words: Words, rules: Rules | None) -> Self:
        tokens = np.arange(len(words.codes))
        phrases = list(_phrases(words, rules)) if rules else []
        replaced = np.zeros(len(tokens), bool)
        known = np.zeros(len(tokens), np.int32)
        spellings = list(words.spellings)
        # For each word of a phrase: where the phrase stands, its origin, its code, its space, and `inner`.
        rows = []
        for start, phrase in phrases:
            places = [start + word.place for word in phrase if word.place != ADDED]
            replaced[places] = True
            for number, word in enumerate(phrase):
                origin = ADDED if word.place == ADDED else start + word.place
                is_last = number == len(phrase) - 1
                spaced = words.spaced[max(places)] if is_last else not word.form.endswith("'")
                rows.append((min(places), origin, len(spellings), spaced, number > 0))
                spellings.append(word.form)
                if word.features:
                    known[origin] = KNOWN_FEATURES.index(word.features)
        kept = tokens[~replaced]
        before, *columns = np.array(rows, np.int64).reshape(-1, 5).T
        gaps = np.searchsorted(kept, before)
        unchanged = kept, words.codes[kept], words.spaced[kept], np.zeros(len(kept), bool)
        origins, codes, spaced, inner = (
            np.insert(old, gaps, new) for old, new in zip(unchanged, columns, strict=True)
        )
        starts = np.searchsorted(kept, words.starts) + np.searchsorted(before, words.starts)
        return cls(Words(spellings, codes, spaced, starts), origins, inner, known)

    def restored(self, values: np.ndarray) -> np.ndarray:
        """A row for each real token, from a row for each shown one."""
        real = self.origins != ADDED
        rows = np.empty_like(values, shape=(len(self.known), *values.shape[1:]))
        rows[self.origins[real]] = values[real]
        return rows

    def restored_heads(self, distances: np.ndarray) -> np.ndarray:
        """Each real token's distance to its head. One that hangs from an added word becomes a root."""
        heads = self.restored(self.origins[np.arange(len(distances)) + distances])
        return np.where(heads == ADDED, 0, heads - np.arange(len(heads)))

    def restored_openings(self, opens_sentence: np.ndarray) -> np.ndarray:
        """The real tokens that start a sentence."""
        return (np.cumsum(self.origins != ADDED) - (self.origins != ADDED))[opens_sentence]


def _phrases(words: Words, rules: Rules) -> Iterator[tuple[int, Phrase]]:
    """Each with the first token of its sentence."""
    forms = list(map(plain_form, words.spellings))
    tokens = np.flatnonzero(np.array([bool(rules.applies(form)) for form in forms], bool)[words.codes])
    for sentence in np.unique(np.searchsorted(words.starts, tokens, side="right") - 1).tolist():
        start, stop = words.starts[sentence : sentence + 2].tolist()
        for phrase in rules.phrases([forms[code] for code in words.codes[start:stop].tolist()]):
            yield start, phrase
