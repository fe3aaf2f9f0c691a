"""Mends the attachments that parsers often get wrong, where the words around leave one reading."""

import numpy as np

from lexapp.induction.valency.grammars import Grammar
from lexapp.induction.valency.trees import NONE, Trees


def repair(trees: Trees, grammar: Grammar) -> None:
    """For trees in which the copula is still a dependent."""
    _join_prepositions(trees, grammar)
    _raise_objects(trees)
    _name_clauses(trees, grammar)
    _restore_datives(trees, grammar)
    if grammar.dative_preposition:
        _lower_clitics(trees)
        _restore_subjects(trees)
        # *Avoir* is no copula, whatever follows it.
        trees.relation.set(trees.relation("cop") & ~trees.lemma.among(grammar.copulas), "aux")


def _join_prepositions(trees: Trees, grammar: Grammar) -> None:
    """*En faveur de* and *au-delà de* are prepositions, and not phrases with a complement."""
    linking = trees.word.among(word for word, plain in grammar.merged.items() if plain == "de") | trees.word(
        "de"
    )
    is_middle = (
        trees.word.among(grammar.preposition_words) & linking[trees.next] & trees.under(trees.pos("verb"))
    )
    noun = np.where(is_middle, trees.head[trees.next], NONE)
    complements = np.zeros(len(noun), bool)
    complements[noun[(trees.head[noun] == trees.tokens) & (noun != NONE)]] = True
    trees.relation.set(trees.has(complements) & trees.relation("advmod"), "obl:arg")
    trees.promote(complements, "case", np.ones(len(noun), bool))


def _raise_objects(trees: Trees) -> None:
    """A noun has no object: that of *met en danger la vie* is the verb's. Nor has a verb two subjects."""
    objects, verbs = trees.relation("obj"), trees.pos("verb")
    phrases = trees.pos("noun") & trees.relation.matches("^obl") & trees.under(verbs & ~trees.has(objects))
    raised = np.flatnonzero(objects & trees.under(phrases) & (trees.tokens > trees.head))
    trees.head[raised] = trees.head[trees.head[raised]]
    subjects, follows = trees.relation("nsubj"), trees.tokens > trees.head
    lacking = verbs & trees.has(subjects & ~follows) & ~trees.has(trees.relation("obj", "ccomp", "xcomp"))
    trees.relation.set(subjects & follows & trees.pos("noun") & trees.under(lacking), "obj")


def _restore_datives(trees: Trees, grammar: Grammar) -> None:
    """In *vendió a Juan un coche* the phrase with *a* is no second object."""
    markers = grammar.object_markers & grammar.dative_markers
    if markers:
        spellings = [*markers, *(word for word, plain in grammar.merged.items() if plain in markers)]
        objects, marked = (
            trees.relation("obj"),
            trees.has(trees.relation("case") & trees.word.among(spellings)),
        )
        has_own = trees.has(objects & trees.pos("noun", "propn") & ~trees.has(trees.relation("case")))
        trees.relation.set(objects & marked & trees.under(has_own), "iobj")


def _restore_subjects(trees: Trees) -> None:
    """In *dont bénéficie la Grèce* and *où se pose la question*, the noun is the subject."""
    relation, opening = trees.relation, trees.word("dont", "où")
    relation.set(opening & relation("nsubj", "obj", "dep") & trees.under(trees.pos("verb")), "obl:arg")
    is_finite = trees.features.matches("mood=(ind|sub|cnd).*person=3") & ~relation("conj")
    is_opened = trees.has(opening | (trees.word("que", "qu'") & relation("mark", "obj")))
    lacking = is_finite & is_opened & ~trees.has(relation.matches("^(nsubj|csubj|expl:subj)"))
    nouns = relation("obj") & trees.pos("noun", "propn") & (trees.tokens > trees.head)
    relation.set(nouns & trees.under(lacking), "nsubj")


def _lower_clitics(trees: Trees) -> None:
    """In *doit le dire* the pronoun is the infinitive's. In *laissez-le dire* its hyphen says otherwise."""
    before_infinitive = trees.features.matches("verbform=inf")[trees.next] & ~trees.is_inverted
    is_clitic = trees.word(
        "le", "la", "les", "l'", "lui", "leur", "me", "m'", "se", "s'", "nous", "vous", "en", "y"
    )
    trees.relation.set(before_infinitive & trees.word("en") & trees.relation("mark"), "iobj")
    is_complement = trees.relation.matches("^(obj|iobj|expl:(comp|pass|pv))") & (trees.head < trees.tokens)
    clitics = np.flatnonzero(before_infinitive & is_clitic & is_complement)
    verbs = trees.next[clitics]
    trees.head[clitics] = np.where(trees.relation.matches("^(aux|cop)")[verbs], trees.head[verbs], verbs)


def _name_clauses(trees: Trees, grammar: Grammar) -> None:
    """A clause with *de* or *que* is no mere `dep`. After an empty *il* it is the subject."""
    relation, marking = trees.relation, trees.relation("mark")
    plain = [word for word, name in grammar.merged.items() if name in ("de", "que")]
    first = trees.child(marking)
    opens = trees.word.among([*plain, *grammar.complement_markers]) & ~trees.has(relation("fixed"))
    is_clause = trees.pos("verb", "aux") | trees.has(relation("cop"))
    clauses = opens[first] & is_clause & (trees.tokens > trees.head)

    empty = trees.has(relation.matches("^expl") & trees.word.among(grammar.impersonal_subjects))
    has_own = trees.lemma.among([*grammar.impersonal_verbs, *(verb for verb, _ in grammar.fixed_clitics)])
    has_object = trees.has(relation("obj") & trees.pos("noun"))
    awaiting = empty & ~has_own & ~has_object & ~trees.has(relation.matches("^[nc]subj"))
    subject = trees.child(clauses & relation("dep", "advcl", "acl", "ccomp", "xcomp") & trees.under(awaiting))
    relation.set(subject[subject != NONE], "csubj")

    incomplete = trees.pos("verb") & ~trees.has(relation("obj", "ccomp", "xcomp", "csubj"))
    relation.set(clauses & relation("dep") & trees.under(incomplete), "ccomp")
