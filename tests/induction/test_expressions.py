import pytest

from lexapp.corpus.text import Text
from lexapp.induction.expressions import find_expressions
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.frames.target import target_words
from tests.frames import token

FREE = {"fr": "le/DET chat/NOUN dort/VERB", "de": "die/DET Katze/NOUN//Case=Nom schläft/VERB"}


def found(language, sentence, times=6):
    lines = [sentence] * times + [FREE[language]] * 20
    text = Text.from_sentences(language, ([token(word) for word in line.split()] for line in lines))
    return [tuple(each.word) for each in find_expressions(text, target_words(text, FrameSettings()))]


@pytest.mark.parametrize(
    ("language", "sentence", "expression"),
    [
        ("fr", "il met/VERB/mettre en/ADP œuvre/NOUN", ("mettre en œuvre", "v")),
        ("fr", "il tient/VERB/tenir pas/ADV compte/NOUN", ("tenir compte", "v")),
        ("fr", "la/DET peine/NOUN de/ADP mort/NOUN", ("peine de mort", "n")),
        ("fr", "et/CCONJ sans/ADP cesse/NOUN", ("sans cesse", "adv")),
        ("fr", "et/CCONJ au/ADP sein/NOUN de/ADP lui", ("au sein de", "prep")),
        ("de", "wir dem/PRON Rechnung/NOUN tragen/VERB", ("Rechnung tragen", "v")),
        ("de", "es steht/VERB/stehen uns zur/ADP Verfügung/NOUN ./PUNCT", ("zur Verfügung stehen", "v")),
    ],
)
def test_an_expression_is_found_once_it_is_frequent(language, sentence, expression):
    assert found(language, sentence) == [expression]
    assert found(language, sentence, times=4) == []


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("fr", "et/CCONJ de/ADP manière/NOUN claire/ADJ"),
        ("fr", "et/CCONJ en/ADP mai/NOUN de/ADP 1999/NUM"),
        ("fr", "il prend/VERB/prendre son/DET//Poss=Yes chapeau/NOUN"),
        ("de", "um/ADP 12/NUM Uhr/NOUN schließen/VERB"),
        ("de", "weil die/DET Abstimmung/NOUN//Case=Nom stattfindet/VERB"),
    ],
)
def test_a_free_combination_is_none(language, sentence):
    assert found(language, sentence) == []


def test_an_expression_takes_its_links_from_its_parts_except_in_the_papers_list(make_framenet, make_corpus):
    pairs = [("we implement/VERB", "on met/VERB/mettre en/ADP œuvre/NOUN", "1-3")] * 6
    pairs += [("we put/VERB", "on met/VERB/mettre le/DET vase/NOUN//Poss=Yes", "1-1")] * 2
    framenet = make_framenet({"Execute_plan": ["implement.v", "execution.n"], "Placing": ["put.v"]})

    def kept(**settings):
        run = induce_frames(framenet, make_corpus(pairs, "fr"), FrameSettings(**settings))
        assert [row["lemma"] for row in run.candidates.to_pylist() if row["nof"]] == ["œuvre"]
        return {
            row["lemma"] for row in run.candidates.to_pylist() if row["kept"] and row["frame"] != "Placing"
        }

    assert (kept(), kept(expressions=False)) == ({"mettre en œuvre"}, {"œuvre"})


def test_words_that_print_as_part_of_another_make_no_expression():
    # As in Hebrew, where a conjunction, a preposition and a noun can be one multiword token.
    first, *rest = map(token, ["et/CCONJ", "sans/ADP", "cesse/NOUN"])
    fused = [first._replace(surface="etsanscesse "), *(each._replace(surface="") for each in rest)]
    text = Text.from_sentences("fr", [fused] * 6 + [list(map(token, FREE["fr"].split()))] * 20)
    assert find_expressions(text, target_words(text, FrameSettings())) == []
