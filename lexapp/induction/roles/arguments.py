"""The arguments of given words in a parsed text. A verb's come from the valency extractor."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from lexapp.corpus.text import Text
from lexapp.induction.roles.mending import mended_trees
from lexapp.induction.valency.clauses import Form, find_clauses, markers_of
from lexapp.induction.valency.general import grammar_for
from lexapp.induction.valency.rules import read_clause
from lexapp.induction.valency.trees import NONE
from lexapp.lexicons.framenet_roles import EVENT, NAME, NUMBER, PERSON, THING
from lexapp.lexicons.notation import OBJECT, REFLEXIVE, SUBJECT, Slot, prepositional
from lexapp.lexicons.patterns import ADJECTIVE, COMPOUND, GENITIVE, POSSESSIVE

_NOMINAL = ("noun", "propn", "pron", "num", "sym", "x")
_CLAUSAL = ("verb", "aux")
_MOST_STEPS = 5


class Bond(IntEnum):
    """What the parse says of a phrase."""

    ARGUMENT = 0
    UNTOLD = 1
    MODIFIER = 2
    EPITHET = 3


class Argument(NamedTuple):
    slot: Slot
    heads: tuple[int, ...]
    """An antecedent comes before its relative pronoun."""
    bond: Bond = Bond.ARGUMENT


class Predication(NamedTuple):
    pos: str
    """v, n or a; empty for any other word."""
    head: int
    arguments: list[Argument]
    reflexive: int = NONE
    """The token of its reflexive pronoun."""


class Parses:
    """Each sentence of the text holds one use."""

    def __init__(self, text: Text, words: Sequence[Sequence[int]]) -> None:
        """`words` are the tokens of each use."""
        self._grammar = grammar_for(text)
        trees = mended_trees(text, words, self._grammar)
        self._clauses = find_clauses(trees, self._grammar, "all")
        self._rows = dict(zip(self._clauses.verbs.tolist(), range(len(self._clauses.verbs)), strict=True))
        self._reading = cache(lambda kind: read_clause(self._clauses.distinct[kind], self._grammar, True))
        self.head: list[int] = trees.head.tolist()
        self.relation, self.pos, self.features, self._word, self._marker = (
            np.array(column.values.to_pylist(), object)[column.codes].tolist()
            for column in (
                trees.relation,
                trees.pos,
                trees.features,
                trees.word,
                markers_of(trees, self._grammar),
            )
        )
        # *La Commission* is tagged as a noun. A capital says nothing at the start of a sentence, or in German.
        self._is_title = text.where("form", str.istitle) & (text.language != "de")
        self._is_title[text.starts[:-1]] = False
        self._order = np.argsort(trees.head, kind="stable")
        self._bounds = np.searchsorted(trees.head[self._order], np.arange(len(self.head) + 1))

    def children(self, token: int) -> list[int]:
        return self._order[self._bounds[token] : self._bounds[token + 1]].tolist()

    def ancestors(self, token: int) -> list[int]:
        """Itself first."""
        found = [token]
        while (token := self.head[token]) != NONE and token not in found:
            found.append(token)
        return found

    def predication(self, word: Sequence[int], known_pos: str = "") -> Predication:
        head = min(word, key=lambda token: (token not in self._rows, self.head[token] in word))
        if head in self._rows:
            pos, found = "v", self._of_verb(head)
        elif self.pos[head] in ("noun", "propn"):
            pos, found = "n", [*self._of_noun(head), *self._predicated_of(head)]
        elif self.pos[head] == "adj":
            pos, found = "a", [*self._bearer(head), *self._complements(head)]
        else:
            return Predication("", head, [])
        if known_pos not in ("", pos):
            return Predication("", head, [])
        arguments = [
            each._replace(heads=self._with_antecedent(each.heads[0]))
            for each in found
            if each.slot.function != "DUMMY" and each.heads[0] not in word and self._is_word(each.heads[0])
        ]
        reflexive = next((each.heads[0] for each in found if each.slot == REFLEXIVE), NONE)
        return Predication(pos, head, arguments, reflexive)

    def filler(self, token: int) -> str:
        """One of `FILLERS`, or empty if the word does not tell."""
        features, pos = self.features[token], self.pos[token]
        if pos in _CLAUSAL:
            return EVENT
        if pos == "num" or any(self.pos[each] == "num" for each in self.children(token)):
            return NUMBER
        if pos in ("pron", "det"):
            is_dative = (
                self.relation[token] == "iobj" and self._word[token] not in self._grammar.dummy_clitics
            )
            # In most languages the other pronouns of the third person serve for people and things alike.
            is_personal = "person=3" in features or "prs" in features or "rel" in features
            if is_dative or "person=1" in features or "person=2" in features:
                return PERSON
            return "" if is_personal else THING
        return NAME if pos == "propn" or self._is_title[token] else THING

    def _of_verb(self, verb: int) -> list[Argument]:
        kind = self._clauses.kinds[self._rows[verb]]
        clause, reading = self._clauses.distinct[kind], self._reading(kind)
        found = self._seen(verb)
        functions = {each.slot.function for each in found}
        has_subject = any(
            each.relation.startswith(("nsubj", "csubj", "expl:subj")) for each in clause.dependents
        )
        if "OBJ" not in functions and clause.relative_object and str(OBJECT) in reading.frame:
            found += [Argument(OBJECT, (token,)) for token in self._antecedent(verb)]
        elif "OBJ" not in functions and self.relation[verb].startswith("parataxis") and has_subject:
            found.append(Argument(Slot("OBJ", "Ssub"), (self.head[verb],), Bond.UNTOLD))
        # In *los votos obtenidos* no auxiliary shows the passive.
        is_passive = reading.passive or (
            clause.form == Form.PAST_PARTICIPLE and self.relation[verb] == "amod"
        )
        understood = OBJECT if is_passive else SUBJECT
        if not (has_subject or clause.causative or understood.function in functions):
            found += [Argument(understood, (token,)) for token in self._controller(verb)]
        return found

    def _seen(self, verb: int) -> list[Argument]:
        row = self._rows[verb]
        slots = self._reading(self._clauses.kinds[row]).slots
        # Of a pronoun and a noun in one slot, the noun says more: *le Conseil a-t-il répondu*.
        filled = zip(self._clauses.dependents[row].tolist(), slots, strict=False)
        found: dict[object, Argument] = {}
        for token, slot in sorted(filled, key=lambda each: self.pos[each[0]] == "pron"):
            if slot:
                bond = self._bond(token, slot)
                found.setdefault((slot, bond), Argument(slot, (token,), bond))
        return list(found.values())

    def _is_word(self, token: int) -> bool:
        return any(sign.isalnum() for sign in self._word[token])

    def _bond(self, token: int, slot: Slot) -> Bond:
        if slot.function in ("SUJ", "OBJ"):
            return Bond.ARGUMENT
        return {"obl:mod": Bond.MODIFIER, "obl": Bond.UNTOLD}.get(self.relation[token], Bond.ARGUMENT)

    def _controller(self, token: int) -> list[int]:
        """The phrase that is understood as the subject of a word that has none, if the parse shows one."""
        for _ in range(_MOST_STEPS):
            relation, above = self.relation[token], self.head[token]
            if above == NONE:
                break
            if relation in ("acl", "amod"):
                is_complement = self._marker[token] or "verbform=inf" in self.features[token]
                return [] if is_complement else [above]
            if relation not in ("xcomp", "ccomp", "conj", "advcl", "obl:arg"):
                break
            if relation not in ("conj", "advcl") and above in self._rows:
                objects = (each for each in self._seen(above) if each.slot.category in ("NP", "PP"))
                nearest = [each.heads[0] for each in objects if each.slot.function in ("OBJ", "AOBJ")]
                if nearest := [
                    each for each in nearest if self.relation[each] != "obl:mod" and each != token
                ]:
                    return nearest[:1]
            own = self.children(above)
            if subjects := [each for each in own if self.relation[each].startswith("nsubj")]:
                return subjects[:1]
            if any(self.relation[each].startswith(("expl:subj", "csubj")) for each in own):
                break
            token = above
        return []

    def _of_noun(self, noun: int) -> Iterator[Argument]:
        for token in self.children(noun):
            pos, relation, features = self.pos[token], self.relation[token], self.features[token]
            if self._marker[token]:
                continue
            if relation in ("poss", "nmod:poss", "det:poss") or "poss=yes" in features:
                yield Argument(POSSESSIVE, (token,), Bond.UNTOLD)
            elif relation in ("ag", "nmod") and "case=gen" in features:
                yield Argument(GENITIVE, (token,), Bond.UNTOLD)
            elif pos == "adj" and relation == "amod":
                yield Argument(ADJECTIVE, (token,), Bond.EPITHET)
            elif pos in _NOMINAL and relation in ("nmod", "compound", "amod"):
                yield Argument(COMPOUND, (token,), Bond.UNTOLD)
        yield from self._complements(noun)

    def _complements(self, word: int) -> Iterator[Argument]:
        for token in self.children(word):
            marker, relation = self._marker[token], self.relation[token]
            if relation in ("conj", "cd", "advcl", "acl:relcl", "appos", "parataxis"):
                continue
            if self.pos[token] in _NOMINAL and marker and marker not in self._grammar.complementisers:
                yield Argument(prepositional(marker), (token,), Bond.UNTOLD)
            elif token in self._rows and (marker or relation in ("ccomp", "xcomp")):
                form = self._clauses.distinct[self._clauses.kinds[self._rows[token]]].form
                if form != Form.INFINITIVE:
                    yield Argument(Slot("OBJ", "Ssub"), (token,))
                elif marker in ("", *self._grammar.bare_infinitive_markers):
                    yield Argument(Slot("OBJ", "VPinf"), (token,))
                else:
                    yield Argument(prepositional(marker, "VPinf"), (token,))

    def _predicated_of(self, word: int) -> list[Argument]:
        controllers = self._controller(word) if self.relation[word] == "xcomp" else []
        return [Argument(SUBJECT, (token,)) for token in controllers]

    def _bearer(self, adjective: int) -> list[Argument]:
        return [Argument(SUBJECT, (token,)) for token in self._controller(adjective)]

    def _with_antecedent(self, token: int) -> tuple[int, ...]:
        is_relative = "=rel" in self.features[token] or ",rel" in self.features[token]
        if self.pos[token] == "pron" and (is_relative or self._word[token] in self._grammar.relative_objects):
            return *self._antecedent(self.head[token]), token
        return (token,)

    def _antecedent(self, verb: int) -> list[int]:
        for _ in range(_MOST_STEPS):
            if self.relation[verb] in ("xcomp", "conj"):
                verb = self.head[verb]
        return [self.head[verb]] if self.relation[verb].startswith("acl") else []
