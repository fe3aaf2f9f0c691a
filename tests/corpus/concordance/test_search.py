from fnmatch import fnmatchcase
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.corpus.analysis.analyser import analyse_shard
from lexapp.corpus.concordance.concordance import Query
from lexapp.corpus.concordance.lookup import look_up
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.text import Text, Token
from lexapp.errors import InputError
from tests.corpus.concordance.corpora import shown_line, text

WORDS = ["Würde", "würde/werden", "werden", "Muss/müssen", "muss/müssen", "müssen", "man", "Man/man", "ich"]


def plain_count(sentences, query):
    words = query.lower().split()
    return sum(
        all(
            any(fnmatchcase(spelling.lower(), word) for spelling in (token.form, token.lemma))
            for word, token in zip(words, tokens[start:], strict=False)
        )
        for tokens in sentences
        for start in range(len(tokens) - len(words) + 1)
    )


def lines(corpus_text, query, words=""):
    page = look_up(Sides(Corpus(corpus_text)), query).page(Query(words=words), 0, 100)
    assert page.total == len(page.lines)
    return [shown_line(line) for line in sorted(page.lines, key=lambda line: line.keyword)]


def printed(*sentences):
    """Tokens end at `|`, and keep the space that follows them in print."""

    def token(surface):
        return Token(surface.strip(), surface.strip(), "", "", "", surface)

    return Text.from_sentences("fr", [list(map(token, each.split("|"))) for each in sentences])


@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), min_size=1, max_size=8),
    st.lists(
        st.sampled_from(["würde", "werden", "muss", "müssen", "man", "ich", "m*", "*en", "w*de*", "*"]),
        min_size=1,
        max_size=2,
    ).filter(lambda words: set(words) != {"*"}),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_counts_equal_a_plain_search_of_the_tokens(sentences, words, case):
    corpus, query = text("de", sentences), " ".join(words)
    expected = plain_count([corpus.sentence(index) for index in range(len(corpus))], query)
    assert len(lines(corpus, case(query))) == expected


def test_counts_in_real_text_equal_a_plain_search(real_data, language_models):
    with (real_data / "parallel/news.en-de/news.de").open() as file:
        corpus = analyse_shard("de", True, False, [next(file).strip() for _ in range(300)])
    sentences, random = [corpus.sentence(index) for index in range(len(corpus))], Random(1)
    for tokens in random.sample(sentences, 30):
        start = random.randrange(len(tokens))
        words = [random.choice(token[:2]) for token in tokens[start : start + random.randint(1, 3)]]
        if all(map(str.isalpha, words)):
            query = " ".join(words)
            assert len(look_up(Sides(Corpus(corpus)), query)) == plain_count(sentences, query) > 0


@pytest.mark.parametrize(
    ("query", "splits"),
    [
        ("pouvez-vous", ["Pouvez-vous", "Pouvez|-vous", "Pouvez|-|vous", "Pouvez |- |vous"]),
        ("a-t-il", ["a-t-il", "a|-t-il", "a|-t|-il", "a|-|t|-|il"]),
        ("L’eau", ["l'eau", "l'|eau", "l’|eau", "l' |eau", "l|'|eau"]),
        ("aujourd'hui il", ["aujourd'hui |il", "aujourd'|hui |il"]),
        ("don't", ["don't", "do|n't"]),
        ("parce que", ["parce que", "parce |que"]),
        ("oui, mais", ["oui|, |mais", "oui, |mais"]),
        ("pouv*-vous", ["pouvez-vous", "pouvez|-vous", "pouvez|-|vous"]),
        ("*-vous", ["pouvez-vous", "pouvez|-vous"]),
        ("東京に", ["東京|に", "東|京|に"]),
    ],
)
def test_what_is_typed_is_found_once_however_the_corpus_is_split(query, splits):
    assert len(lines(printed(*splits), query)) == len(splits)
    assert len(lines(printed(*(f"x |{each}" for each in splits)), "x", words=query.split()[0])) > 0


def test_a_word_is_not_found_in_two_words_or_two_sentences():
    assert lines(printed("in |dem", "in", "dem"), "indem") == []
    assert lines(printed("in |dem", "in", "dem"), "in dem") == ["[in] <dem>"]


def test_a_contraction_is_found_as_it_is_printed():
    du = [Token("de", "de", "", "", "", "du "), Token("le", "le", "", "", "", "")]
    corpus = Text.from_sentences("fr", [[*du, Token("pain", "pain", "", "", "", "pain")]])
    counts = {query: len(lines(corpus, query)) for query in ("du", "du pain", "de le pain", "de pain")}
    assert counts == {"du": 1, "du pain": 1, "de le pain": 1, "de pain": 0}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("masse", ["Masse"]),
        ("maße", ["Maße"]),
        ("MASSE", ["Masse", "Maße"]),
        ("οδος", ["ΟΔΟΣ"]),
        ("ILIK", ["ılık"]),
        ("5%*", ["5%"]),
        ("*_*", ["a_b"]),
        ("*", ["*"]),
    ],
)
def test_letter_case_and_signs(query, expected):
    assert lines(text("de", ["Masse", "Maße", "ΟΔΟΣ", "ılık", "5%", "55", "a_b", "*"]), query) == [
        f"<{word}>" for word in expected
    ]


def test_too_many_wildcards_are_refused():
    with pytest.raises(InputError, match="wildcards"):
        lines(text("de", ["a"]), "*a" * 6)
