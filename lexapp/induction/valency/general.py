"""A language without a grammar of its own: the little that the rules need is read off its parses."""

from collections import Counter

import numpy as np

from lexapp.corpus.text import Text
from lexapp.induction.valency.grammars import GRAMMARS, Grammar
from lexapp.induction.valency.trees import Trees

_SAMPLE_TOKENS = 500_000
_LEAST_USES = 3
# An adposition that marks this share of all objects is no preposition of the verb's: Spanish *a*, Hebrew *et*.
_OBJECT_MARKING = 0.03
_CASES = {
    **{"gen": "genitive", "ins": "instrumental", "abl": "ablative", "loc": "locative", "ill": "illative"},
    **{"ela": "elative", "ine": "inessive", "all": "allative", "ade": "adessive", "tra": "translative"},
    **{"ess": "essive", "com": "comitative", "ter": "terminative", "sub": "sublative", "sup": "superessive"},
    **{"del": "delative", "abe": "abessive", "cau": "causative", "ben": "benefactive"},
}
CASE_NAMES = frozenset(_CASES.values())
# Where spaCy leaves them whole, and their lemma does not tell.
_MERGED = {"es": {"del": "de", "al": "a"}}


def grammar_for(text: Text) -> Grammar:
    if text.language in GRAMMARS:
        return GRAMMARS[text.language]
    starts = text.starts[: np.searchsorted(text.starts, _SAMPLE_TOKENS) + 1]
    trees = Trees(
        Text(text.language, text.types, text.token_types[: starts[-1]], text.heads[: starts[-1]], starts)
    )
    relation, merged = trees.relation, _MERGED.get(text.language, {})

    def frequent(tokens: np.ndarray, least: float, most: int | None = None) -> frozenset[str]:
        counts = Counter(merged.get(lemma, lemma) for lemma in trees.lemma.at(np.flatnonzero(tokens)))
        return frozenset(
            lemma for lemma, count in counts.most_common(most) if count >= max(least, _LEAST_USES)
        )

    def marking(name: str) -> frozenset[str]:
        phrases = relation(name) & trees.under(trees.pos("verb"))
        return frequent(relation("case") & trees.under(phrases), _OBJECT_MARKING * phrases.sum(), 1)

    copulas, empty = relation("cop"), relation("expl") & ~_is_reflexive(trees)
    return Grammar(
        is_general=True,
        to_be=min(frequent(copulas, copulas.sum() / 2), default="-"),
        copulas=frequent(copulas, copulas.sum() / 20),
        impersonal_subjects=frequent(empty, empty.sum() / 2),
        agent_prepositions=frozenset(),
        passive_auxiliaries=frozenset({"ser"} if text.language in ("ca", "es", "gl", "pt") else ()),
        object_markers=marking("obj") or frozenset({"a"} if text.language == "es" else ()),
        dative_markers=marking("iobj") or frozenset({"a"} if text.language == "es" else ()),
        merged=merged,
        particle_format="{particle}{verb}" if text.language in ("af", "hu", "nl") else "{verb} {particle}",
    )


def read_features(trees: Trees) -> None:
    """Puts into the relations what other languages' rules know from their word lists."""
    relation, features = trees.relation, trees.features
    bare = trees.under(trees.pos("verb", "aux")) & ~trees.has(relation("case"))
    complements = bare & relation.matches("^(obj|iobj|obl)") & ~relation("obl:agent")
    relation.set(complements & features.matches("case=dat(\\||$)"), "iobj")
    pronouns = bare & relation.matches("^(obj|iobj|obl:arg|expl)") & ~relation("expl:impers")
    relation.set(pronouns & _is_reflexive(trees), "expl:pv")
    # An adposition is named by its lemma, since it may merge with an article. Other markers say nothing.
    marking = relation("case", "mark")
    relation.set(relation("mark") & ~trees.pos("adp"), "discourse")
    for lemma in set(trees.lemma.at(np.flatnonzero(marking))) - {""}:
        trees.word.set(marking & trees.lemma(lemma), lemma.split()[0])


def case_markers(trees: Trees) -> dict[str, np.ndarray]:
    """The phrases without an adposition that stand in each oblique case. It serves as their preposition."""
    bare = trees.relation.matches("^(obl|iobj)") & ~trees.has(trees.relation("case"))
    return {name: bare & trees.features.matches(f"case={case}(\\||$)") for case, name in _CASES.items()}


def _is_reflexive(trees: Trees) -> np.ndarray:
    is_empty_clitic = trees.relation.matches("^expl") & trees.features.matches("clitic=yes")
    is_marked = trees.features.matches("reflex=yes") & ~trees.features.matches("poss=yes")
    return is_marked | is_empty_clitic | trees.relation("expl:pv", "expl:pass")
