import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template
from django.test import Client
from django.urls import reverse

from lexapp.lexicons.lexicon import Entry
from tests.api.scripts import bearer

CANDIDATE = Entry("Request", "bitten", "v")


def tag(source, **context):
    return soup(Template("{% load concordance %}" + source).render(Context(context)))


def soup(html):
    return BeautifulSoup(html, "lxml")


def texts(page, selector):
    return [" ".join(element.get_text().split()) for element in page.select(selector)]


@pytest.fixture
def lines(run, annotator, client_as):
    def get(**parameters):
        url = reverse("concordance_lines", args=[run.id])
        response = client_as(annotator).get(url, CANDIDATE._asdict() | {"size": 8} | parameters)
        assert response.status_code == 200
        return soup(response.content)

    return get


def test_the_first_page_is_inline_without_a_query_and_equals_the_one_that_is_fetched(
    run, lines, django_assert_num_queries
):
    with django_assert_num_queries(0):
        page = tag("{% concordance run entry row=0 pins=True %}", run=run, entry=CANDIDATE)
    assert texts(page, ".supports label") == ["All 31", "ask.v 30", "beg.v 1", "Every use of the word"]
    assert texts(page, ".line") == texts(lines(), ".line")
    assert len(page.select("[data-pin]")) == 8
    assert [line["lang"] for line in page.select(".line")[:2]] == ["de", "en"]
    assert "0.81" not in str(page)


def test_corpus_text_stays_text(lines):
    page = lines(support="beg.v")
    assert texts(page, ".line") == ["Ich bitte <i>", "I beg <b>"]
    assert texts(page, "mark") == ["bitte", "beg"]


def test_the_lemmas_other_sentences_can_be_searched(lines):
    assert texts(lines(words="jetzt"), ".line") == []
    assert texts(lines(words="jetzt", support="*"), ".line") == ["Ich bitte jetzt", "I pray now"]


def test_an_entry_without_hits_says_so_and_shows_the_lemma(run):
    page = tag("{% concordance run entry %}", run=run, entry=Entry("Giving", "bitten", "v"))
    assert "no sentence with this frame" in page.get_text()
    assert texts(page, "[role=status]") == ["1–8 of 32"]


def test_a_translation_that_only_a_dictionary_gives_is_named(run):
    page = tag("{% concordance run entry %}", run=run, entry=Entry("Questioning", "bitten", "v"))
    assert "A translation of quiz.v" in page.get_text()


def test_pinned_lines_are_shown_whole(run):
    page = tag("{% pinned_lines run entry tokens %}", run=run, entry=CANDIDATE, tokens=[94, 4])
    assert texts(page, ".translation") == ["I pray now", "I ask guest1"]


@pytest.mark.parametrize(
    ("parameters", "shown"),
    [
        ({"page": "2"}, "9–16 of 31"),
        ({"page": "999999999", "order": "clear"}, "25–31 of 31"),
        ({"page": "9" * 5000, "order": "best", "size": "-1"}, "1–25 of 31"),
        ({"page": "²", "side": "english"}, "1–8 of 31"),
    ],
)
def test_odd_parameters_give_the_nearest_page(lines, parameters, shown):
    assert texts(lines(**parameters), "[role=status]") == [shown]


def test_context_shows_neighbours_and_links(run, annotator, client_as):
    client = client_as(annotator)
    page = soup(client.get(reverse("concordance_context", args=[run.id, 1])).content)
    assert texts(page, ".passages p")[1] == "I ask guest0 I ask guest1 I ask guest2"
    assert texts(page, ".glosses dd") == ["I", "ask", "–"]
    assert client.get(reverse("concordance_context", args=[run.id, 10**30])).status_code == 404


def test_look_up_works_in_either_language(run, viewer, client_as):
    url = reverse("lookup", args=[run.project_id])
    german = soup(client_as(viewer).get(url, {"lemma": "bitten"}).content)
    assert texts(german, ".supports label") == ["All 32", "ask 30", "beg 1", "pray 1"]
    english = soup(client_as(viewer).get(url, {"lemma": "pray", "side": "english"}).content)
    assert texts(english, ".line") == ["I pray now", "Ich bitte jetzt"]
    assert "does not contain" in client_as(viewer).get(url, {"lemma": "pray"}).text


def test_look_up_finds_forms_wildcards_and_on_request_words_apart(run, viewer, client_as):
    def shown(**asked):
        return soup(client_as(viewer).get(reverse("lookup", args=[run.project_id]), asked).content)

    assert texts(shown(lemma="ICH BITTE"), "[role=status]") == ["1–25 of 32"]
    assert texts(shown(lemma="bitt* gast2*"), "[role=status]") == ["1–11 of 11"]
    assert texts(shown(lemma="ich jetzt"), ".line") == []
    assert "Also the 1 line" in shown(lemma="ich jetzt").get_text()
    assert texts(shown(lemma="ich jetzt", apart="on"), ".line") == ["Ich bitte jetzt", "I pray now"]


def test_the_api_looks_up_as_the_page_does(run, viewer):
    def count(**asked):
        response = Client(headers=bearer(viewer)).get(reverse("api_concordance", args=[run.id]), asked)
        return response.json().get("count", response.status_code)

    assert [count(lemma=query) for query in ("ICH BITTE", "bitt* gast2*", "ich jetzt")] == [32, 11, 0]
    assert count(lemma="ich jetzt", apart=True) == 1
    assert count(lemma="bitte " * 11) == 400


def test_look_up_before_any_run_says_what_to_do(frame_project, lead, client_as):
    assert "Start a run" in client_as(lead).get(reverse("lookup", args=[frame_project.id])).text


def test_outsiders_see_nothing(run, outsider, client_as):
    for name, args in [
        ("lookup", [run.project_id]),
        ("concordance_lines", [run.id]),
        ("concordance_context", [run.id, 1]),
    ]:
        assert client_as(outsider).get(reverse(name, args=args)).status_code == 404
