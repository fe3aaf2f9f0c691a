"""A sense's patterns by role, beside its frame's other words, and beside a valency lexicon."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexapp.entries.articles import Illustrated
from lexapp.entries.attesting import framenet_resource, project_elements
from lexapp.lexicons.articles import Pattern
from lexapp.lexicons.framenet_roles import PREPOSITIONAL, english_counts
from lexapp.lexicons.notation import IMPERSONAL, SUBJECT, Slot
from lexapp.lexicons.patterns import read_slot, slot_in_words, valences_of
from lexapp.projects.models import Project

_MOST_ROLES, _MOST_UNITS, _MOST_WAYS = 6, 20, 3


class Way(NamedTuple):
    slot: str
    """Or, in English, the position."""
    wording: str
    lines: int


class Realised(NamedTuple):
    role: str
    ways: list[Way]


class ComparedWord(NamedTuple):
    name: str
    entry_id: int | None
    """None for an English unit."""
    lines: int
    roles: list[Realised]


class Comparison(NamedTuple):
    roles: list[str]
    words: list[ComparedWord]
    english: list[ComparedWord]
    more_units: int


def by_role(patterns: Iterable[Pattern]) -> list[Realised]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for pattern in patterns:
        for slot, role in valences_of(pattern.name):
            if role and pattern.lines:
                counts[role][str(slot)] += pattern.lines
    return [
        Realised(
            role, [Way(slot, slot_in_words(read_slot(slot)), count) for slot, count in slots.most_common()]
        )
        for role, slots in sorted(counts.items(), key=lambda each: -each[1].total())
    ]


def comparison(project: Project, frame: str, senses: Sequence[Illustrated]) -> Comparison | None:
    """None until one of the senses has a pattern. It shows the commonest roles, units and ways."""
    words = [
        ComparedWord(
            f"{each.lemma}.{each.pos}".rstrip("."), each.id, sum(own.lines for own in each.patterns), realised
        )
        for each in (sense.article for sense in senses)
        if (realised := by_role(each.patterns))
    ]
    resource = framenet_resource(project)
    if not (words and resource):
        return None
    sentences, counts = english_counts(resource.imported, frame)
    translated = {name for sense in senses for name in sense.article.translations}
    shown = sorted(sentences, key=lambda unit: (unit not in translated, -sentences[unit]))[:_MOST_UNITS]
    english = [
        ComparedWord(
            unit,
            None,
            sentences[unit],
            [
                Realised(
                    role, [Way(position, _in_words(position), count) for position, count in own.most_common()]
                )
                for role, own in counts[unit].items()
            ],
        )
        for unit in sorted(shown)
    ]
    totals: Counter[str] = Counter()
    for word in [*words, *english]:
        totals.update({role: sum(way.lines for way in ways) for role, ways in word.roles})
    commonest = dict(totals.most_common(_MOST_ROLES))
    roles = [role for role in project_elements(project).get(frame, ()) if role in commonest]

    def in_columns(word: ComparedWord) -> ComparedWord:
        own = dict(word.roles)
        return word._replace(roles=[Realised(role, _usual(own.get(role, []))) for role in roles])

    return Comparison(
        roles, list(map(in_columns, words)), list(map(in_columns, english)), len(sentences) - len(shown)
    )


def shows_frame(pattern: str, core: Iterable[str], frame: Sequence[Slot]) -> bool:
    """Whether the pattern is this valency frame. Its subject may go unsaid, and what is not core may be no argument."""
    valences, central = valences_of(pattern), {"", *core}
    required = {slot for slot, role in valences if role in central or slot.function in ("SUJ", "OBJ")}
    unsaid = set() if any(slot.function == "SUJ" for slot in required) else {SUBJECT, IMPERSONAL}
    return required <= set(frame) <= {slot for slot, _ in valences} | unsaid


def _usual(ways: list[Way]) -> list[Way]:
    return [way for way in ways[:_MOST_WAYS] if 10 * way.lines >= ways[0].lines]


def _in_words(position: str) -> str:
    if position.startswith(PREPOSITIONAL):
        return f"with “{position.removeprefix(PREPOSITIONAL)}”"
    return f"as {position}"
