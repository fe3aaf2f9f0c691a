"""Analyses one shard. This is what worker processes run, and the only way into spaCy."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from lexapp.corpus.analysis import french, german
from lexapp.corpus.analysis.languages import installed_model, lemma_list, model_source
from lexapp.corpus.analysis.lemmas import normal_lemma, one_word
from lexapp.corpus.analysis.tagger import Pipeline, Reading
from lexapp.corpus.analysis.tagsets import PARTICLE_TAGS
from lexapp.corpus.analysis.tokenizer import Tokenizer, given_words, plain_form
from lexapp.corpus.analysis.word_lists import lemmatize
from lexapp.corpus.arrays import distinct_rows
from lexapp.corpus.text import NO_HEAD, PARTICLE, Text, Token
from lexapp.errors import InputError

# Its tokeniser takes 48 kB at a time.
_JAPANESE_CHARACTERS = 8_000
_REVISIONS = {"fr": french.revised, "de": german.with_settled_participles}


def analyse_shard(language: str, tagged: bool, parsed: bool, sentences: Sequence) -> Text:
    """Sentences are strings, or lists of tokens. Only the parser splits them further."""
    if tagged and not Pipeline.suits(nlp := _model(language, parsed)):
        return _without_short_cuts(language, nlp, sentences)
    pipeline, tokenizer = _tools(language, tagged, parsed)
    is_raw = isinstance(sentences[0], str)
    words = tokenizer(sentences) if is_raw else given_words(sentences, language)
    spaced = words.spaced if is_raw else np.ones(len(words.codes), bool)
    prediction = pipeline.predict(words) if pipeline else None
    labels = prediction.labels if prediction else np.zeros((len(words.codes), 0), int)

    examples, token_types = distinct_rows([words.codes, spaced, *labels.T])
    types = []
    for code, space, choices in zip(
        *(column[examples].tolist() for column in (words.codes, spaced, labels)), strict=True
    ):
        spelling = words.spellings[code]
        form = plain_form(spelling)
        reading = pipeline.reading(form, *choices) if pipeline else _looked_up(language, form)
        types.append(_token(language, form, reading, spelling + " " * space))

    heads, starts = np.full(len(token_types), NO_HEAD), words.starts
    if prediction and parsed:
        starts = np.union1d(starts, np.flatnonzero(prediction.opens_sentence))
        positions = np.arange(len(heads)) - np.repeat(starts[:-1], np.diff(starts))
        heads = np.where(prediction.heads == 0, NO_HEAD, positions + prediction.heads)
    distinct = Text.from_sentences(language, [types])
    text = Text(language, distinct.types, distinct.token_types[token_types], heads.astype(np.int16), starts)
    return _REVISIONS[language](text) if language in _REVISIONS else text


@lru_cache(1)
def _model(language: str, parsed: bool) -> Language:
    name = installed_model(language)
    try:
        return spacy.load(model_source(name), exclude=["ner", "senter"] + ([] if parsed else ["parser"]))
    except ImportError as error:
        raise InputError(f"the language model {name} lacks a package that it needs: {error}") from error


@lru_cache(1)
def _tools(language: str, tagged: bool, parsed: bool) -> tuple[Pipeline | None, Tokenizer]:
    if tagged:
        nlp = _model(language, parsed)
        return Pipeline(nlp), Tokenizer(language, nlp.tokenizer)
    return None, rule_tokenizer(language)


def rule_tokenizer(language: str) -> Tokenizer:
    """Needs no model. A language that spaCy has no rules for gets its general ones."""
    try:
        rules = spacy.blank(language if language.isalpha() else "xx").tokenizer
    except ImportError:
        rules = spacy.blank("xx").tokenizer
    return Tokenizer(language, rules)


def _without_short_cuts(language: str, nlp: Language, sentences: Sequence) -> Text:
    is_raw = isinstance(sentences[0], str)
    docs = (_raw_doc(nlp, " ".join(each.split())) if is_raw else _given_doc(nlp, each) for each in sentences)
    parsed = nlp.has_pipe("parser")

    def token(word: spacy.tokens.Token, start: int) -> Token:
        reading = Reading(word.lemma_, word.pos_, word.tag_, str(word.morph), word.dep_)
        surface = word.text + " " * (bool(word.whitespace_) or not is_raw)
        head = NO_HEAD if word.head == word else word.head.i - start
        return _token(language, plain_form(word.text), reading, surface)._replace(head=head)

    with threadpool_limits(1):
        spans = (span for doc in nlp.pipe(docs) for span in (doc.sents if parsed else [doc[:]]))
        return Text.from_sentences(language, ([token(word, span.start) for word in span] for span in spans))


def _raw_doc(nlp: Language, line: str) -> Doc:
    starts = range(0, len(line) or 1, _JAPANESE_CHARACTERS if nlp.lang == "ja" else len(line) or 1)
    first, *others = (nlp.make_doc(line[start : start + starts.step]) for start in starts)
    return Doc.from_docs([first, *others], ensure_whitespace=False) if others else first


def _given_doc(nlp: Language, tokens: list[str]) -> Doc:
    """The Japanese tokeniser also tags and lemmatises, which carries over where it finds the same token."""
    doc = Doc(nlp.vocab, tokens, [nlp.lang != "ja"] * len(tokens))
    own = {(word.idx, word.text): word for word in _raw_doc(nlp, doc.text)}
    for word in doc:
        if twin := own.get((word.idx, word.text)):
            word.lemma_, word.tag_, word.norm_ = twin.lemma_, twin.tag_, twin.norm_
    return doc


def _looked_up(language: str, form: str) -> Reading:
    return Reading(lemmatize(form, lemma_list(language)), "", "", "", "")


def _token(language: str, form: str, reading: Reading, surface: str) -> Token:
    unparsed = PARTICLE if reading.tag in PARTICLE_TAGS.get(language, ()) else ""
    relation = "root" if reading.relation == "ROOT" else reading.relation or unparsed
    lemma, pos = one_word(language, form, reading.lemma, reading.pos, reading.tag)
    return Token(form, normal_lemma(language, form, lemma, pos), pos, reading.features, relation, surface)
