import textwrap

import pyarrow as pa
import pytest

from lexapp.corpus.analysis.cleaning import cleaned
from lexapp.corpus.analysis.tokenizer import given_words
from lexapp.corpus.formats.running_text import read_passages
from lexapp.corpus.parallel import ParallelFiles, check_parallel


@pytest.mark.parametrize(
    ("language", "given", "clean"),
    [
        ("fr", "l&#39;&eacute;t&#xE9; d&amp;apos;or&nbsp;!", "l'été d'or !"),
        ("en", "R&D and a&parameter stay, as does 1 < 2 > 0", None),
        ("fr", "il conﬁrme l'oﬀre de son cœur", "il confirme l'offre de son cœur"),
        ("de", "Ver\xadspre\xadchen zur Umwelt\xadgurken\xadpolitik", "Versprechen zur Umweltgurkenpolitik"),
        ("fr", "Faut\xadil qu'il par\xadle ? Prends\xadle.", "Faut-il qu'il parle ? Prends-le."),
        ("fr", "le texte A5\xad12 \xad des États\xadUnis", "le texte A5-12 - des États-Unis"),
        ("en", "a cross\xadborder agree\xadment", "a cross-border agreement"),
        ("en", "He <f0>ref</f0><x1/>used<br0/>it", "He refused it"),
        ("en", 'a &lt;g id="1"&gt;<B>bold</B>&lt;/g&gt; word<p>ends', "a bold word ends"),
        ("fr", "il dit <<non>> et <jamais>", None),
        ("de", "\x84Ja\x93", "„Ja“"),
        ("fr", '<SPEAKER ID=2 LANGUAGE="DE" NAME="Le Président">', ""),
        ("fr", "<CHAPTER>", ""),
    ],
)
def test_text_is_cleaned(language, given, clean):
    lines = pa.array(["untouched", given])
    assert cleaned(lines, language).to_pylist() == ["untouched", given if clean is None else clean]


def test_given_tokens_are_cleaned_and_keep_their_places():
    words = given_words([["<b>", "<f0>oﬀer</f0>", "&#8217;s"]], "en")
    assert [words.spellings[code] for code in words.codes] == ["<b>", "offer", "’s"]


@pytest.mark.parametrize("hyphen", ["-", "\xad"])
def test_a_word_that_a_line_end_split_is_joined(write, hyphen):
    filler = textwrap.fill("le chat dort sur le mur de la ferme et " * 6, 40)
    content = f"{filler}\nle conseil du village rejette la propo{hyphen}\nsition du maire et de sa chère grand-\nmère."
    ([passage], _) = read_passages(write("a.txt", content), "fr")
    assert passage.endswith("la proposition du maire et de sa chère grand-mère.")


@pytest.mark.parametrize("german_markup", ["<CHAPTER ID=1>\n<P>\n", ""], ids=["both sides", "one side"])
def test_markup_lines_are_no_sentences(write, language_models, german_markup):
    source = write("a.en", "<CHAPTER ID=1>\n<P>\nThe vote is closed.\n")
    preview = check_parallel(ParallelFiles("de", source, write("a.de", f"{german_markup}Wir stimmen ab.\n")))
    assert preview.rows == [["The vote is closed.", "Wir stimmen ab."]]
