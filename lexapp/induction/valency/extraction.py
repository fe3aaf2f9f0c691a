"""Every use of a verb in a parsed text, with the frame that it shows there."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.hits import HITS, Support
from lexapp.corpus.shards import map_shards
from lexapp.corpus.text import Text, distinct_rows, offsets
from lexapp.induction.valency.clauses import Clauses, find_clauses
from lexapp.induction.valency.grammars import Grammar, grammar_of
from lexapp.induction.valency.rules import Reading, read_clause
from lexapp.induction.valency.schemes import Scheme, relation_counts, scheme_of, universal_trees
from lexapp.induction.valency.trees import NONE, Trees
from lexapp.lexicons.notation import FUNCTIONS, REFLEXIVE, Slot, format_frame, parse_frame, verb_spelling
from lexapp.progress import Progress, no_progress

_MODIFIER = "modifier "
_SHARD_TOKENS = 1_500_000
_ROLES = ("", *FUNCTIONS)
_NO_VERBS = "words tagged as verbs whose lemma is no infinitive"


@dataclass(frozen=True)
class Extraction:
    frames: dict[str, dict[str, Support]]
    """For each verb, the frames in which it was seen, each with its rows of `hits`."""
    hits: pa.Table
    text: Text
    cues: dict[str, Counter[str]]
    """How often each verb showed something that frames leave out, such as a passive or a modifier."""
    skipped: Counter[str]
    obliques: str
    scheme: str

    def modifiers(self, verb: str) -> dict[str, int]:
        """How often the verb has a phrase that is no argument, by preposition."""
        cues = self.cues[verb]
        return {cue.removeprefix(_MODIFIER): count for cue, count in cues.items() if cue.startswith(_MODIFIER)}


class _Uses(NamedTuple):
    pairs: list[tuple[str, str]]
    """Verbs with a frame."""
    # An element or a row for each use.
    pair_numbers: np.ndarray
    keywords: np.ndarray
    mark_counts: np.ndarray
    # An element for each mark.
    marks: np.ndarray
    roles: np.ndarray
    cues: Counter[tuple[str, str]]
    skipped: Counter[str]


def extract(text: Text, obliques: str = "auto", progress: Progress = no_progress) -> Extraction:
    grammar_of(text.language)
    relations = relation_counts(text)
    scheme = scheme_of(relations)
    if obliques == "auto":
        labelled = sum(relations.get(name, 0) for name in ("obl:arg", "obl:mod", "op"))
        obliques = "arguments" if labelled > relations.get("obl", 0) else "all"
    parts = []
    shards = list(_shards(text))
    for part in map_shards(partial(_uses, scheme, obliques), shards):
        parts.append(part)
        progress("Extracting frames", len(parts) / len(shards))
    frames, hits = _gather(parts)
    cues: dict[str, Counter[str]] = {verb: Counter() for verb in frames}
    for (verb, cue), count in chain.from_iterable(part.cues.items() for part in parts):
        if verb in cues:
            cues[verb][cue] += count
    skipped = sum((part.skipped for part in parts), Counter[str]())
    return Extraction(frames, hits, text, cues, skipped, obliques, scheme.name)


def _shards(text: Text) -> Iterator[tuple[int, Text]]:
    cuts = np.searchsorted(text.starts, np.arange(0, len(text.heads), _SHARD_TOKENS))
    for first, last in pairwise(np.unique([*cuts, len(text)])):
        start, stop = text.starts[first], text.starts[last]
        part = {"token_types": text.token_types[start:stop], "heads": text.heads[start:stop]}
        yield int(start), replace(text, starts=text.starts[first : last + 1] - start, **part)


def _uses(scheme: Scheme, obliques: str, shard: tuple[int, Text]) -> _Uses:
    start, text = shard
    grammar = grammar_of(text.language)
    trees = universal_trees(text, scheme)
    clauses = find_clauses(trees, grammar, obliques)
    readings = [read_clause(clause, grammar) for clause in clauses.distinct]
    lemmas, lemma_numbers = _lemmas(trees, clauses, grammar)
    outcomes, numbers = np.unique(
        [reading.frame or reading.unusable for reading in readings], return_inverse=True
    )
    is_word = np.array([bool(lemma) for lemma in lemmas], bool)[lemma_numbers]
    has_frame = np.array([bool(reading.frame) for reading in readings], bool)[clauses.kinds]
    outcome_numbers, used = numbers[clauses.kinds], is_word & has_frame

    examples, pair_numbers = distinct_rows([lemma_numbers[used], outcome_numbers[used]])
    pairs = zip(
        lemmas[lemma_numbers[used][examples]].tolist(),
        outcomes[outcome_numbers[used][examples]].tolist(),
        strict=True,
    )
    skipped = Counter(outcomes[outcome_numbers[is_word & ~has_frame]].tolist())
    skipped[_NO_VERBS] = int((~is_word).sum())

    marks = np.column_stack([clauses.particles, clauses.dependents])[used]
    roles = _role_table(readings, marks.shape[1])[clauses.kinds[used]]
    shown = (marks != NONE) & (roles != NONE)
    cues: Counter[tuple[str, str]] = Counter()
    for cue, rows in _cues(clauses, readings):
        counts = np.bincount(lemma_numbers[rows], minlength=len(lemmas))
        for number in np.flatnonzero(counts).tolist():
            cues[str(lemmas[number]), cue] += int(counts[number])
    keywords = clauses.verbs[used] + start
    return _Uses(
        list(pairs),
        pair_numbers,
        keywords,
        shown.sum(axis=1),
        marks[shown] + start,
        roles[shown],
        cues,
        skipped,
    )


def _lemmas(trees: Trees, clauses: Clauses, grammar: Grammar) -> tuple[np.ndarray, np.ndarray]:
    """The distinct verbs, particles included, and the number of each use's. One that is no verb is empty."""
    is_infinitive = re.compile(rf"[^\W\d_]+(?:[-'][^\W\d_]+)*{grammar.infinitive_ending}").fullmatch
    examples, numbers = distinct_rows([trees.lemma.codes[clauses.verbs], trees.word.codes[clauses.particles]])
    spelt = zip(
        trees.lemma.at(clauses.verbs[examples]), trees.word.at(clauses.particles[examples]), strict=True
    )
    lemmas = [
        verb_spelling(grammar.particle_format.format(verb=verb, particle=particle)) if is_infinitive(verb) else ""
        for verb, particle in spelt
    ]
    return np.array(lemmas, object), numbers


def _role_table(readings: list[Reading], width: int) -> np.ndarray:
    """For each reading, the role of the particle and then of each dependent."""
    table = np.full((len(readings), width), NONE, np.int8)
    table[:, 0] = _ROLES.index("")
    for row, reading in zip(table, readings, strict=True):
        row[1 : len(reading.roles) + 1] = [_ROLES.index(role) if role else NONE for role in reading.roles]
    return table


def _cues(clauses: Clauses, readings: list[Reading]) -> Iterator[tuple[str, np.ndarray]]:
    kinds_by_cue: dict[str, list[int]] = {}
    for kind, (clause, reading) in enumerate(zip(clauses.distinct, readings, strict=True)):
        shown = [reading.unusable, "passive" * reading.passive, "pronoun subject" * bool(clause.subject)]
        shown += [
            clause.form.name,
            "personal object"
            * any(
                role == "OBJ" and bool(dependent.word)
                for role, dependent in zip(reading.roles, clause.dependents, strict=False)
            ),
        ]
        for cue in filter(None, shown):
            kinds_by_cue.setdefault(cue, []).append(kind)
    for cue, kinds in kinds_by_cue.items():
        yield cue, np.flatnonzero(np.isin(clauses.kinds, kinds))
    for preposition, rows in clauses.modifiers:
        yield _MODIFIER + preposition, rows


def _gather(parts: list[_Uses]) -> tuple[dict[str, dict[str, Support]], pa.Table]:
    """The uses of all shards, sorted by verb and frame."""
    counts: Counter[tuple[str, str]] = Counter()
    for part in parts:
        counts.update(dict(zip(part.pairs, np.bincount(part.pair_numbers).tolist(), strict=True)))
    direct = _direct_infinitives(counts)
    pairs = sorted({direct.get(pair, pair) for pair in counts})
    ranks = {pair: rank for rank, pair in enumerate(pairs)}
    by_use = [
        np.array([(ranks[direct.get(pair, pair)], pair in direct) for pair in part.pairs], np.int32).reshape(
            -1, 2
        )[part.pair_numbers]
        for part in parts
    ]
    use_ranks, is_direct = np.concatenate(by_use).T
    keywords, mark_counts, marks, roles = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("keywords", "mark_counts", "marks", "roles")
    )
    roles[np.repeat(is_direct == 1, mark_counts) & (roles == _ROLES.index("DEOBJ"))] = _ROLES.index("OBJ")
    bounds = offsets(mark_counts).astype(np.int32)
    columns = [
        pa.array(keywords, pa.int32()),
        pa.ListArray.from_arrays(bounds, pa.array(marks, pa.int32())),
        pa.ListArray.from_arrays(bounds, pa.DictionaryArray.from_arrays(roles, pa.array(_ROLES))),
        pa.ListArray.from_arrays(np.zeros_like(bounds), pa.array([], pa.int32())),
    ]
    hits = pa.table(columns, schema=HITS).take(np.argsort(use_ranks, kind="stable"))
    frames: dict[str, dict[str, Support]] = {}
    for (verb, frame), (first, last) in zip(
        pairs, pairwise(offsets(np.bincount(use_ranks)).tolist()), strict=True
    ):
        frames.setdefault(verb, {})[frame] = Support(frame, first, last - first)
    return frames, hits


def _direct_infinitives(counts: Counter[tuple[str, str]]) -> dict[tuple[str, str], tuple[str, str]]:
    """*De* with an infinitive has the function of the nouns that it alternates with.

    It is the object of *accepter* (*accepter une offre*), but the DEOBJ of *rêver* (*rêver d'une offre*).
    """
    infinitive = Slot("DEOBJ", "VPinf")
    leaning: Counter[str] = Counter()
    doubtful = []
    for (verb, frame), count in counts.items():
        slots = parse_frame(frame)
        functions = [slot.function for slot in slots]
        if REFLEXIVE in slots:
            continue
        if "OBJ" in functions:
            leaning[verb] += count
        elif infinitive in slots:
            doubtful.append((verb, frame))
        elif "DEOBJ" in functions:
            leaning[verb] -= 2 * count
    return {
        (verb, frame): (verb, format_frame({*parse_frame(frame), Slot("OBJ", "VPinf")} - {infinitive}))
        for verb, frame in doubtful
        if leaning[verb] > 0
    }
