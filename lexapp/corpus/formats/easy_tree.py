"""From EASy's chunks and relations to one head for each word."""

from typing import NamedTuple

from lexapp.corpus.formats.easy_words import CLITICS, OBLIQUE_CLITICS, bare, chunk_head, inner_relation, lemma
from lexapp.corpus.text import NO_HEAD, Token


class Chunk(NamedTuple):
    kind: str
    members: list[int]


class Relation(NamedTuple):
    kind: str
    ends: dict[str, int | Chunk]
    """By the name of the element: a word's position, or a chunk."""


class Sentence(NamedTuple):
    forms: list[str]
    chunks: list[Chunk]
    relations: list[Relation]


# The elements that name the dependent and the head. A word keeps the first relation that it gets, in this order.
_RELATIONS = {
    "ATB-SO": ("attribut", "verbe", "xcomp"),
    "COD-V": ("cod", "verbe", "obj"),
    "CPL-V": ("complement", "verbe", "obl"),
    "SUJ-V": ("sujet", "verbe", "nsubj"),
    "COMP": ("complementeur", "verbe", "mark"),
    "MOD-V": ("modifieur", "verbe", "advmod"),
    "MOD-N": ("modifieur", "nom", "nmod"),
    "MOD-A": ("modifieur", "adjectif", "advmod"),
    "MOD-R": ("modifieur", "adverbe", "advmod"),
    "MOD-P": ("modifieur", "preposition", "advmod"),
    "APPOS": ("appose", "premier", "appos"),
    "JUXT": ("suivant", "premier", "parataxis"),
}
_CLAUSAL = {"obj": "ccomp", "obl": "xcomp", "nsubj": "csubj", "advmod": "advcl", "nmod": "acl"}
_TAGS = {"NV": "VERB", "PV": "VERB", "GN": "NOUN", "GP": "NOUN", "GA": "ADJ", "GR": "ADV"}


def to_tokens(sentence: Sentence) -> list[Token]:
    tree = _Tree(sentence)
    tree.attach_auxiliaries()
    tree.attach_conjuncts()
    tree.attach_dependents()
    tree.attach_within_chunks()
    return [tree.token(place) for place in range(len(sentence.forms))]


class _Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.words = [bare(form) for form in sentence.forms]
        self.tags = ["X" if any(map(str.isalnum, word)) else "PUNCT" for word in self.words]
        self.heads, self.relations = [NO_HEAD] * len(self.words), ["root"] * len(self.words)
        self.chunk_of = {member: chunk for chunk in sentence.chunks for member in chunk.members}
        # An auxiliary stands for its participle, and a conjunction for its first conjunct.
        self.stands_for: dict[int, int] = {}
        for chunk in sentence.chunks:
            self.tags[self._head(chunk)] = _TAGS.get(chunk.kind, "X")

    def attach_auxiliaries(self) -> None:
        for ends in self._ends("AUX-V", "auxiliaire", "verbe"):
            auxiliary, verb = self._verb(ends["auxiliaire"]), self._verb(ends["verbe"])
            if self._attach(auxiliary, verb, "aux"):
                self.tags[auxiliary], self.tags[verb] = "AUX", self.tags[verb].replace("ADJ", "VERB")
                self.stands_for[auxiliary] = verb
        # In *a été prise* both auxiliaries depend on the last verb.
        for auxiliary in self.stands_for:
            self.heads[auxiliary] = self._resolved(auxiliary)

    def attach_conjuncts(self) -> None:
        for ends in self._ends("COORD", "coordonnant", "coord-g", "coord-d"):
            conjunction = self._word(ends["coordonnant"])
            first, second = (self._resolved(self._word(ends[name])) for name in ("coord-g", "coord-d"))
            self._attach(second, first, "conj")
            if self._attach(conjunction, second, "cc"):
                self.stands_for[conjunction] = first

    def attach_dependents(self) -> None:
        for kind, (dependent_name, head_name, relation) in _RELATIONS.items():
            pairs = [
                (self._word(ends[dependent_name]), self._verb(ends[head_name]))
                for ends in self._ends(kind, dependent_name, head_name)
            ]
            # EASy also gives an infinitive the subject that controls it, so the governing verb goes first.
            for word, head in sorted(
                pairs, key=lambda pair: self.relations[self._resolved(pair[1])] != "root"
            ):
                dependent, head = self._resolved(word), self._resolved(head)
                name = _CLAUSAL.get(relation, relation) if self.tags[dependent] == "VERB" else relation
                if name == "obl" and self._is_clitic(dependent) and self.words[dependent] in OBLIQUE_CLITICS:
                    name = "iobj"
                self._attach(dependent, head, name)

    def attach_within_chunks(self) -> None:
        for chunk in self.sentence.chunks:
            head, words = self._head(chunk), [self.words[member] for member in chunk.members]
            for place, member in enumerate(chunk.members):
                if member != head:
                    relation, self.tags[member] = inner_relation(chunk.kind, words, place)
                    self._attach(
                        member, chunk.members[0] if relation == "fixed" else self._resolved(head), relation
                    )

    def token(self, place: int) -> Token:
        form, tag = self.sentence.forms[place], self.tags[place]
        following = "".join(self.sentence.forms[place + 1 : place + 2])
        is_joined = (
            form.endswith(("'", "’"))
            or following in (",", ".")
            or (following[:1] == "-" and following != "-")
        )
        surface = form if is_joined else f"{form} "
        return Token(
            form, lemma(self.words[place], tag), tag, "", self.relations[place], surface, self.heads[place]
        )

    def _ends(self, kind: str, *names: str) -> list[dict[str, int | Chunk]]:
        found = (relation.ends for relation in self.sentence.relations if relation.kind == kind)
        return [ends for ends in found if all(name in ends for name in names)]

    def _head(self, chunk: Chunk) -> int:
        return chunk.members[chunk_head(chunk.kind, [self.words[member] for member in chunk.members])]

    def _is_clitic(self, place: int) -> bool:
        return (
            place in self.chunk_of
            and self.chunk_of[place].kind in ("NV", "PV")
            and self.words[place] in CLITICS
        )

    def _word(self, end: int | Chunk) -> int:
        """A clitic stands for itself, and any other word of a chunk for the whole."""
        return end if isinstance(end, int) and self._is_clitic(end) else self._verb(end)

    def _verb(self, end: int | Chunk) -> int:
        if isinstance(end, Chunk):
            return self._head(end)
        return self._head(self.chunk_of[end]) if end in self.chunk_of else end

    def _resolved(self, place: int) -> int:
        for _ in self.stands_for:
            place = self.stands_for.get(place, place)
        return place

    def _attach(self, dependent: int, head: int, relation: str) -> bool:
        """Unless the word has a head already, or the relation would close a circle."""
        ancestor = head
        while ancestor not in (NO_HEAD, dependent):
            ancestor = self.heads[ancestor]
        if ancestor == dependent or self.heads[dependent] != NO_HEAD:
            return False
        self.heads[dependent], self.relations[dependent] = head, relation
        return True
