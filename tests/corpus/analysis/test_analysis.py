import re

import numpy as np
import pytest
import spacy

from lexapp.corpus.analysis.analyser import analyse_shard
from lexapp.corpus.analysis.languages import installed_model
from lexapp.corpus.analysis.lemma_repair import repaired_lemma
from lexapp.corpus.analysis.lemmas import normal_lemma
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.text import PARTICLE
from lexapp.paths import ASSETS

EVERY = slice(None)


def is_rephrased(line):
    return re.search(r"-|\b(du|dass|muss|musste|lässt)\b|^\w+(ez|ons)\b", line, re.IGNORECASE)


def expected_lemma(language, token):
    repaired = repaired_lemma(language, token.text, token.lemma_, token.pos_, str(token.morph))
    return normal_lemma(language, token.text, repaired, token.pos_)


@pytest.mark.parametrize("parsed", [True, False])
@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_the_short_cuts_give_what_spacy_gives(language_models, language, parsed):
    sample = read_conllu(ASSETS / f"fixtures/corpus/{language}.conllu", language)
    lines = [line for line in map(sample.printed, range(90)) if not is_rephrased(line)]
    assert len(lines) > 70
    nlp = spacy.load(installed_model(language), exclude=["ner"] + ([] if parsed else ["parser"]))
    expected = [token for doc in nlp.pipe(lines) for token in doc]
    text = analyse_shard(language, True, parsed, lines)
    assert text.values("form", EVERY) == [token.text.replace("’", "'") for token in expected]
    assert text.values("features", EVERY) == [str(token.morph) for token in expected]
    same_pos = np.array(text.values("pos", EVERY)) == [token.pos_ for token in expected]
    assert same_pos.mean() > 0.995
    lemmas = zip(text.values("lemma", EVERY), expected, same_pos, strict=True)
    assert [
        (lemma, token) for lemma, token, same in lemmas if same and lemma != expected_lemma(language, token)
    ] == []
    if parsed:
        assert text.values("relation", EVERY) == [token.dep_.replace("ROOT", "root") for token in expected]
        assert text.heads.tolist() == [-1 if t.head == t else t.head.i - t.sent.start for t in expected]


def test_german_particles_and_reflexives_show_without_a_parse(language_models):
    tokens = ["Sie", "stellt", "sich", "den", "Gästen", "vor", "."]
    text = analyse_shard("de", True, False, [[], tokens, []])
    assert text.lengths.tolist() == [0, 7, 0]
    words = text.sentence(1)
    assert [word.lemma for word in words[1:]] == ["stellen", "sich", "der", "Gast", "vor", "."]
    assert "Reflex=Yes" in words[2].features
    assert words[5].relation == PARTICLE


def test_given_tokens_are_never_split_again(language_models):
    text = analyse_shard("en", True, False, [["don't", "stop,", "R&amp;D"]])
    assert text.values("form", EVERY) == ["don't", "stop,", "R&D"]


def test_apostrophes_of_any_kind_give_the_same_words():
    text = analyse_shard("it", False, False, ["L'amico dorme.", "L’amico dorme."])
    assert text.values("lemma", text.span(0)) == text.values("lemma", text.span(1))
    assert text.printed(1) == "L’amico dorme."
    text = analyse_shard("en", False, False, ["the mayor' s dog"])
    assert text.values("form", EVERY) == ["the", "mayor", "'s", "dog"]


@pytest.mark.parametrize(
    ("language", "form", "given", "pos", "features", "lemma"),
    [
        ("fr", "donne", "donne", "VERB", "VerbForm=Fin", "donner"),
        ("fr", "rencontre", "rencontre", "VERB", "VerbForm=Fin", "rencontrer"),
        ("fr", "presse", "presse", "VERB", "VerbForm=Fin", "presser"),
        ("fr", "prendre", "prendre", "VERB", "VerbForm=Inf", "prendre"),
        ("fr", "mise", "mettre", "VERB", "VerbForm=Part", "mettre"),
        ("fr", "convient", "convier", "VERB", "VerbForm=Fin", "convenir"),
        ("fr", "uvres", "uvre", "NOUN", "", "œuvre"),
        ("fr", "oeuvre", "oeuvre", "NOUN", "", "œuvre"),
        ("fr", "murs", "mur", "NOUN", "", "mur"),
        ("fr", "parties", "party", "NOUN", "", "partie"),
        ("fr", "privées", "priver", "ADJ", "", "privé"),
        ("fr", "sous", "sou", "ADP", "", "sous"),
        ("fr", "Durant", "durer", "ADP", "", "durant"),
        ("fr", "entre", "entrer", "ADP", "", "entre"),
        ("fr", "puis", "pouvoir", "CCONJ", "", "puis"),
        ("fr", "lorsqu'", "lorsque", "SCONJ", "", "lorsque"),
        ("de", "erinnere", "erinneren", "VERB", "VerbForm=Fin", "erinnern"),
        ("de", "führen", "fahren", "VERB", "VerbForm=Inf", "führen"),
        ("de", "gehört", "gehören", "VERB", "VerbForm=Fin", "gehören"),
        ("de", "Gartenanträgen", "Gartenanträg", "NOUN", "", "Gartenantrag"),
        ("es", "come", "comar", "VERB", "VerbForm=Fin", "comer"),
        ("es", "canta", "cantar", "VERB", "VerbForm=Fin", "cantar"),
    ],
)
def test_an_implausible_lemma_is_mended(language, form, given, pos, features, lemma):
    assert repaired_lemma(language, form, given, pos, features) == lemma
