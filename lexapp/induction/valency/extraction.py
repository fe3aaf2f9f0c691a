"""Every use of a verb in a parsed text, with the frame that it shows there."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import distinct_rows
from lexapp.corpus.hits import Support
from lexapp.corpus.shards import map_shards
from lexapp.corpus.text import Text
from lexapp.induction.valency.ambiguities import Sighting
from lexapp.induction.valency.clauses import Clause, Clauses, Form, find_clauses
from lexapp.induction.valency.gathering import ROLES, Uses, gather
from lexapp.induction.valency.general import grammar_for
from lexapp.induction.valency.grammars import Grammar
from lexapp.induction.valency.idioms import Idioms
from lexapp.induction.valency.rules import DOUBTFUL, Reading, read_clause
from lexapp.induction.valency.schemes import Scheme, relation_counts, scheme_of, universal_trees
from lexapp.induction.valency.trees import NONE, Trees
from lexapp.lexicons.notation import LETTER, Slot, verb_spelling
from lexapp.progress import Progress, no_progress

_MODIFIER = "modifier "
_SHARD_TOKENS = 1_500_000
_NO_VERBS = "words tagged as verbs whose lemma is no infinitive"


@dataclass(frozen=True)
class Extraction:
    frames: dict[str, dict[str, Support]]
    """For each verb, the frames in which it was seen, each with its rows of `hits`."""
    hits: pa.Table
    sound: dict[tuple[str, str], int]
    """For a verb and frame, the uses whose parse shows no sign of trouble."""
    text: Text
    cues: dict[str, Counter[str]]
    """How often each verb showed something that frames leave out, such as a passive or a modifier."""
    skipped: Counter[str]
    obliques: str
    scheme: str
    idioms: frozenset[str]

    def total(self, verb: str) -> int:
        return sum(seen.size for seen in self.frames[verb].values())

    def modifiers(self, verb: str) -> dict[str, int]:
        """How often the verb has a phrase that is no argument, by preposition."""
        cues = self.cues[verb]
        return {
            cue.removeprefix(_MODIFIER): count for cue, count in cues.items() if cue.startswith(_MODIFIER)
        }


def extract(
    text: Text, obliques: str = "auto", progress: Progress = no_progress, idioms: bool = True
) -> Extraction:
    relations = relation_counts(text)
    scheme = scheme_of(relations)
    grammar = grammar_for(text)
    if obliques == "auto":
        labelled = sum(relations.get(name, 0) for name in ("obl:arg", "obl:mod", "op"))
        obliques = (
            "arguments" if labelled > relations.get("obl", 0) else "typical" if grammar.is_general else "all"
        )
    parts = []
    found = Idioms.of(text, idioms)
    shards = list(_shards(text, found))
    for part in map_shards(partial(_uses, scheme, grammar, obliques), shards):
        parts.append(part)
        progress("Extracting frames", len(parts) / len(shards))
    frames, hits, sound = gather(parts, obliques)
    cues: dict[str, Counter[str]] = {verb: Counter() for verb in frames}
    for (verb, cue), count in chain.from_iterable(part.cues.items() for part in parts):
        if verb in cues:
            cues[verb][cue] += count
    skipped = sum((part.skipped for part in parts), Counter[str]())
    skipped += Counter({DOUBTFUL: sum(len(part.keywords) for part in parts) - len(hits)})
    return Extraction(
        frames, hits, sound, text, cues, skipped, obliques, scheme.name, frozenset(found.lemmas)
    )


def _shards(text: Text, idioms: Idioms) -> Iterator[tuple[int, Text, Idioms]]:
    # An even number of equal ones, so that no core of two or four is left with the last.
    count = -(-len(text.heads) // _SHARD_TOKENS)
    cuts = np.searchsorted(
        text.starts, np.linspace(0, len(text.heads), count + (count > 1) * (count % 2), False)
    )
    for first, last in pairwise(np.unique([*cuts, len(text)])):
        start, stop = text.starts[first], text.starts[last]
        tokens = text.token_types[start:stop], text.heads[start:stop]
        part = Text(text.language, text.types, *tokens, text.starts[first : last + 1] - start)
        yield int(start), part, idioms.within(start, stop)


def _uses(scheme: Scheme, grammar: Grammar, obliques: str, shard: tuple[int, Text, Idioms]) -> Uses:
    start, text, idioms = shard
    trees = universal_trees(text, scheme, grammar, idioms)
    clauses = find_clauses(trees, grammar, obliques)
    readings = [read_clause(clause, grammar) for clause in clauses.distinct]
    lemmas, lemma_numbers = _lemmas(trees, clauses, grammar, idioms)
    outcomes: dict[tuple[str, str], int] = {}
    by_kind = [outcomes.setdefault((reading.frame, reading.rival), len(outcomes)) for reading in readings]
    outcome_numbers = np.array(by_kind, int)[clauses.kinds]
    is_word = (lemmas != "")[lemma_numbers]
    reasons = np.array([reading.unusable for reading in readings], object)
    used = is_word & (reasons == "")[clauses.kinds]
    skipped = Counter(reasons[clauses.kinds[is_word & ~used]].tolist())
    skipped[_NO_VERBS] = int((~is_word).sum())

    examples, sighting_numbers = distinct_rows([lemma_numbers[used], outcome_numbers[used]])
    shown = np.flatnonzero(used)[examples]
    sightings = [
        Sighting(verb, readings[kind].frame, readings[kind].rival)
        for verb, kind in zip(lemmas[lemma_numbers[shown]], clauses.kinds[shown].tolist(), strict=True)
    ]
    cues: Counter[tuple[str, str]] = Counter()
    for cue, rows in _cues(clauses, readings):
        numbers, counts = np.unique(lemma_numbers[rows], return_counts=True)
        for verb, count in zip(lemmas[numbers], counts.tolist(), strict=True):
            cues[verb, cue] += count

    marks = np.column_stack([clauses.particles, clauses.dependents])[used]
    roles = _role_table(readings, marks.shape[1])[clauses.kinds[used]]
    marked = (marks != NONE) & (roles != NONE)
    is_sound = (
        ~clauses.is_suspect & np.array([not reading.rival for reading in readings], bool)[clauses.kinds]
    )
    by_use = sighting_numbers, clauses.verbs[used] + start, is_sound[used], marked.sum(axis=1)
    return Uses(sightings, cues, skipped, *by_use, marks[marked] + start, roles[marked])


def _lemmas(
    trees: Trees, clauses: Clauses, grammar: Grammar, idioms: Idioms
) -> tuple[np.ndarray, np.ndarray]:
    """The distinct verbs, particles included, and the number of each use's. One that is no verb is empty."""
    is_infinitive = re.compile(rf"{LETTER}+(?:[-']{LETTER}+)*{grammar.infinitive_ending}").fullmatch
    examples, numbers = distinct_rows([trees.lemma.codes[clauses.verbs], trees.word.codes[clauses.particles]])
    spelt = zip(
        trees.lemma.at(clauses.verbs[examples]), trees.word.at(clauses.particles[examples]), strict=True
    )
    lemmas = [
        verb_spelling(grammar.particle_format.format(verb=verb, particle=particle))
        if is_infinitive(verb)
        else ""
        for verb, particle in spelt
    ]
    idiom = idioms.at(clauses.verbs, len(trees.head))
    return np.array([*lemmas, *idioms.lemmas], object), np.where(idiom == NONE, numbers, len(lemmas) + idiom)


def _role_table(readings: list[Reading], width: int) -> np.ndarray:
    """For each reading, the role of the particle and then of each dependent."""
    distinct: dict[tuple[Slot | None, ...], int] = {}
    numbers = [distinct.setdefault(reading.slots, len(distinct)) for reading in readings]
    table = np.full((len(distinct), width), NONE, np.int8)
    table[:, 0] = ROLES.index("")
    for row, slots in zip(table, distinct, strict=True):
        row[1 : len(slots) + 1] = [ROLES.index(slot.function) if slot else NONE for slot in slots]
    return table[np.array(numbers, int)]


def _cues(clauses: Clauses, readings: list[Reading]) -> Iterator[tuple[str, np.ndarray]]:
    """Each cue, with the uses that show it."""
    forms = np.array([clause.form for clause in clauses.distinct])
    reasons = np.array([reading.unusable for reading in readings], object)
    by_kind = {
        **{form.name: forms == form for form in Form},
        **{reason: reasons == reason for reason in sorted(set(reasons) - {""})},
        "passive": [reading.passive for reading in readings],
        "pronoun subject": [bool(clause.subject) for clause in clauses.distinct],
        "pronoun object": list(map(_has_pronoun_object, clauses.distinct, readings)),
    }
    for cue, shown in by_kind.items():
        yield cue, np.flatnonzero(np.array(shown, bool)[clauses.kinds])
    for preposition, rows in clauses.modifiers:
        yield _MODIFIER + preposition, rows


def _has_pronoun_object(clause: Clause, reading: Reading) -> bool:
    filled = zip(clause.dependents, reading.slots, strict=False)
    return any(dependent.word and slot and slot.function == "OBJ" for dependent, slot in filled)
