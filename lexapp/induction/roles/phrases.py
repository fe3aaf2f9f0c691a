"""From the head of an argument to its stretch of the sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from lexapp.induction.roles.arguments import Parses, Predication
from lexapp.induction.roles.sentences import Placed, Use
from lexapp.lexicons.framenet_roles import EVENT, PHRASE_WORDS, shortened


class Phrase(NamedTuple):
    """An argument, as the labeller reads it."""

    spans: list[tuple[int, int]]
    filler: str
    words: str
    """As far as its head."""


def phrases_of(
    use: Use, word: Sequence[int], predication: Predication, parses: Parses, placed: Placed
) -> list[Phrase]:
    stops = {*word, *(head for argument in predication.arguments for head in argument.heads)}
    found = []
    for argument in predication.arguments:
        bounds = [_bounds(head, predication.head, stops, parses) for head in argument.heads]
        (first, last), filler = bounds[0], parses.filler(argument.heads[0])
        head = min(last, first + PHRASE_WORDS - 1) if filler == EVENT else argument.heads[0]
        words = use.sentence[placed.starts[first] : placed.ends[head]].replace("_", " ").replace("' ", "'")
        spans = [(placed.starts[first], placed.ends[last]) for first, last in bounds]
        found.append(Phrase(spans, filler, shortened(words.split())))
    return found


def _bounds(head: int, word: int, stops: set[int], parses: Parses) -> tuple[int, int]:
    """The unbroken run of its subtree around the head. An antecedent stops short of the word's own clause."""
    above = parses.ancestors(word)
    stops = stops.union(above[: above.index(head)]) if head in above else stops
    members, waiting = {head}, [head]
    while waiting:
        below = [each for each in parses.children(waiting.pop()) if each not in stops and each not in members]
        members.update(below)
        waiting += below
    first = last = head
    while first - 1 in members:
        first -= 1
    while last + 1 in members:
        last += 1
    # The preposition of an antecedent belongs to another clause.
    dropped = ("punct", "cconj", *(() if parses.head[head] == word else ("adp",)))
    while first < head and parses.pos[first] in dropped:
        first += 1
    while last > head and parses.pos[last] in ("punct", "cconj"):
        last -= 1
    return first, last
