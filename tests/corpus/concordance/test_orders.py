from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.corpus.concordance.concordance import POOL, Query
from lexapp.corpus.concordance.orders import shuffled
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import Support
from tests.corpus.concordance.corpora import concordance, hit, parallel, text


def hits_of(word, sentences):
    corpus = Corpus(text("fr", sentences))
    forms = corpus.text.values("form", slice(None))
    return concordance(corpus, all=[hit(token) for token, form in enumerate(forms) if form == word])


def printed(hits, **query):
    return [line.printed for line in hits.page(Query(**query), 0, 20).lines]


@given(st.lists(st.integers(0, 40), max_size=6), st.integers(0, 9), st.integers(0, 50))
def test_the_shuffle_meets_every_hit_once_however_it_is_cut(sizes, seed, cut):
    starts = np.cumsum([0, *sizes]).tolist()
    supports = [Support("", start, size) for start, size in zip(starts, sizes, strict=False)]
    whole = shuffled(supports, seed, 1000).tolist()
    assert sorted(whole) == list(range(sum(sizes)))
    assert shuffled(supports, seed, cut).tolist() == whole[:cut]


def test_the_first_lines_come_from_all_over_the_corpus():
    assert set(shuffled([Support("", 0, 100_000)], 0, 8) // 20_000) == {0, 1, 2, 3, 4}


def test_smaller_supports_are_seen_early_without_crowding_out_the_main_one():
    strays = [Support("stray", start, 1) for start in range(1000, 1008)]
    rows = shuffled([Support("main", 0, 900), Support("second", 900, 100), *strays], 0, 8)
    # Eight lines, shared as 30 : 10 : 8.
    assert np.histogram(rows, [0, 900, 1000, 1008])[0].tolist() == [5, 2, 1]


def test_every_hit_is_as_likely_to_come_first():
    firsts = Counter(shuffled([Support("", 0, 10)], seed, 1)[0] for seed in range(1000))
    assert len(firsts) == 10
    assert min(firsts.values()) > 70


@pytest.mark.parametrize("order", ["random", "clear", "left", "right"])
@pytest.mark.parametrize("words", ["", "w1"])
def test_pages_show_every_hit_once(order, words):
    count = 2 * POOL + 30
    hits = hits_of("X", [f"w{number % 2} X {'mot ' * (number % 23)}" for number in range(count)])
    pages = [hits.page(Query(order, words=words), start, 70) for start in range(0, count + 70, 70)]
    sentences = sorted(line.sentence for page in pages for line in page.lines)
    assert sentences == list(range(1, count, 2) if words else range(count))
    assert {page.total for page in pages} == {len(sentences)}


def test_context_sorts_as_in_a_dictionary_nearest_word_first_and_within_the_sentence():
    sentences = ["X zut", "b été X .", "a Été X eau", "fin X", "a eau X Étang"]
    hits = hits_of("X", sentences)
    assert printed(hits, order="left") == [sentences[index] for index in (4, 2, 1, 3, 0)]
    assert printed(hits, order="right") == [sentences[index] for index in (2, 4, 0, 1, 3)]


def test_clear_examples_are_whole_short_sentences_with_a_sure_link():
    filler = " a b c d e f g"
    corpus = parallel(
        ("ask" + filler * 3, "fragen" + filler * 3, "0-0"),
        ("ask", "fragen", "0-0"),
        ("ask" + filler, "fragen" + filler, "0-0"),
        ("ask" + filler, "fragen" + filler, "0-0"),
    )
    corpus.links.posterior[2] = 0.1
    hits = concordance(corpus, ask=[hit(start, linked=[start]) for start in corpus.text.starts[:-1].tolist()])
    assert [line.sentence for line in hits.page(Query("clear"), 0, 4).lines] == [3, 0, 1, 2]


def test_filters_take_a_support_and_forms_or_lemmas_of_either_language():
    corpus = parallel(
        ("ask children/child", "fragt Kinder/Kind", "0-0"),
        ("ask parents", "fragt Eltern", "0-0"),
        ("question children/child", "fragt Schüler", "0-0"),
    )
    hits = concordance(corpus, ask=[hit(0), hit(2)], question=[hit(4)], unseen=[])
    assert printed(hits, support="question") == ["fragt Schüler"]
    assert printed(hits, words="kind") == printed(hits, words="KINDER") == ["fragt Kinder"]
    assert printed(hits, words="child", support="ask") == ["fragt Kinder"]
    assert printed(hits, words="child Schu\u0308ler") == ["fragt Schüler"]
    assert printed(hits, words="nothing") == printed(hits, support="unseen", order="clear") == []


def test_an_elided_word_is_found_as_typed():
    assert printed(hits_of("X", ["X l' eau", "X une eau"]), words="l’eau") == ["X l' eau"]
