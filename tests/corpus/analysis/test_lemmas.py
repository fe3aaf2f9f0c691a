import pytest

from lexapp.corpus.analysis.lemmas import one_word
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.formats.side import read_side


@pytest.fixture
def lemmas_of(write):
    """Each word is `form lemma tag`, and the words make one sentence of CoNLL-U."""

    def read(language, *words):
        rows = (word.split(" ") for word in words)
        lines = (
            f"{number}\t{form}\t{lemma.replace('~', ' ')}\t{pos}\t_\t_\t0\troot\t_\t_\n"
            for number, (form, lemma, pos) in enumerate(rows, 1)
        )
        return [word.lemma for word in read_conllu(write("a.conllu", "".join(lines)), language).sentence(0)]

    return read


@pytest.mark.parametrize("placeholder", ["unknown", "<unknown>", "<UNK>", "_", "--", "?", "NO_DEF"])
def test_a_placeholder_gives_way_to_the_word_list_or_the_word(lemmas_of, placeholder):
    words = "wir wir PRON", f"malten {placeholder} VERB", f"Glurpse {placeholder} NOUN"
    assert lemmas_of("de", *words) == ["wir", "malen", "Glurpse"]


def test_words_that_look_like_placeholders_stay(lemmas_of):
    assert lemmas_of("en", "Unknown unknown ADJ", "none none PRON", "| | SYM") == ["unknown", "none", "|"]


@pytest.mark.parametrize(
    ("language", "words", "lemma"),
    [
        ("fr", ["suis suivre|être VERB"], "être"),
        ("fr", ["faut faillir|falloir VERB"], "falloir"),
        ("fr", ["croire croire VERB", "crut croître|croire VERB"], "croire"),
        ("de", ["gehören gehören VERB", "hörten gehören|hören VERB"], "hören"),
        ("de", ["hat haben AUX", "gehört gehören|hören VERB"], "hören"),
        ("de", ["hören hören VERB", "gehört hören|gehören VERB"], "gehören"),
        ("de", ["hat haben AUX", "gehört gehören VERB"], "gehören"),
        ("fr", ["conﬁrme conﬁrmer VERB"], "confirmer"),
        ("fr", ["aujourd&apos;hui aujourd&apos;hui ADV"], "aujourd'hui"),
        ("it", ["fermarsi fermare~si VERB"], "fermare"),
    ],
)
def test_a_word_gets_one_plain_lemma(lemmas_of, language, words, lemma):
    assert lemmas_of(language, *words)[-1] == lemma


@pytest.mark.parametrize("line", ["sang\tVVD\tsing\tVVD\troot", "sang\tVVD\tsing\t0.98", "sang\tsing\tVVD"])
def test_treetagger_may_have_other_columns(write, line):
    side = read_side(write("a.txt", f"<s>\n{line}\n{line}\n</s>\n"), "en", False)
    assert [word[:3] for word in side.analysed.sentence(0)] == [("sang", "sing", "VERB")] * 2


@pytest.mark.parametrize(
    ("language", "word", "expected"),
    [
        ("es", ("irse", "ir él", "VERB", ""), ("ir", "VERB")),
        ("pl", ("czytałem", "czytać być", "VERB", ""), ("czytać", "VERB")),
        ("vi", ("học sinh", "học sinh", "NOUN", ""), ("học sinh", "NOUN")),
        ("ko", ("집에서", "집+에서", "ADV", "ncn+jca"), ("집", "NOUN")),
        ("ko", ("먹었고", "먹+었+고", "CCONJ", "pvg+ep+ecc"), ("먹다", "VERB")),
        ("ko", ("약속했다", "약속+하+았+다", "VERB", "NNG+XSV+EP+EF"), ("약속하다", "VERB")),
    ],
)
def test_what_is_attached_to_a_word_is_no_part_of_its_lemma(language, word, expected):
    assert one_word(language, *word) == expected
