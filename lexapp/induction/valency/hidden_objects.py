"""Signs that a verb has an object which does not hang from it in the tree."""

import numpy as np

from lexapp.induction.valency.grammars import Grammar
from lexapp.induction.valency.trees import NONE, Trees

_OBLIQUE_RELATIVES = "^(dont|où|(au|du|aux|des|le|la|les)quel(le)?s?)$"


def relative_objects(trees: Trees, grammar: Grammar) -> np.ndarray:
    """*Le rapport que je dois lire*, whether *que* is parsed as a conjunction or as the object of *dois*."""
    relation = trees.relation
    pronoun = trees.word.among(grammar.relative_objects) & relation("mark", "obj")
    return _with_infinitives(trees, relation("acl:relcl") & trees.has(pronoun))


def shared_objects(trees: Trees) -> np.ndarray:
    """*De lire et de signer le rapport*: no complement can stand between the two verbs."""
    after_head = trees.tokens - trees.head
    followed = trees.has(trees.relation("obj") & (after_head > 0))
    return trees.has(trees.relation("conj") & followed & (after_head > 0) & (after_head <= 3))


def _with_infinitives(trees: Trees, verbs: np.ndarray) -> np.ndarray:
    for _ in range(2):
        verbs = verbs | (trees.relation("xcomp") & trees.under(verbs))
    return verbs


def doubtful_objects(trees: Trees, grammar: Grammar) -> np.ndarray:
    """Whether the words around a verb suggest an object, whatever the tree says."""
    nominal = trees.pos("noun", "propn", "pron")
    # *Un livre à lire*, *facile à lire*.
    gap = trees.under(nominal | trees.pos("adj")) & trees.has(
        trees.word.among(grammar.gap_markers) & trees.relation("mark")
    )
    ends_noun = nominal | trees.relation("amod")
    after_noun = trees.word.among(grammar.relative_objects) & np.roll(ends_noun & (trees.next != NONE), 1)
    maybe_relative = trees.has(after_noun) & ~trees.has(after_noun & trees.relation("advmod"))
    # A noun phrase follows at once, but hangs from another word.
    following = np.where(trees.pos("adv")[trees.next], trees.next[trees.next], trees.next)
    stray = trees.pos("det")[following] & (trees.head[trees.head[following]] != trees.tokens)
    # A tagger that takes a verb for an auxiliary has seen a second verb.
    stray |= trees.pos("aux") & trees.lemma.among(grammar.causatives)
    # In *dont il faut tenir compte* the pronoun hangs from the first verb.
    pronouns = trees.word.matches(_OBLIQUE_RELATIVES) & ~trees.relation.matches("^nsubj")
    stray |= trees.relation("xcomp") & trees.under(trees.has(pronouns))
    return gap | _with_infinitives(trees, maybe_relative) | stray


def lower_infinitives(trees: Trees, infinitives: np.ndarray) -> np.ndarray:
    """*Permet à la Commission de progresser*, where the infinitive hangs from the noun or from its participle."""
    holding = trees.has(infinitives & ~trees.relation("conj"))
    holding |= trees.has(holding & trees.relation("acl", "nmod", "amod"))
    return trees.has(holding & trees.relation.matches("^obl") & (trees.tokens > trees.head))


def unfinished(trees: Trees, last_parts: np.ndarray) -> np.ndarray:
    """Whether words follow, among which a parser could have lost a complement."""
    following = trees.next[np.maximum(trees.tokens, last_parts)]
    for _ in range(2):
        following = np.where(trees.pos("adv")[following], trees.next[following], following)
    return (following != NONE) & ~trees.word(".", "!", "?", ";")[following]


def partitives(trees: Trees, grammar: Grammar) -> np.ndarray:
    if not grammar.dative_preposition:
        return np.zeros(len(trees.head), bool)
    may_follow = trees.word("la", "l'") | trees.pos("adj", "noun")
    opening = trees.word("du", "des") | (trees.word("de", "d'") & may_follow[trees.next])
    # A treebank has *du* as *de le*.
    opening |= trees.word("de") & trees.word("le", "les")[trees.next]
    return trees.has(opening & trees.relation("case", "det"))
