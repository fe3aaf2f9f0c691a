"""Idioms and light verbs, such as *tenir compte*: each is a verb of its own, with its noun's complement."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.corpus.text import Text
from lexapp.induction.expressions import LEAST_USES, Expression, find_expressions
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.frames.target import target_words
from lexapp.induction.valency.trees import NONE, Trees
from lexapp.lexicons.notation import verb_spelling

FIXED = "compound:idiom"
# A verb is light if it heads this many expressions.
_LIGHT_VERB = 3


@dataclass(frozen=True, eq=False)
class Idioms:
    lemmas: list[str]
    # An element for each use.
    numbers: np.ndarray
    verbs: np.ndarray
    nouns: np.ndarray

    @classmethod
    def of(cls, text: Text, wanted: bool) -> Self:
        found = _verbal(text) if wanted else []
        none = [np.empty(0, np.int64)]
        return cls(
            [verb_spelling(each.word.lemma) for each in found],
            np.repeat(np.arange(len(found)), [len(each.heads) for each in found]),
            np.concatenate([*none, *(each.heads for each in found)]),
            np.concatenate([*none, *(each.parts[:, -1] for each in found)]),
        )

    def within(self, start: int, stop: int) -> "Idioms":
        own = (self.verbs >= start) & (self.verbs < stop)
        return Idioms(self.lemmas, self.numbers[own], self.verbs[own] - start, self.nouns[own] - start)

    def at(self, tokens: np.ndarray, size: int) -> np.ndarray:
        """The number of the idiom that each of these tokens heads, or NONE."""
        numbers = np.full(size, NONE)
        numbers[self.verbs] = self.numbers
        return numbers[tokens]

    def join(self, trees: Trees) -> None:
        """The noun becomes part of its verb, and the phrase that follows it becomes that verb's argument."""
        verbs, nouns = self.verbs, self.nouns
        after = trees.next[nouns]
        after = np.where(trees.pos("adv")[after], trees.next[after], after)
        phrases = np.where(trees.relation("case", "mark", "det")[after], trees.head[after], NONE)
        holders = np.where(trees.word("de", "d'", "du", "des")[after], verbs, nouns)
        is_held = (trees.head[phrases] == nouns) | (trees.head[phrases] == holders)
        chosen = is_held & (phrases != NONE) & (phrases != verbs) & (phrases != nouns)
        raised = phrases[chosen]
        trees.head[raised] = verbs[chosen]
        is_clause, is_marked = trees.pos("verb", "aux")[raised], trees.has(trees.relation("case"))[raised]
        trees.relation.set(raised[is_clause], "xcomp")
        trees.relation.set(raised[~is_clause & is_marked], "obl:arg")
        trees.relation.set(raised[~is_clause & ~is_marked], "obj")
        trees.head[nouns] = verbs
        trees.relation.set(nouns, FIXED)
        # *Compte tenu de* is a use neither of the idiom nor of *tenir*.
        participles = np.flatnonzero(trees.features.matches("verbform=part") & trees.relation("acl", "advcl"))
        size = np.int64(len(trees.word.values))
        own, turned = (
            trees.lemma.codes[verb] * size + trees.word.codes[noun]
            for verb, noun in ((verbs, nouns), (participles, participles - 1))
        )
        trees.relation.set(participles[np.isin(turned, own)], "amod")


def _verbal(text: Text) -> list[Expression]:
    """With an article, only a light verb makes an idiom: *faire l'objet*, but not *conduire des véhicules*."""
    # A frame shows the reflexive pronoun, so the lemma does not.
    words = target_words(text, FrameSettings(reflexive_verbs=False))
    found = [each for each in find_expressions(text, words, only_verbs=True) if _is_varied(text, each)]
    verbs = [words.of_token[each.heads[0]] for each in found]

    def has_article(parts: np.ndarray) -> bool:
        return "DET" in text.values("pos", parts) or "Definite=" in "".join(text.values("features", parts))

    return [
        each
        for each, verb in zip(found, verbs, strict=True)
        if verbs.count(verb) >= _LIGHT_VERB or not has_article(each.parts[0])
    ]


def _is_varied(text: Text, expression: Expression) -> bool:
    """A sentence that is only repeated makes no idiom."""
    seen: set[bytes] = set()
    for sentence in text.sentence_of(expression.heads).tolist():
        seen.add(text.token_types[text.starts[sentence] : text.starts[sentence + 1]].tobytes())
        if len(seen) == LEAST_USES:
            return True
    return False
