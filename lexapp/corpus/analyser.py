"""Analyses one shard. This is what worker processes run, and the only way into spaCy."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import simplemma
import spacy

from lexapp.corpus.arrays import distinct_rows
from lexapp.corpus.languages import installed_model
from lexapp.corpus.lemmas import normal_lemma
from lexapp.corpus.tagger import Pipeline, Reading
from lexapp.corpus.tagsets import PARTICLE_TAGS
from lexapp.corpus.text import NO_HEAD, PARTICLE, Text, Token
from lexapp.corpus.tokenizer import Tokenizer, given_words, plain_form


def analyse_shard(language: str, tagged: bool, parsed: bool, sentences: Sequence) -> Text:
    """Sentences are strings, or lists of tokens. Only the parser splits them further."""
    pipeline, tokenizer = _tools(language, tagged, parsed)
    is_raw = isinstance(sentences[0], str)
    words = tokenizer(sentences) if is_raw else given_words(sentences)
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
    return Text(language, distinct.types, distinct.token_types[token_types], heads.astype(np.int16), starts)


@lru_cache(1)
def _tools(language: str, tagged: bool, parsed: bool) -> tuple[Pipeline | None, Tokenizer]:
    if tagged:
        pipeline = Pipeline(installed_model(language), parsed)
        return pipeline, Tokenizer(language, pipeline.nlp.tokenizer)
    return None, rule_tokenizer(language)


def rule_tokenizer(language: str) -> Tokenizer:
    """Needs no model. A language that spaCy has no rules for gets its general ones."""
    try:
        rules = spacy.blank(language if language.isalpha() else "xx").tokenizer
    except ImportError:
        rules = spacy.blank("xx").tokenizer
    return Tokenizer(language, rules)


def _looked_up(language: str, form: str) -> Reading:
    return Reading(simplemma.lemmatize(form, language), "", "", "", "")


def _token(language: str, form: str, reading: Reading, surface: str) -> Token:
    unparsed = PARTICLE if reading.tag in PARTICLE_TAGS.get(language, ()) else ""
    relation = "root" if reading.relation == "ROOT" else reading.relation or unparsed
    lemma = normal_lemma(language, form, reading.lemma, reading.pos)
    return Token(form, lemma, reading.pos, reading.features, relation, surface)
