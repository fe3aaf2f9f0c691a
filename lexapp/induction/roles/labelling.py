"""Gives each argument of a use a frame element, or none.

The constants were chosen on the development parts of benchmarks/roles.py.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate
from typing import Self

import numpy as np
from scipy.optimize import linear_sum_assignment

from lexapp.induction.meaning.loading import Loaded
from lexapp.induction.roles.arguments import Argument, Bond, Parses, Predication
from lexapp.induction.roles.fillers import Fillers
from lexapp.induction.roles.phrases import Phrase, phrases_of
from lexapp.induction.roles.sentences import Placed, Use
from lexapp.induction.roles.slots import english_positions
from lexapp.induction.roles.tables import Tables
from lexapp.induction.roles.valences import Valences
from lexapp.induction.valency.trees import NONE
from lexapp.lexicons.notation import REFLEXIVE, Slot
from lexapp.lexicons.patterns import RoleSpan
from lexapp.progress import Progress, no_progress

BLOCK_USES = 60_000
"""More than these at a time would only take memory."""
_FILLER, _LIKENESS = 0.8, 10
# By what the parse says of a phrase: how much that speaks for a central element, and what having none is worth.
_CENTRAL = {Bond.ARGUMENT: 4.0, Bond.UNTOLD: 3.0, Bond.MODIFIER: 2.5, Bond.EPITHET: 1.0}
_NONE = {Bond.ARGUMENT: -5.0, Bond.UNTOLD: -1.5, Bond.MODIFIER: -1.25, Bond.EPITHET: -1.25}
_SHARED = 0.5


class Labeller:
    def __init__(self, tables: Tables, language: str, fillers: Fillers | None = None) -> None:
        self._tables, self._fillers = tables, fillers
        self._rates = cache(self._log_rates)
        self._weights = cache(lambda *slot: tables.weights(english_positions(language, *slot)))

    @classmethod
    def of(cls, valences: Valences, language: str, encoder: Loaded | None, progress: Progress) -> Self:
        return cls(Tables(valences), language, Fillers.of(valences, encoder, progress) if encoder else None)

    def __call__(
        self, uses: Sequence[Use], placed: Placed, progress: Progress = no_progress
    ) -> list[list[RoleSpan]]:
        """For each use its arguments, in the order of the sentence."""
        progress("Finding arguments", 0)
        words = placed.words(uses)
        parses = Parses(placed.text, words)
        predications = [parses.predication(word, use.pos) for use, word in zip(uses, words, strict=True)]
        phrases = [phrases_of(*each, parses, placed) for each in zip(uses, words, predications, strict=True)]
        vectors: Sequence[np.ndarray | None] = [None] * len(uses)
        if self._fillers:
            every = [phrase.words for own in phrases for phrase in own]
            encoded = self._fillers.vectors(every, partial(progress, "Reading the arguments"))
            vectors = np.split(encoded, list(accumulate(map(len, phrases)))[:-1])
        progress("Choosing roles", 0)
        found = list(map(self._labelled, uses, predications, phrases, vectors))
        for labels, word, (*_, pronoun) in zip(found, words, predications, strict=True):
            if pronoun != NONE and pronoun not in word:
                labels.append(RoleSpan("", placed.starts[pronoun], placed.ends[pronoun], str(REFLEXIVE)))
        return list(map(_apart, found))

    def _labelled(
        self, use: Use, predication: Predication, phrases: list[Phrase], vectors: np.ndarray | None
    ) -> list[RoleSpan]:
        arguments, table = predication.arguments, self._tables.of(use.frame)
        roles = [""] * len(arguments)
        if arguments and table.roles:
            slots = tuple(each.slot for each in arguments)
            scores = (
                self._rates(
                    use.frame, predication.pos, slots, predication.reflexive != NONE, tuple(use.supports)
                )
                + _FILLER * np.array([table.by_filler[each.filler] for each in phrases])
                + np.outer([_CENTRAL[each.bond] for each in arguments], table.centrality)
            )
            if self._fillers and vectors is not None:
                likeness = np.einsum("aw,rw->ar", vectors, self._fillers.centroids(use.frame, table.roles))
                scores += _LIKENESS * (likeness - likeness.mean(axis=1, keepdims=True))
            roles = [[*table.roles, *roles][number] for number in _assigned(scores, arguments)]
        return [
            RoleSpan(role, *span, str(argument.slot))
            for role, argument, phrase in zip(roles, arguments, phrases, strict=True)
            for span in phrase.spans
        ]

    def _log_rates(
        self, frame: str, pos: str, slots: tuple[Slot, ...], reflexive: bool, supports: tuple[str, ...]
    ) -> np.ndarray:
        has_object = reflexive or any(slot.function == "OBJ" for slot in slots)
        has_clause = any(slot.category in ("VPinf", "Ssub") and slot.function != "SUJ" for slot in slots)
        positions = np.array([self._weights(slot, pos, reflexive, has_clause) for slot in slots])
        return np.log(self._tables.of(frame).rates(pos, positions, has_object, supports) + 1e-9)


def _assigned(scores: np.ndarray, arguments: Sequence[Argument]) -> np.ndarray:
    """For each argument its role, or a number past the last. No two have the same, but for an attribute.

    In *on le juge coupable*, object and attribute are one thing that is judged.
    """
    none = np.tile([[_NONE[each.bond]] for each in arguments], len(arguments))
    scores = np.hstack([scores, none])
    competes = np.array([each.slot.function not in ("ATS", "ATO") for each in arguments])
    chosen = np.zeros(len(arguments), int)
    chosen[competes] = linear_sum_assignment(scores[competes], maximize=True)[1]
    scores[:, chosen[competes]] -= _SHARED
    chosen[~competes] = scores[~competes].argmax(axis=1)
    return chosen


def _apart(labels: list[RoleSpan]) -> list[RoleSpan]:
    """The two tokens of *du* are printed as one, and a bad parse can part them."""
    kept: list[RoleSpan] = []
    for label in sorted(labels, key=lambda each: (each.start, not each.role)):
        if not kept or label.start >= kept[-1].end:
            kept.append(label)
    return kept
