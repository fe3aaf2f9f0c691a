from lexapp.corpus.concordance.concordance import Query
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.text import Text, Token
from tests.corpus.concordance.corpora import concordance, hit, parallel, shown, shown_line, text

PAIRS = parallel(
    ("It rains", "Es regnet", "0-0 1-1"),
    ("She gives it up", "Sie gibt es auf", "0-0 1-1 2-2 3-1"),
    ("We go", "Wir gehen", "1-1"),
)


def only_line(hits):
    (line,) = hits.page(Query(), 0, 10).lines
    return line


def test_a_line_marks_the_keyword_its_particle_and_the_english_unit():
    line = only_line(concordance(PAIRS, give_up=[hit(3, {5: ""}, [3, 5])]))
    assert shown_line(line) == "Sie <gibt> es [auf]"
    assert shown(line.translation) == "She [gives] it [up]"
    assert (line.support, line.sentence, line.keyword) == ("give_up", 1, 3)
    assert (line.printed, line.printed_translation) == ("Sie gibt es auf", "She gives it up")


def test_arguments_carry_their_function_and_neighbouring_words_of_one_argument_join():
    corpus = Corpus(text("fr", ["Elle lui donne un livre"]))
    line = only_line(concordance(corpus, frame=[hit(2, {0: "SUJ", 1: "AOBJ", 3: "OBJ", 4: "OBJ"})]))
    assert shown_line(line) == "[Elle:SUJ] [lui:AOBJ] <donne> [un livre:OBJ]"
    assert line.translation == []


def test_either_half_of_a_merged_word_marks_it_as_printed():
    words = [("parle", "parle "), ("de", "du "), ("le", ""), ("pont", "pont"), (".", ".")]
    corpus = Corpus(
        Text.from_sentences("fr", [[Token(form, form, "", "", "", shape) for form, shape in words]])
    )
    assert shown_line(only_line(concordance(corpus, frame=[hit(0, {2: "X"})]))) == "<parle> [du:X] pont."
    assert shown_line(only_line(concordance(corpus, frame=[hit(2)]))) == "parle <du> pont."


def test_pinned_tokens_come_in_their_order_whether_or_not_they_are_hits():
    lines = concordance(PAIRS, give_up=[hit(3, {5: ""}, [3, 5])]).lines_at([7, 3, 8, -1])
    assert [shown_line(line) for line in lines] == ["Wir <gehen>", "Sie <gibt> es [auf]"]
    assert shown(lines[0].translation) == "We [go]"


def test_neighbouring_sentences_stop_at_the_ends_of_the_corpus():
    german, english = Sides(PAIRS).passages(0)
    assert german == ("", "Es regnet", "Sie gibt es auf Wir gehen", "de")
    assert english.sentence == "It rains"
    assert Sides(PAIRS).passages(2)[0][:3] == ("Es regnet Sie gibt es auf", "Wir gehen", "")


def test_word_links_are_listed_from_either_side():
    assert [gloss.linked for gloss in Sides(PAIRS).glosses(1)] == [["She"], ["gives", "up"], ["it"], []]
    assert [gloss.linked for gloss in Sides(PAIRS, english=True).glosses(2)] == [[], ["gehen"]]
