"""The valency extractor's trees, mended further: here a likely argument is worth more than a sure frame."""

from collections.abc import Sequence

import numpy as np

from lexapp.corpus.text import Text
from lexapp.induction.valency.clauses import markers_of
from lexapp.induction.valency.grammars import Grammar
from lexapp.induction.valency.idioms import Idioms
from lexapp.induction.valency.schemes import relation_counts, scheme_of, universal_trees
from lexapp.induction.valency.trees import Trees

_NESTED_NOUNS = 3


def mended_trees(text: Text, words: Sequence[Sequence[int]], grammar: Grammar) -> Trees:
    """`words` are the tokens of the uses."""
    trees = universal_trees(text, scheme_of(relation_counts(text)), grammar, _idioms(text, words))
    _restore_speakers(trees, grammar)
    if grammar.dative_preposition:
        _raise_infinitives(trees, grammar)
    return trees


def _restore_speakers(trees: Trees, grammar: Grammar) -> None:
    """In *« … », explique le directeur* the noun is the subject, in a language that cannot do without one."""
    relation = trees.relation
    is_finite = trees.features.matches("mood=ind.*person=3")
    lacking = (is_finite | trees.has(relation.matches("^aux") & is_finite)) & ~trees.has(
        relation.matches("subj")
    )
    nouns = relation("obj") & trees.pos("noun", "propn", "pron") & (trees.tokens > trees.head)
    reporting = lacking & ~relation("conj", "acl:relcl") & (not grammar.is_general)
    relation.set(nouns & trees.under(reporting), "nsubj")


def _raise_infinitives(trees: Trees, grammar: Grammar) -> None:
    """In *demande au Conseil d'agir* the infinitive is the verb's, which would otherwise have no object."""
    relation, markers = trees.relation, markers_of(trees, grammar)
    lacking = trees.pos("verb") & ~trees.has(relation.matches("^(obj|[cx]comp|nsubj:pass)"))
    datives = relation("obl:arg") & markers(grammar.dative_preposition) & trees.under(lacking)
    infinitives = np.flatnonzero(relation("acl") & markers("de") & trees.features.matches("verbform=inf"))
    nouns = trees.head[infinitives]
    for _ in range(_NESTED_NOUNS):
        nouns = np.where(relation("nmod", "conj")[nouns], trees.head[nouns], nouns)
    raised = datives[nouns] & (nouns > trees.head[nouns])
    trees.head[infinitives[raised]] = trees.head[nouns[raised]]
    relation.set(infinitives[raised], "xcomp")


def _idioms(text: Text, words: Sequence[Sequence[int]]) -> Idioms:
    """A word that is a verb and a noun takes that noun's complement: *tenir compte de*."""
    pairs = []
    for word in (word for word in words if len(word) > 1):
        tags = text.values("pos", np.array(word))
        if "VERB" in tags and tags[-1] == "NOUN":
            pairs.append((word[tags.index("VERB")], word[-1]))
    verbs, nouns = np.array(pairs, np.int64).reshape(-1, 2).T
    return Idioms([""], np.zeros_like(verbs), verbs, nouns)
