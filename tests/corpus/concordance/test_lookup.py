import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.corpus.concordance.concordance import Query
from lexapp.corpus.concordance.lookup import UNLINKED, found_apart, look_up, uses_of
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.text import PARTICLE
from lexapp.paths import ASSETS
from tests.corpus.concordance.corpora import parallel, shown, shown_line, text

CORPUS = parallel(
    ("He proposes/propose it", f"Er schlägt/schlagen es vor/vor/{PARTICLE}", "1-1 1-3"),
    ("I beat him", "Ich schlage/schlagen ihn vor Zeugen", "1-1"),
    ("Go ahead", f"Geh/gehen vor/vor/{PARTICLE}", "0-0"),
    ("to propose", "vorschlagen", "0-0 1-0"),
    ("an idea", "vorschlagen", ""),
    ("We give it up", "Wir verzichten", "1-1"),
    ("We give", "Wir geben", "1-1"),
    ("Stand up and give", "Steh auf", ""),
    ("up there", "oben", "0-0"),
)


def found(word, english=False):
    lines = look_up(Sides(CORPUS, english), word, apart=True).page(Query(), 0, 20).lines
    return [
        (shown_line(line), shown(line.translation)) for line in sorted(lines, key=lambda line: line.keyword)
    ]


def test_a_separable_verb_is_found_whole_and_apart():
    assert found("Vorschlagen") == [
        ("Er <schlägt> es [vor]", "He [proposes] it"),
        ("<vorschlagen>", "[to propose]"),
        ("<vorschlagen>", "an idea"),
    ]


def test_translations_are_the_supports():
    supports = look_up(Sides(CORPUS), "vorschlagen", apart=True).supports
    assert [(support.name, support.size) for support in supports] == [("propose", 2), (UNLINKED, 1)]


def test_an_english_lemma_is_the_keyword_of_its_lines():
    assert found("propose", english=True)[0] == ("He <proposes> it", "Er [schlägt] es [vor]")


def test_lines_apart_are_counted_on_their_own():
    assert len(look_up(Sides(CORPUS), "vorschlagen")) == 2
    assert found_apart(CORPUS.text, "vorschlagen")[0].tolist() == [1]


def test_an_entrys_lemma_does_not_take_in_another_words_form():
    sides = Sides(Corpus(text("de", ["die Würde", "er würde/werden"])))
    assert (len(uses_of(sides, "Würde")), len(look_up(sides, "Würde"))) == (1, 2)
    assert len(uses_of(sides, "W******e")) == 0


def test_a_phrase_may_be_interrupted_but_keeps_its_order_and_its_sentence():
    assert found("give up", english=True) == [("We <give> it [up]", "Wir [verzichten]")]


@pytest.mark.parametrize(
    ("language", "lemma", "line"),
    [
        ("de", "sich verpflichten", "Wir <verpflichten> [uns], die Zahlen jedes Jahr zu veröffentlichen."),
        ("fr", "s’engager", "Nous [nous] <engageons> à publier les chiffres chaque année."),
    ],
)
def test_a_reflexive_verb_is_found_in_every_person(language, lemma, line):
    corpus = Corpus(read_conllu(ASSETS / f"fixtures/corpus/{language}.conllu", language))
    for uses in (uses_of(Sides(corpus), lemma), look_up(Sides(corpus), lemma, apart=True)):
        lines = uses.page(Query(), 0, 20).lines
        assert line in map(shown_line, lines)
        assert len(lines) == 6


@pytest.mark.parametrize("word", ["d'abord", "null", "nan", "NA", ".*"])
def test_words_are_taken_literally_in_a_corpus_of_one_language(word):
    corpus = Corpus(text("de", ["d'abord null nan NA .*"]))
    assert [line.word for line in look_up(Sides(corpus), word).page(Query(), 0, 9).lines] == [word]


@given(
    st.text("avor schlgen'’İ*-%\\\0", max_size=12).filter(lambda word: word.count("*") < 6),
    st.booleans(),
    st.sampled_from(["clear", "left"]),
)
def test_anything_typed_gives_a_page(word, english, order):
    page = look_up(Sides(CORPUS, english), word, apart=True).page(Query(order, words=word), 0, 20)
    assert len(page.lines) == page.total


@pytest.mark.parametrize(("query", "english"), [("vor*", False), ("give", True), ("give * up", True)])
def test_a_corpus_scanned_in_many_pieces_gives_the_same(monkeypatch, query, english):
    def looked_up():
        concordance = look_up(Sides(Corpus.pooled([CORPUS] * 9), english), query, apart=True)
        return concordance.supports, concordance.page(Query(), 0, 100)

    whole = looked_up()
    monkeypatch.setattr("lexapp.corpus.concordance.words.SCAN_PIECE", 3)
    monkeypatch.setattr("lexapp.corpus.concordance.sides._SENTENCES_A_PIECE", 1)
    assert looked_up() == whole
    assert whole[1].total >= 9
