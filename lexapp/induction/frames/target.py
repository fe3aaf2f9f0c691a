"""The words of the target language, with separable and reflexive verbs put together."""

from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import counts_of, distinct_rows
from lexapp.corpus.text import NO_HEAD, PARTICLE, Text
from lexapp.files.store import array
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.frames.words import Vocabulary, Word, WordTokens, tagged_lemmas, type_values, types_with
from lexapp.lexicons.reflexives import REFLEXIVE_PATTERNS, reflexive_lemma

# Languages whose dictionaries write the particle in front of the verb.
PREFIXING = {"de", "nl", "af", "hu"}
_GERMANIC = {"de", "nl", "da", "sv", "nb"}
# French pronouns by person, from 1 (*je*) to 6 (*ils*).
_SUBJECTS = {"je": 1, "tu": 2, "il": 3, "elle": 3, "on": 3, "nous": 4, "vous": 5, "ils": 6, "elles": 6}
_OBJECTS = {"me": 1, "m'": 1, "te": 2, "t'": 2, "nous": 4, "vous": 5}
_CLAUSE_TOKENS = 30
_CLITIC_TOKENS = 5


def target_words(text: Text, settings: FrameSettings) -> WordTokens:
    vocabulary = Vocabulary()
    cited, of_type = _citation_forms(text)
    words = WordTokens(vocabulary, vocabulary.numbers(cited)[of_type][text.token_types])
    if settings.separable_verbs and text.language in PREFIXING:
        _join_particles(words, text)
    if settings.reflexive_verbs and text.language in REFLEXIVE_PATTERNS:
        _join_reflexives(words, text)
    return words


def verbs_of_participles(text: Text, words: WordTokens) -> np.ndarray:
    """For each word itself, but for an adjective that the text also has as a participle, the verb."""
    is_participle = types_with(text, "pos", "VERB") & _has_feature(text, "VerbForm=Part")
    tokens = np.flatnonzero(is_participle[text.token_types])
    examples, kinds = distinct_rows([text.token_types[tokens], words.of_token[tokens]])
    # The commonest last, so that it holds.
    shown = tokens[examples[np.argsort(-np.bincount(kinds), kind="stable")[::-1]]]
    verbs = dict(zip(text.values("form", shown), words.of_token[shown].tolist(), strict=True))
    numbers = (
        verbs.get(lemma, number) if pos == "a" else number
        for (lemma, pos), number in words.vocabulary.items()
    )
    return np.fromiter(numbers, np.int32)


def _citation_forms(text: Text) -> tuple[list[Word], np.ndarray]:
    """One spelling for each lemma and part of speech: the commonest, names aside. And each type's."""
    words, examples, of_type = tagged_lemmas(text)
    frequencies = np.bincount(of_type, counts_of(text.token_types, len(of_type)), len(words)).astype(int)
    if text.language == "de":
        words = _restore_adjectives(words, frequencies.tolist())
    weights = frequencies * np.where(types_with(text, "pos", "PROPN")[examples], 1, 20)
    spellings: dict[Word, int] = defaultdict(int)
    for word, weight in zip(words, weights.tolist(), strict=True):
        spellings[word] += weight
    cited: dict[tuple[str, str], Word] = {}
    for word, weight in spellings.items():
        best = cited.setdefault(key := _caseless(word), word)
        if best is not word and (-weight, word) < (-spellings[best], best):
            cited[key] = word
    return [cited[_caseless(word)] for word in words], of_type


def _caseless(word: Word) -> tuple[str, str]:
    return word.lemma.lower() if word.pos else word.lemma, word.pos


def _restore_adjectives(words: list[Word], frequencies: list[int]) -> list[Word]:
    """German taggers call an adjective without an ending an adverb: *das ist möglich*."""
    counts: Counter[Word] = Counter()
    for word, frequency in zip(words, frequencies, strict=True):
        counts[word] += frequency
    return [
        adjective
        if word.pos == "adv" and 20 * counts[adjective := Word(word.lemma, "a")] > counts[word]
        else word
        for word in words
    ]


def _join_particles(words: WordTokens, text: Text) -> None:
    """A particle is what the analysis calls so, or a small word that ends a clause and completes a known verb."""
    is_marked = types_with(text, "relation", "svp", PARTICLE)
    ends_clause = types_with(text, "pos", "PUNCT", "CCONJ")
    is_small = types_with(text, "pos", "ADP", "ADV", "PART")
    small = np.flatnonzero((is_marked | is_small)[text.token_types])
    particles = small[
        is_marked[text.token_types[small]] | ends_clause[text.token_types.take(small + 1, mode="clip")]
    ]
    is_finite = types_with(text, "pos", "VERB") & ~_has_feature(text, "VerbForm=Inf", "VerbForm=Part")
    verbs = nearest(text, particles, is_finite, types_with(text, "pos", "AUX"), -1, _CLAUSE_TOKENS)
    verbs = _parsed_heads(text, particles, verbs, is_marked)
    particles, verbs = particles[verbs >= 0], verbs[verbs >= 0]

    known = list(words.vocabulary)
    forms = type_values(text, "form")
    pairs = zip(text.token_types[particles].tolist(), words.of_token[verbs].tolist(), strict=True)
    joined = [Word(forms[kind].lower() + known[verb].lemma, "v") for kind, verb in pairs]
    is_known = np.array([word in words.vocabulary for word in joined], bool)
    accepted = np.flatnonzero(is_known | is_marked[text.token_types[particles]])
    # A verb takes its nearest particle: *nimmt … ab oder zu*.
    accepted = accepted[np.unique(verbs[accepted], return_index=True)[1]]
    words.of_token[verbs[accepted]] = words.vocabulary.numbers(joined[index] for index in accepted)
    words.attach(particles[accepted], verbs[accepted])


def _join_reflexives(words: WordTokens, text: Text) -> None:
    is_reflexive = _has_feature(text, "Reflex=Yes") & types_with(text, "pos", "PRON", "PART")
    # *Lui-même* and *soi* are marked as reflexive too, but make no verb pronominal.
    forms = array(text.types, "form").filter(is_reflexive).cast(pa.string()).to_pylist()
    is_reflexive[is_reflexive] = [len(form.lstrip("-")) < 5 and form != "soi" for form in forms]
    is_reflexive |= types_with(text, "relation", "expl:pv")
    pronouns = np.flatnonzero(is_reflexive[text.token_types])
    if text.language in _GERMANIC:
        # *Mit sich bringen* is no use of a verb *sich bringen*.
        pronouns = pronouns[~types_with(text, "pos", "ADP")[text.token_types[pronouns - 1]]]
    if text.language == "fr":
        pronouns = pronouns[~_follows_other_subject(text, pronouns)]
    verbs = _parsed_heads(text, pronouns, _verbs_of_reflexives(text, pronouns), is_reflexive)
    pronouns, verbs = pronouns[verbs >= 0], verbs[verbs >= 0]
    # *Alejarse* holds its pronoun.
    is_pronominal = _has_feature(text, "Reflex=Yes") & types_with(text, "pos", "VERB")
    pronominal = np.union1d(verbs, np.flatnonzero(is_pronominal[text.token_types]))
    known = list(words.vocabulary)
    distinct, which = np.unique(words.of_token[pronominal], return_inverse=True)
    cited = (Word(reflexive_lemma(known[verb].lemma, text.language), "v") for verb in distinct)
    words.of_token[pronominal] = words.vocabulary.numbers(cited)[which]
    words.attach(pronouns, verbs)


def _follows_other_subject(text: Text, pronouns: np.ndarray) -> np.ndarray:
    """Taggers often take the *vous* of *je vous remercie* for a reflexive."""

    def persons(tokens: np.ndarray, of_form: dict[str, int]) -> np.ndarray:
        examples, kinds = distinct_rows([text.token_types[tokens]])
        forms = text.values("form", tokens[examples])
        return np.array([of_form.get(form.lower().replace("’", "'"), 0) for form in forms], int)[kinds]

    subject, person = persons(pronouns - 1, _SUBJECTS), persons(pronouns, _OBJECTS)
    return (subject > 0) & (person > 0) & (subject != person)


def _verbs_of_reflexives(text: Text, pronouns: np.ndarray) -> np.ndarray:
    """Without a parse: the verb that a French clitic leans on, and elsewhere the clause's only full verb."""
    is_verb = types_with(text, "pos", "VERB")
    if text.language == "fr":
        barrier = ~types_with(text, "pos", "PRON", "AUX", "ADV")
        before, after = (nearest(text, pronouns, is_verb, barrier, step, _CLITIC_TOKENS) for step in (-1, 1))
        return np.where([form.startswith("-") for form in text.values("form", pronouns)], before, after)
    ends_clause = types_with(text, "pos", "PUNCT", "SCONJ")
    before, after = (nearest(text, pronouns, is_verb, ends_clause, step, _CLAUSE_TOKENS) for step in (-1, 1))
    return np.where((before >= 0) & (after >= 0), -1, np.maximum(before, after))


def _has_feature(text: Text, *features: str) -> np.ndarray:
    bundles = [bundle for bundle in text.vocabulary("features") if set(features) & set(bundle.split("|"))]
    return types_with(text, "features", *bundles)


def _parsed_heads(text: Text, tokens: np.ndarray, guesses: np.ndarray, trusted: np.ndarray) -> np.ndarray:
    """A parse overrules the guess, for the trusted types of token, where it gives them a full verb."""
    heads = text.starts[text.sentence_of(tokens)] + text.heads[tokens]
    is_verb = types_with(text, "pos", "VERB")[text.token_types.take(heads, mode="clip")]
    return np.where(
        (text.heads[tokens] != NO_HEAD) & trusted[text.token_types[tokens]] & is_verb, heads, guesses
    )


def nearest(
    text: Text, tokens: np.ndarray, wanted: np.ndarray, barrier: np.ndarray, step: int, reach: int
) -> np.ndarray:
    """For each token, the nearest one of a wanted type in one direction, or -1 if a barrier comes first."""
    found = np.full(len(tokens), -1)
    sentences = text.sentence_of(tokens)
    first, end = text.starts[sentences], text.starts[sentences + 1]
    searching = np.arange(len(tokens))
    for distance in range(1, reach + 1):
        places = tokens[searching] + step * distance
        inside = (places >= first[searching]) & (places < end[searching])
        searching, places = searching[inside], places[inside]
        types = text.token_types[places]
        found[searching[wanted[types]]] = places[wanted[types]]
        searching = searching[~wanted[types] & ~barrier[types]]
    return found
