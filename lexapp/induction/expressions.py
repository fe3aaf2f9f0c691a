"""Fixed expressions in tagged text: *mettre en œuvre*, *Rechnung tragen*, *peine de mort*, *sans cesse*.

Each is a noun in one form, with the same words before it. It is fixed if it takes a good share of that noun's uses.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexapp.corpus.arrays import distinct_rows, stable_order
from lexapp.corpus.text import Text
from lexapp.induction.frames.target import nearest
from lexapp.induction.frames.words import Vocabulary, Word, WordTokens, types_with

LEAST_USES = 5
# Languages whose verbs may follow their complements, and are cited after them.
_VERB_LAST = {"de", "nl", "af"}
# Where most nouns have an article, one that lacks it is a sign in itself.
_WITH_ARTICLES = 0.4
_ADVERBS_BETWEEN, _CLAUSE_TOKENS = 3, 15
NOTHING = -1


class Expression(NamedTuple):
    word: Word
    heads: np.ndarray
    """For each use its verb, or else its first noun."""
    parts: np.ndarray
    """For each use a row of its other tokens. The last is the noun, unless that is the head."""
    fixedness: float


@dataclass(frozen=True, eq=False)
class _Nouns:
    """Every common noun, with the preposition and the article just before it, or NOTHING."""

    text: Text
    words: WordTokens
    nouns: np.ndarray
    prepositions: np.ndarray
    articles: np.ndarray
    phrases: np.ndarray
    """The same number for the same three forms."""

    @cached_property
    def firsts(self) -> np.ndarray:
        return self.nouns - (self.prepositions >= 0) - (self.articles >= 0)

    @cached_property
    def _surfaces(self) -> list[str]:
        return self.text.vocabulary("surface")

    def tagged(self, tokens: np.ndarray, *tags: str) -> np.ndarray:
        """False for a token outside its noun's sentence."""
        return _tagged(self.text, tokens, self.nouns, *tags)

    def own_tokens(self, rows: np.ndarray) -> np.ndarray:
        tokens = np.column_stack([self.prepositions[rows], self.articles[rows], self.nouns[rows]])
        return tokens[:, tokens[0] >= 0]

    def printed(self, tokens: np.ndarray) -> str:
        """The commonest spelling of these rows of tokens."""
        spelt = Counter(map(tuple, self.text.codes("surface", tokens[:200]).tolist()))
        phrases: Counter[str] = Counter()
        for codes, count in spelt.items():
            phrases["".join(self._surfaces[code] for code in codes).strip()] += count
        phrase = phrases.most_common(1)[0][0].replace("’", "'")
        return phrase[:1].lower() + phrase[1:] if tokens.shape[1] > 1 else phrase


def find_expressions(text: Text, words: WordTokens, only_verbs: bool = False) -> list[Expression]:
    """No token belongs to two: verbs go first, and then the more fixed."""
    nouns = _nouns(text, words)
    if not len(nouns.nouns):
        return []
    taken, found = np.zeros(len(words.of_token), bool), []
    taken[words.parts] = True
    for kind in [_with_verbs] if only_verbs else [_with_verbs, _with_nouns, _with_prepositions]:
        for each in sorted(kind(nouns), key=lambda each: (-each.fixedness, each.word)):
            tokens = np.column_stack([each.heads, each.parts])
            free = np.flatnonzero(~taken[tokens].any(axis=1))
            free = free[np.unique(each.heads[free], return_index=True)[1]]
            if len(free) >= max(LEAST_USES, len(tokens) / 2) and each.word.lemma[:1].isalpha():
                taken[tokens[free]] = True
                found.append(each._replace(heads=each.heads[free], parts=each.parts[free]))
    return found


def with_expressions(words: WordTokens, expressions: list[Expression]) -> WordTokens:
    """Each is a word of its own, and its parts lose those uses. The other words keep their numbers."""
    joined = replace(words, vocabulary=Vocabulary(words.vocabulary), of_token=words.of_token.copy())
    for each, number in zip(
        expressions, joined.vocabulary.numbers(each.word for each in expressions), strict=True
    ):
        joined.of_token[each.heads] = number
    none = [np.empty(0, np.int64)]
    joined.attach(
        np.concatenate([*none, *(each.parts.ravel() for each in expressions)]),
        np.concatenate([*none, *(np.repeat(each.heads, each.parts.shape[1]) for each in expressions)]),
    )
    joined.speakers = np.concatenate(
        [*none, *(each.parts[:, -1] for each in expressions if each.word.pos == "v")]
    )
    return joined


def _nouns(text: Text, words: WordTokens) -> _Nouns:
    nouns = np.flatnonzero(types_with(text, "pos", "NOUN")[text.token_types])
    # Names and abbreviations get this tag too. After *my*, *this* or a number, a noun is used freely.
    is_plain = text.where(
        "form", lambda form: form.isalpha() and (form.islower() or text.language == "de"), nouns
    )
    is_other = text.where(
        "features", lambda features: "Poss=Yes" in features or "PronType=Dem" in features, nouns - 1
    )
    nouns = nouns[is_plain & ~is_other & ~_tagged(text, nouns - 1, nouns, "NUM")]
    articles = np.where(_tagged(text, nouns - 1, nouns, "DET"), nouns - 1, NOTHING)
    before = nouns - 1 - (articles >= 0)
    prepositions = np.where(_tagged(text, before, nouns, "ADP"), before, NOTHING)
    lowered: dict[str, int] = {}
    spellings = np.array(
        [lowered.setdefault(form.lower(), len(lowered) + 1) for form in text.vocabulary("form")]
    )
    forms = (spellings[text.codes("form", each)] * (each >= 0) for each in (prepositions, articles, nouns))
    return _Nouns(text, words, nouns, prepositions, articles, distinct_rows(forms)[1])


def _tagged(text: Text, tokens: np.ndarray, beside: np.ndarray, *tags: str) -> np.ndarray:
    """False for a token outside the sentence of the one that it is `beside`, which is another a few places away."""
    wanted = np.array([tag in tags for tag in text.vocabulary("pos")])
    found = wanted[text.type_codes("pos")].take(text.token_types.take(tokens, mode="clip"))
    first, last = np.minimum(tokens[found], beside[found]), np.maximum(tokens[found], beside[found])
    apart = np.zeros(len(first), bool)
    for step in range(1, (last - first).max(initial=0) + 1):
        apart |= text.openings.take(np.minimum(first + step, last), mode="clip")
    found[found] = ~apart
    return found


class _Group(NamedTuple):
    rows: np.ndarray
    of_noun: float
    """Its share of the noun's uses."""
    of_phrase: float
    """Its share of the uses of the noun with these words before it."""


def _groups(nouns: _Nouns, rows: np.ndarray, partners: np.ndarray) -> Iterator[_Group]:
    """Of these rows, those that have the same phrase and partner often enough."""
    if not len(rows):
        return
    groups = distinct_rows([nouns.phrases[rows], partners])[1]
    sizes = np.bincount(groups)
    frequent = np.flatnonzero(sizes[groups] >= LEAST_USES)
    ordered = frequent[stable_order(groups[frequent])]
    of_noun = nouns.words.of_token[nouns.nouns]
    noun_uses, phrase_uses = np.bincount(of_noun), np.bincount(nouns.phrases)
    for members in (
        np.split(rows[ordered], np.flatnonzero(np.diff(groups[ordered])) + 1) if len(ordered) else ()
    ):
        first, size = members[0], len(members)
        yield _Group(members, size / noun_uses[of_noun[first]], size / phrase_uses[nouns.phrases[first]])


def _with_verbs(nouns: _Nouns) -> Iterator[Expression]:
    text, known, verbs = nouns.text, list(nouns.words.vocabulary), _verbs(nouns)
    rows = np.flatnonzero(verbs >= 0)
    has_articles = (nouns.articles >= 0).mean() >= _WITH_ARTICLES
    for group in _groups(nouns, rows, nouns.words.of_token[verbs[rows]]):
        first = group.rows[0]
        if nouns.articles[first] >= 0 or not has_articles:
            is_fixed = group.of_noun >= 0.25 and group.of_phrase >= 0.35
        elif nouns.prepositions[first] >= 0:
            is_fixed = group.of_noun >= 0.05 and group.of_phrase >= 0.25 and not _is_open(nouns, group)
        else:
            is_fixed = group.of_noun >= 0.02 and group.of_phrase * len(group.rows) >= 1
        if is_fixed:
            parts = nouns.own_tokens(group.rows)
            verb, phrase = known[nouns.words.of_token[verbs[first]]].lemma, nouns.printed(parts)
            *pronoun, stem = verb.split(" ")
            lemma = " ".join([*pronoun, phrase, stem] if text.language in _VERB_LAST else [verb, phrase])
            yield Expression(Word(lemma, "v"), verbs[group.rows], parts, group.of_phrase)


def _verbs(nouns: _Nouns) -> np.ndarray:
    """For each noun the verb that its phrase stands next to, or NOTHING."""
    text = nouns.text
    is_verb = types_with(text, "pos", "VERB")
    if text.language not in _VERB_LAST:
        return nearest(text, nouns.firsts, is_verb, ~types_with(text, "pos", "ADV"), -1, _ADVERBS_BETWEEN)
    after = nearest(text, nouns.nouns, is_verb, ~types_with(text, "pos", "PART"), 1, 2)
    # *Das steht uns zur Verfügung.*
    before = nearest(
        text, nouns.firsts, is_verb, types_with(text, "pos", "PUNCT", "AUX", "SCONJ"), -1, _CLAUSE_TOKENS
    )
    verbs = np.where(nouns.tagged(nouns.nouns + 1, "PUNCT"), before, after)
    # An adjective hides the article, and a subject is no part of its verb.
    is_subject = text.where("features", lambda features: "Case=Nom" in features, nouns.nouns)
    is_free = nouns.tagged(nouns.nouns - 1, "ADJ") | (is_subject & (nouns.prepositions < 0))
    return np.where(is_free, NOTHING, verbs)


def _is_open(nouns: _Nouns, group: _Group) -> bool:
    """Whether an adjective or a number often completes it: *de manière claire*, *5 de agosto*, *en mayo de 1999*."""
    text, last, first = nouns.text, nouns.nouns[group.rows], nouns.firsts[group.rows]
    by_number = [_tagged(text, first - 1, first, "NUM"), _tagged(text, last + 2, last, "NUM")]
    return np.any([_tagged(text, last + 1, last, "ADJ", "NUM"), *by_number], axis=0).mean() >= 0.2


def _with_nouns(nouns: _Nouns) -> Iterator[Expression]:
    of_token, known, heads = nouns.words.of_token, list(nouns.words.vocabulary), nouns.firsts - 1
    rows = np.flatnonzero((nouns.prepositions >= 0) & _tagged(nouns.text, heads, nouns.firsts, "NOUN"))
    uses = np.bincount(of_token[nouns.nouns], minlength=len(known))
    for group in _groups(nouns, rows, of_token[heads[rows]]):
        head = of_token[heads[group.rows[0]]]
        shares = group.of_noun, len(group.rows) / max(uses[head], 1)
        if (
            max(shares) >= 0.25
            and min(shares) >= 0.03
            and group.of_phrase >= 0.4
            and not _is_open(nouns, group)
        ):
            parts = nouns.own_tokens(group.rows)
            lemma = f"{known[head].lemma} {nouns.printed(parts)}"
            yield Expression(Word(lemma, "n"), heads[group.rows], parts, group.of_noun)


def _with_prepositions(nouns: _Nouns) -> Iterator[Expression]:
    """Adverbs, and compound prepositions such as *au sein de*."""
    text, after_noun = nouns.text, _tagged(nouns.text, nouns.firsts - 1, nouns.firsts, "NOUN")
    rows, continued = np.flatnonzero(nouns.prepositions >= 0), nouns.tagged(nouns.nouns + 1, "ADP")
    known = list(nouns.words.vocabulary)
    for group in _groups(nouns, rows, np.zeros(len(rows), np.int32)):
        # What mostly follows a noun is that noun's complement.
        if group.of_noun < 0.5 or after_noun[group.rows].mean() > 0.5 or _is_open(nouns, group):
            continue
        tokens = nouns.own_tokens(group.rows)
        lemma, pos = nouns.printed(tokens), "adv"
        following = nouns.words.of_token[nouns.nouns[group.rows][continued[group.rows]] + 1]
        if len(following) >= 0.8 * len(tokens):
            lemma, pos = f"{lemma} {known[np.bincount(following).argmax()].lemma}", "prep"
        elif "Definite=" in "".join(text.values("features", tokens[0])) and group.of_noun < 0.8:
            continue
        yield Expression(Word(lemma, pos), tokens[:, -1], tokens[:, :-1], group.of_noun)
