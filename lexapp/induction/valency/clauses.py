"""Reduces each verb to what the rules ask about it, so that they run once for each distinct clause."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import distinct_rows
from lexapp.corpus.text import PARTICLE
from lexapp.induction.valency.general import case_markers
from lexapp.induction.valency.grammars import Grammar
from lexapp.induction.valency.hidden_objects import (
    doubtful_objects,
    lower_infinitives,
    partitives,
    relative_objects,
    shared_objects,
    unfinished,
)
from lexapp.induction.valency.idioms import FIXED
from lexapp.induction.valency.trees import NONE, Column, Trees
from lexapp.lexicons.notation import PREPOSITION

_MOST_DEPENDENTS = 8
_MARKER_WORDS = 4
_OBLIQUE_RELATIONS = {
    "arguments": "^obl:(arg|agent)",
    "unmarked": "^obl($|:arg|:agent)",
    "all": "^obl",
    "typical": "^obl",
}


class Form(IntEnum):
    """Of a whole verb group: *a donné* is finite, and *avoir donné* an infinitive."""

    FINITE = 0
    INFINITIVE = 1
    PRESENT_PARTICIPLE = 2
    PAST_PARTICIPLE = 3


class Dependent(NamedTuple):
    relation: str
    category: str
    """NP, AP, AdvP, VPinf, VPpart or Ssub, whatever preposition goes before it."""
    word: str
    """Empty unless it is one of the grammar's function words."""
    marker: str
    """Its preposition or complementiser."""
    precedes: bool
    partitive: bool
    """Its *de* may be an article: *des faits*, *de l'eau*, *de nouveaux faits*."""


class Clause(NamedTuple):
    verb: str
    """Empty unless it is one of the grammar's special verbs."""
    form: int
    is_adjective: bool
    is_main: bool
    """The root, or a conjunct."""
    is_parenthetical: bool
    subject: str
    """The function word that is its subject, or that of the verb on which it depends."""
    passive_auxiliary: bool
    causative: bool
    relative_object: bool
    may_share_object: bool
    doubtful_object: bool
    may_have_infinitive: bool
    goes_on: bool
    noun_is_object: bool
    """It is an idiom that holds its own object: *tenir compte*."""
    has_enclitic: bool
    dependents: tuple[Dependent, ...]


@dataclass(frozen=True)
class Clauses:
    distinct: list[Clause]
    # From here on, an element or a row for each verb.
    kinds: np.ndarray
    """Its place in `distinct`."""
    verbs: np.ndarray
    particles: np.ndarray
    """Or the noun of its idiom."""
    dependents: np.ndarray
    """The tokens of its clause's dependents, then NONE."""
    is_suspect: np.ndarray
    modifiers: list[tuple[str, np.ndarray]]
    """For each preposition, the verb's row for every phrase with it that was not taken as an argument."""


def find_clauses(trees: Trees, grammar: Grammar, obliques: str) -> Clauses:
    relation = trees.relation
    is_verb = trees.pos("verb", "aux") & ~relation.matches("^(aux|fixed|flat|compound|case|mark|cop)")
    verbs, rows = np.flatnonzero(is_verb), np.cumsum(is_verb) - 1
    forms, passive_auxiliary = _verb_groups(trees, grammar)
    markers, words = markers_of(trees, grammar), trees.word.only(grammar.function_words)
    may_have_agent = passive_auxiliary | (forms == Form.PAST_PARTICIPLE)
    chosen = _possible_arguments(trees, grammar, obliques, markers, may_have_agent)

    tokens = np.flatnonzero(chosen & trees.under(is_verb))
    categories, precedes = _categories(trees, forms, is_verb), trees.tokens < trees.head
    values, _, dependent_kinds = _distinct(
        tokens, [relation, categories, words, markers, precedes, partitives(trees, grammar)]
    )
    dependents = list(map(Dependent, *values))
    token_table, kind_table = _by_row(rows[trees.head[tokens]], len(verbs), tokens, dependent_kinds)

    parts = trees.child(relation(PARTICLE, FIXED))
    subjects = Column(words.values, words.codes[_subjects(trees)])
    values, examples, kinds = _distinct(
        verbs,
        [
            *(trees.lemma.only(grammar.special_verbs), forms, relation("amod")),
            *(relation.matches("^(root|conj)"), relation.matches("^parataxis"), subjects),
            *(passive_auxiliary, _causatives(trees, grammar, forms), relative_objects(trees, grammar)),
            *(shared_objects(trees), doubtful_objects(trees, grammar)),
            *(lower_infinitives(trees, markers("de") & (forms == Form.INFINITIVE)), unfinished(trees, parts)),
            trees.has(relation(FIXED) & ~trees.has(relation("case"))),
            trees.features.matches("prontype=prs") & grammar.is_general,
        ],
        (kind_table + 1).T,
    )
    shown, alike = distinct_rows((kind_table[examples] + 1).T)
    lists = [
        tuple([dependents[kind] for kind in row if kind != NONE])
        for row in kind_table[examples[shown]].tolist()
    ]
    own = map(lists.__getitem__, alike.tolist())

    left_out = np.flatnonzero(relation.matches("^obl") & trees.under(is_verb) & ~chosen & ~markers(""))
    prepositions = markers.codes[left_out]
    modifiers = [
        (markers.values[code].as_py(), rows[trees.head[left_out[prepositions == code]]])
        for code in np.unique(prepositions)
    ]
    return Clauses(
        list(map(Clause, *values, own)),
        kinds,
        verbs,
        parts[verbs],
        token_table,
        _suspects(trees)[verbs],
        modifiers,
    )


def _suspects(trees: Trees) -> np.ndarray:
    """Verbs around which the parser was at a loss."""
    relation = trees.relation
    subjects = np.bincount(trees.head[relation.matches("^nsubj")] + 1, minlength=len(trees.head) + 1)[1:]
    return (
        ~relation.matches("^(root|conj|acl|advcl|[cx]comp|csubj|parataxis)")
        | trees.has(relation("dep"))
        | (subjects > 1)
    )


def _possible_arguments(
    trees: Trees, grammar: Grammar, obliques: str, markers: Column, may_have_agent: np.ndarray
) -> np.ndarray:
    relation, oblique = trees.relation, trees.relation.matches("^obl")
    chosen = relation.matches(f"^(nsubj|csubj|obj|iobj|ccomp|xcomp|expl)|{_OBLIQUE_RELATIONS[obliques]}")
    always_reflexive = (word for word, person in grammar.reflexives.items() if person == "any")
    chosen |= trees.word.among(always_reflexive) & ~relation("mark", "case", "fixed")
    chosen |= oblique & markers.among(grammar.agent_prepositions) & trees.under(may_have_agent)
    # *Du fait* is an adverb, but not in *tenir compte du fait*.
    is_free = oblique & ~(trees.under(trees.has(relation(FIXED))) & markers("de"))
    for preposition, nouns in grammar.adverbial_nouns.items():
        chosen &= ~(is_free & markers(preposition) & trees.word.among(nouns))
    return chosen


def _distinct(
    tokens: np.ndarray, properties: Sequence[Column | np.ndarray], others: Iterable[np.ndarray] = ()
) -> tuple[list[list], np.ndarray, np.ndarray]:
    """Each property's value for each distinct kind of token; then an example of each kind, and each token's kind."""
    codes = [(column.codes if isinstance(column, Column) else column)[tokens] for column in properties]
    examples, kinds = distinct_rows([*codes, *others])
    shown = tokens[examples]
    values = [
        column.at(shown) if isinstance(column, Column) else column[shown].tolist() for column in properties
    ]
    return values, examples, kinds


def _verb_groups(trees: Trees, grammar: Grammar) -> tuple[np.ndarray, np.ndarray]:
    """Each group's form, and whether it has the shape of a passive."""
    features, relation, auxiliary = trees.features, trees.relation, trees.relation.matches("^aux")
    has_subject = trees.has(relation.matches("^(nsubj|csubj|expl:subj)"))
    # Without features, a verb's surroundings must tell its form.
    unmarked = trees.pos("verb", "aux") & ~features.matches("verbform|mood")
    as_listed = np.zeros(len(unmarked), bool)
    guessed = np.flatnonzero(unmarked & ~has_subject & ~(auxiliary & trees.under(has_subject)))
    as_listed[guessed] = np.equal(trees.word.at(guessed), trees.lemma.at(guessed)) if len(guessed) else False
    forms = np.full(len(unmarked), Form.FINITE, np.int8)
    compound = trees.has(auxiliary)
    attached = relation("acl", "amod") | (relation("conj") & trees.under(compound))
    forms[unmarked & (compound | (attached & ~has_subject))] = Form.PAST_PARTICIPLE
    forms[features.matches("verbform=part")] = Form.PAST_PARTICIPLE
    forms[features.matches("tense=pres.*verbform=part|verbform=(ger|conv)")] = Form.PRESENT_PARTICIPLE
    # The Slavic past is a participle, often without an auxiliary.
    forms[features.matches("tense=past.*verbform=part.*voice=act") & grammar.is_general] = Form.FINITE
    forms[features.matches("verbform=inf") | as_listed] = Form.INFINITIVE

    participle = forms == Form.PAST_PARTICIPLE
    passive = trees.has(relation("aux:pass") | (auxiliary & trees.lemma.among(grammar.passive_auxiliaries)))
    passive &= participle | trees.has(relation("aux:pass"))
    if grammar.is_general:
        passive |= features.matches("voice=pass") | trees.has(relation("nsubj:pass", "obl:agent"))
    first = trees.child(auxiliary)
    forms = np.where(compound, forms[first], forms)
    forms[trees.has(auxiliary & (forms == Form.FINITE))] = Form.FINITE
    # *A été lu et approuvé*: a second participle shares the auxiliaries of the first.
    sharing = relation("conj") & participle & ~compound & trees.under(compound)
    return np.where(sharing, forms[trees.head], forms), np.where(sharing, passive[trees.head], passive)


def markers_of(trees: Trees, grammar: Grammar) -> Column:
    """Each token's preposition or complementiser."""
    marking, fixed = trees.relation("case", "mark"), trees.relation("fixed")
    # A tagger takes the *des* of *parler des faits* for an article, and its parser still sees an oblique.
    article = trees.relation("det") & trees.word.among(grammar.merged) & ~trees.under(trees.has(marking))
    article &= not grammar.is_general
    first = trees.child(marking | (article & trees.under(trees.relation("obl:arg", "obj"))))
    marked = np.flatnonzero(first != NONE)
    start = first[marked]
    parts = [start]
    for _ in range(_MARKER_WORDS - 1):
        following = parts[-1] + 1
        head = trees.head[following]
        goes_on = (fixed[following] & (head >= start) & (head < following)) | (
            marking[following] & (head == marked)
        )
        parts.append(np.where(goes_on & (parts[-1] != NONE), following, NONE))
    examples, kinds = distinct_rows(trees.word.codes[part] for part in parts)
    spelt = zip(*(trees.word.at(part[examples]) for part in parts), strict=True)
    names, numbers = np.unique(["", *(_marker_name(words, grammar) for words in spelt)], return_inverse=True)
    markers = np.zeros(len(first), np.int32)
    markers[marked] = numbers[1:][kinds]
    column = Column(pa.array(names), markers)
    for case, tokens in case_markers(trees).items() if grammar.is_general else ():
        column.set(tokens, case)
    return column


def _marker_name(words: tuple[str, ...], grammar: Grammar) -> str:
    """*Jusqu' au* is `jusqu'à`, and *aux côtés du* is `aux côtés de`."""
    *opening, last = re.findall(r"[^ _']+'?", " ".join(words).replace(" '", "'")) or [""]
    name = " ".join([*opening, grammar.merged.get(last, last)]).replace("' ", "'")
    return name if PREPOSITION.fullmatch(name) else ""


def _categories(trees: Trees, forms: np.ndarray, is_verb: np.ndarray) -> Column:
    categories = Column(trees.pos.values, trees.pos.codes.copy())
    clausal = trees.relation.matches("^(ccomp|csubj)")
    for category, tokens in {
        "NP": trees.tokens,
        "AP": trees.pos("adj"),
        "AdvP": trees.pos("adv"),
        "Ssub": clausal | is_verb,
        "VPpart": is_verb & (forms == Form.PRESENT_PARTICIPLE),
        "VPinf": is_verb & (forms == Form.INFINITIVE),
    }.items():
        categories.set(tokens, category)
    categories.set(is_verb & (forms == Form.PAST_PARTICIPLE) & ~clausal, "AP")
    # *Veiller à ce que*: the pronoun only props up the clause.
    categories.set(trees.word("ce") & trees.has(trees.has(trees.relation("mark")) & is_verb), "Ssub")
    return categories


def _subjects(trees: Trees) -> np.ndarray:
    subjects = trees.child(trees.relation.matches("^(nsubj|csubj|expl:subj)"))
    controlled = (subjects == NONE) & trees.relation("xcomp", "conj", "advcl")
    controlled &= ~trees.under(trees.has(trees.relation("obj", "iobj"))) | ~trees.relation("xcomp")
    for _ in range(2):
        subjects = np.where(controlled, subjects[trees.head], subjects)
    return subjects


def _causatives(trees: Trees, grammar: Grammar, forms: np.ndarray) -> np.ndarray:
    relation, causing = trees.relation, trees.lemma.among(grammar.causatives)
    bare_infinitive = (forms == Form.INFINITIVE) & relation("xcomp") & ~trees.has(relation("mark"))
    after_causing = np.zeros(len(forms), bool)
    after_causing[trees.next[causing & (grammar.dative_preposition != "")]] = True
    has_auxiliary = trees.has(relation("aux:caus") | (relation.matches("^aux") & causing))
    return (
        has_auxiliary
        | (bare_infinitive & trees.under(causing))
        | (after_causing & (forms == Form.INFINITIVE))
    )


def _by_row(rows: np.ndarray, count: int, *columns: np.ndarray) -> list[np.ndarray]:
    """For each column a table, in which the elements that share a row stand side by side."""
    order = np.argsort(rows, kind="stable")
    places = np.empty(len(rows), np.int64)
    places[order] = np.arange(len(rows)) - np.searchsorted(rows[order], rows[order])
    fitting = places < _MOST_DEPENDENTS
    tables = [np.full((count, _MOST_DEPENDENTS), NONE, np.int32) for _ in columns]
    for table, column in zip(tables, columns, strict=True):
        table[rows[fitting], places[fitting]] = column[fitting]
    return tables
