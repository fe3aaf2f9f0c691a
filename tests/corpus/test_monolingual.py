import textwrap

import pytest

from lexapp.corpus.formats.running_text import read_passages
from lexapp.corpus.monolingual import TextFiles, build_text, check_text
from lexapp.errors import InputError
from lexapp.paths import ASSETS

FRENCH = ASSETS / "fixtures/corpus/fr.conllu"
PARAGRAPH = (
    "Le meunier donne un sac de farine à sa voisine, qui le remercie poliment. Elle prépare ensuite une "
    "grande tarte pour les enfants du village. Personne ne refuse une part de ce dessert encore tiède."
)


def test_many_files_make_one_corpus(tmp_path):
    once = check_text(TextFiles("fr", [FRENCH])).counts
    text = build_text(TextFiles("fr", [FRENCH, FRENCH]), tmp_path).text
    assert (len(text), len(text.heads)) == (2 * once["sentences"], 2 * once["words"])
    assert text.sentence(once["sentences"]) == text.sentence(0)


def test_hard_wrapped_lines_are_joined_and_others_are_not(write):
    wrapped = f"Chapitre premier\n{textwrap.fill(PARAGRAPH, 50)}\n\n{textwrap.fill(PARAGRAPH, 50)}\n"
    assert read_passages(write("a.txt", wrapped), "fr") == (["Chapitre premier", PARAGRAPH, PARAGRAPH], True)
    lines = ["Chapitre premier", *PARAGRAPH.replace(". ", ".\n").split("\n")]
    assert read_passages(write("b.txt", "\n".join(lines)), "fr") == (lines, False)


def test_a_book_on_one_line_is_cut_at_sentence_ends(write):
    book = " ".join([PARAGRAPH] * 300)
    passages, _ = read_passages(write("a.txt", book), "fr")
    assert " ".join(passages) == book
    assert all(passage.endswith(".") and len(passage.split()) < 450 for passage in passages)


@pytest.mark.parametrize("stream", ["mot " * 6000, "x" * 200_000], ids=["words", "letters"])
def test_an_endless_sentence_is_refused(write, stream):
    with pytest.raises(InputError, match=r"line 2: has more than .* without a sentence end"):
        read_passages(write("a.txt", f"Titre\n{stream}"), "fr")


@pytest.mark.parametrize(
    ("language", "content", "message"),
    [
        ("fr", "1\tIl\til\tPRON\t_\t_\t_\t_\t_\t_\n", "has no dependencies"),
        ("fr", "Il\tPRO:PER\til\n", "is TreeTagger, which holds no parse"),
        ("fr", "<?xml version='1.0'?><TEI/>", "neither TMX nor EASy"),
        ("fr", "%PDF-1.7", "save it as plain text"),
        ("eu", "Kaixo.", "no model for the language code 'eu'"),
        ("mk", "Zdravo.", "mk_core_news_md is not installed; run `lexapp fetch mk`"),
    ],
)
def test_what_cannot_be_parsed_is_refused_before_any_work(write, language, content, message):
    with pytest.raises(InputError, match=message):
        check_text(TextFiles(language, [write("a.txt", content)]))


def test_running_text_is_split_and_parsed(write, tmp_path, language_models):
    text = build_text(TextFiles("fr", [write("a.txt", textwrap.fill(PARAGRAPH, 50))]), tmp_path).text
    assert " ".join(text.printed(index) for index in range(3)) == PARAGRAPH
    assert text.analyser.startswith("fr_core_news_md 3.")
    second = text.sentence(1)
    arguments = {token.relation: token.lemma for token in second if second[token.head].lemma == "préparer"}
    assert (arguments["obj"], second[1].relation) == ("tarte", "root")
