"""Reduces each verb to what the rules ask about it, so that they run once for each distinct clause."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lexapp.corpus.text import PARTICLE, distinct_rows
from lexapp.induction.valency.grammars import Grammar
from lexapp.induction.valency.trees import NONE, Column, Trees
from lexapp.lexicons.notation import PREPOSITION

_MOST_DEPENDENTS = 8
_MARKER_WORDS = 4
_OBLIQUE_RELATIONS = {"arguments": "^obl:(arg|agent)", "unmarked": "^obl($|:arg|:agent)", "all": "^obl"}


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


class Clause(NamedTuple):
    verb: str
    """Empty unless it is one of the grammar's special verbs."""
    form: Form
    relation: str
    marker: str
    subject: str
    """The function word that is its subject, or that of the verb on which it depends."""
    passive_auxiliary: bool
    causative: bool
    relative_object: bool
    may_share_object: bool
    doubtful_object: bool
    dependents: tuple[Dependent, ...]


@dataclass(frozen=True)
class Clauses:
    distinct: list[Clause]
    # From here on, an element or a row for each verb.
    kinds: np.ndarray
    """Its place in `distinct`."""
    verbs: np.ndarray
    particles: np.ndarray
    dependents: np.ndarray
    """The tokens of its clause's dependents, then NONE."""
    modifiers: list[tuple[str, np.ndarray]]
    """For each preposition, the verb's row for every phrase with it that was not taken as an argument."""


def find_clauses(trees: Trees, grammar: Grammar, obliques: str) -> Clauses:
    relation = trees.relation
    auxiliary = relation.matches("^aux")
    is_verb = (
        trees.pos("verb", "aux") & ~auxiliary & ~relation.matches("^(fixed|flat|compound|case|mark|cop)")
    )
    verbs = np.flatnonzero(is_verb)
    forms, passive_auxiliary = _verb_groups(trees, grammar, auxiliary)
    markers, marker_names = _markers(trees, grammar)
    words = trees.word.only(grammar.function_words)

    oblique = relation.matches("^obl") & trees.under(is_verb)
    chosen = relation.matches(f"^(nsubj|csubj|obj|iobj|ccomp|xcomp|expl)|{_OBLIQUE_RELATIONS[obliques]}")
    chosen |= trees.word.among(word for word, person in grammar.reflexives.items() if person == "any") & (
        ~relation("mark", "case", "fixed")
    )
    by_agent = np.isin(marker_names, list(grammar.agent_prepositions))[markers]
    chosen |= oblique & by_agent & trees.under(passive_auxiliary | (forms == Form.PAST_PARTICIPLE))
    for preposition, nouns in grammar.adverbial_nouns.items():
        chosen &= ~(oblique & (marker_names == preposition)[markers] & trees.word.among(nouns))
    tokens = np.flatnonzero(chosen & trees.under(is_verb))
    precedes = trees.tokens < trees.head
    categories = _categories(trees, forms, is_verb)
    columns = relation.codes, categories.codes, words.codes, markers, precedes
    examples, dependent_kinds = distinct_rows(column[tokens] for column in columns)
    shown = tokens[examples]
    dependents = list(
        map(
            Dependent,
            *(column.at(shown) for column in (relation, categories, words)),
            marker_names[markers[shown]].tolist(),
            precedes[shown].tolist(),
        )
    )

    rows = np.cumsum(is_verb) - 1
    token_table, kind_table = _by_row(rows[trees.head[tokens]], len(verbs), tokens, dependent_kinds)
    lemmas = trees.lemma.only(grammar.special_verbs)
    subjects = _subjects(trees)
    flags = (
        passive_auxiliary,
        _causatives(trees, grammar, forms),
        _relative_objects(trees, grammar),
        _shared_objects(trees),
        _doubtful_objects(trees, grammar),
    )
    properties = lemmas.codes, forms, relation.codes, markers, words.codes[subjects], *flags
    examples, kinds = distinct_rows([*(column[verbs] for column in properties), *(kind_table + 1).T])
    shown = verbs[examples]
    distinct = map(
        Clause,
        lemmas.at(shown),
        map(Form, forms[shown].tolist()),
        relation.at(shown),
        marker_names[markers[shown]].tolist(),
        words.at(subjects[shown]),
        *(flag[shown].tolist() for flag in flags),
        (tuple(dependents[kind] for kind in row if kind != NONE) for row in kind_table[examples].tolist()),
    )
    left_out = np.flatnonzero(oblique & ~chosen & (markers > 0))
    modifiers = [
        (str(marker_names[marker]), rows[trees.head[left_out[markers[left_out] == marker]]])
        for marker in np.unique(markers[left_out])
    ]
    return Clauses(
        list(distinct), kinds, verbs, trees.child(relation(PARTICLE))[verbs], token_table, modifiers
    )


def _verb_groups(trees: Trees, grammar: Grammar, auxiliary: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each group's form, and whether it has the shape of a passive."""
    features, relation = trees.features, trees.relation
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
    forms[features.matches("tense=pres.*verbform=part|verbform=ger")] = Form.PRESENT_PARTICIPLE
    forms[features.matches("verbform=inf") | as_listed] = Form.INFINITIVE

    participle = forms == Form.PAST_PARTICIPLE
    passive = trees.has(relation("aux:pass") | (auxiliary & trees.lemma.among(grammar.passive_auxiliaries)))
    passive &= participle | trees.has(relation("aux:pass"))
    first = trees.child(auxiliary)
    forms = np.where(compound, forms[first], forms)
    forms[trees.has(auxiliary & (forms == Form.FINITE))] = Form.FINITE
    # *A été lu et approuvé*: a second participle shares the auxiliaries of the first.
    sharing = relation("conj") & participle & ~compound & trees.under(compound)
    return np.where(sharing, forms[trees.head], forms), np.where(sharing, passive[trees.head], passive)


def _markers(trees: Trees, grammar: Grammar) -> tuple[np.ndarray, np.ndarray]:
    """For each token the number of its preposition or complementiser, 0 for none; and their names."""
    marking, fixed = trees.relation("case", "mark"), trees.relation("fixed")
    # A tagger takes the *des* of *parler des faits* for an article, and its parser still sees an oblique.
    article = trees.relation("det") & trees.word.among(grammar.merged) & ~trees.under(trees.has(marking))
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
    return markers, names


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
    return trees.has(relation("aux:caus") | (relation.matches("^aux") & causing)) | (
        bare_infinitive & trees.under(causing)
    )


def _relative_objects(trees: Trees, grammar: Grammar) -> np.ndarray:
    """*Le rapport que je dois lire*, whether *que* is parsed as a conjunction or as the object of *dois*."""
    relation = trees.relation
    pronoun = trees.word.among(grammar.relative_objects) & relation("mark", "obj")
    return _with_infinitives(trees, relation("acl:relcl") & trees.has(pronoun))


def _shared_objects(trees: Trees) -> np.ndarray:
    """*De lire et de signer le rapport*: no complement can stand between the two verbs."""
    after_head = trees.tokens - trees.head
    followed = trees.has(trees.relation("obj") & (after_head > 0))
    return trees.has(trees.relation("conj") & followed & (after_head > 0) & (after_head <= 3))


def _with_infinitives(trees: Trees, verbs: np.ndarray) -> np.ndarray:
    for _ in range(2):
        verbs = verbs | (trees.relation("xcomp") & trees.under(verbs))
    return verbs


def _doubtful_objects(trees: Trees, grammar: Grammar) -> np.ndarray:
    """Whether the words around a verb suggest an object, whatever the tree says."""
    nominal = trees.pos("noun", "propn", "pron", "adj")
    gap = nominal[trees.head] & trees.has(trees.word.among(grammar.gap_markers) & trees.relation("mark"))
    after_noun = trees.word.among(grammar.relative_objects) & np.roll(nominal, 1)
    maybe_relative = trees.has(after_noun) & ~trees.has(after_noun & trees.relation("advmod"))
    # A noun phrase follows at once, but hangs from another word.
    following = np.roll(trees.tokens, -1)
    following = np.where(trees.pos("adv")[following], following[following], following)
    stray = trees.pos("det")[following] & (trees.head[trees.head[following]] != trees.tokens)
    return gap | _with_infinitives(trees, maybe_relative) | stray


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
