"""Brings parses to one shape: Universal Dependencies, but with the copula as the head of its clause."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from lexapp.corpus.text import PARTICLE, Text
from lexapp.errors import InputError
from lexapp.induction.valency.general import read_features
from lexapp.induction.valency.grammars import Grammar
from lexapp.induction.valency.idioms import Idioms
from lexapp.induction.valency.repairs import repair
from lexapp.induction.valency.trees import Trees

_UNIVERSAL = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct
    reparandum root vocative xcomp"""
_CLEAR = """acomp agent attr auxpass csubjpass dative dobj intj meta neg npadvmod nsubjpass oprd pcomp pobj
    poss preconj predet prep prt quantmod relcl"""
_TIGER = """ac adc ag ams app avc cc cd cj cm cp cvc da dep dm ep ju mnr mo ng nk nmc oa oa2 oc og op par pd
    pg ph pm pnc punct rc re root rs sb sbp sp svp uc vo"""
_LEAST_KNOWN_SHARE = 0.95


def _rename(trees: Trees, names: Mapping[str, str]) -> None:
    for name, old_names in names.items():
        trees.relation.set(trees.relation.among(old_names.split()), name)


def _from_clear(trees: Trees) -> None:
    """spaCy's English labels, in which a preposition heads its phrase."""
    trees.promote(trees.relation("pobj", "pcomp"), "case", trees.relation("conj"))
    trees.relation.set(trees.relation("aux") & trees.word("to"), "mark")
    _rename(trees, {"nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass", "aux:pass": "auxpass"})
    _rename(trees, {"obj": "dobj", "iobj": "dative", "obl": "prep", "obl:agent": "agent"})
    _rename(trees, {"xcomp": "acomp attr oprd", "acl:relcl": "relcl", PARTICLE: "prt"})
    # *Told her to go* is a clause of its own here, with the object as its subject.
    small = (
        trees.relation("ccomp")
        & ~trees.features.matches("verbform=fin")
        & ~trees.has(_finite_auxiliary(trees))
    )
    raised = np.flatnonzero(trees.relation("nsubj") & trees.under(small))
    trees.head[raised] = trees.head[trees.head[raised]]
    trees.relation.set(raised, "obj")
    trees.relation.set(small, "xcomp")


def _finite_auxiliary(trees: Trees) -> np.ndarray:
    return trees.relation("aux", "aux:pass") & trees.features.matches("verbform=fin")


def _from_tiger(trees: Trees) -> None:
    """spaCy's German labels, in which prepositions, auxiliaries and conjunctions are heads."""
    everything = np.ones(len(trees.head), bool)
    nominal = trees.pos("noun", "propn", "pron")
    trees.promote(trees.relation("nk") & nominal & trees.under(trees.pos("adp")), "case", everything)
    non_finite = trees.features.matches("verbform=(inf|part)") & ~trees.has(trees.relation("pm", "cp"))
    for _ in range(3):
        main = trees.relation("oc") & non_finite & trees.under(trees.pos("aux"))
        trees.promote(main, "aux", everything)
    trees.relation.set(trees.relation("mo") & ~trees.has(trees.relation("case")), "advmod")
    # The tagger takes an uninflected adjective for an adverb.
    trees.pos.set(trees.relation("pd") & trees.pos("adv"), "adj")
    _rename(trees, {"nsubj": "sb", "obj": "oa oa2", "iobj": "da", "obl:arg": "op cvc og", "obl:mod": "mo"})
    _rename(trees, {"ccomp": "oc", "xcomp": "pd", "obl:agent": "sbp", "expl": "ep", "mark": "cp pm"})
    _rename(trees, {"acl:relcl": "rc", "conj": "cj", "amod": "nk", PARTICLE: "svp"})


class Scheme(NamedTuple):
    name: str
    relations: str
    convert: Callable[[Trees], None] | None = None


_SCHEMES = (
    Scheme("Universal Dependencies", _UNIVERSAL),
    Scheme("ClearNLP", f"{_UNIVERSAL} {_CLEAR}", _from_clear),
    Scheme("TIGER", _TIGER, _from_tiger),
)


def relation_counts(text: Text) -> dict[str, int]:
    names = text.vocabulary("relation")
    uses = np.bincount(text.token_types, minlength=len(text.types))
    counts = np.bincount(text.type_codes("relation"), uses, len(names))
    return {name: int(count) for name, count in zip(names, counts, strict=True) if count}


def scheme_of(counts: Mapping[str, int]) -> Scheme:
    """The first scheme that knows most of these relations."""
    if not any(counts):
        raise InputError("this corpus is not parsed; valency needs CoNLL-U, EASy XML or running text")

    def unknown(scheme: Scheme) -> list[str]:
        known = scheme.relations.split()
        return [name for name in counts if name.lower().partition(":")[0] not in known]

    def unknown_words(scheme: Scheme) -> int:
        return sum(counts[name] for name in unknown(scheme))

    best = min(_SCHEMES, key=unknown_words)
    if unknown_words(best) > (1 - _LEAST_KNOWN_SHARE) * sum(counts.values()):
        commonest = sorted(unknown(best), key=lambda name: -counts[name])[:5]
        raise InputError(
            f"this corpus has relations that lexapp does not know ({', '.join(name or '_' for name in commonest)}); "
            "convert it to Universal Dependencies, or give its plain text"
        )
    return best


def universal_trees(text: Text, scheme: Scheme, grammar: Grammar, idioms: Idioms) -> Trees:
    trees = Trees(text)
    if scheme.convert:
        scheme.convert(trees)
    if grammar.is_general:
        read_features(trees)
    idioms.join(trees)
    repair(trees, grammar)
    trees.promote(trees.relation("cop"), "xcomp", trees.relation.matches("^(nsubj|csubj|expl|aux|mark)"))
    return trees
