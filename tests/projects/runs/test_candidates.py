import csv
import io

import pytest
from django.urls import reverse

from lexapp.overview.sample import SAMPLE
from lexapp.projects.models import RunVisit
from lexapp.projects.runs.candidates import Selection, records, select


def found(run, **selection):
    return records(run, select(run, Selection(**selection)))


def test_search_ignores_case_and_needs_every_word(frame_run):
    pairs = {(each["frame"], each["lemma"]) for each in found(frame_run, search="COMMIT versprech")}
    assert ("Commitment", "versprechen") in pairs
    assert {(frame, lemma.lower()) for frame, lemma in pairs} == {("Commitment", "versprechen")}


def test_lemmas_sort_as_in_a_dictionary(frame_run):
    lemmas = [each["lemma"] for each in found(frame_run, sort="lemma")]
    assert lemmas == sorted(lemmas, key=lambda lemma: lemma.lower().translate(str.maketrans("äöü", "aou")))


def test_best_candidates_come_first(frame_run):
    scores = [each["score"] for each in found(frame_run)]
    assert scores == sorted(scores, reverse=True)


def test_a_filter_narrows_the_list(frame_run):
    assert 0 < len(found(frame_run, filters=["maxfr"])) < len(found(frame_run)) == frame_run.candidate_count


@pytest.mark.parametrize("query", ["sort=x", "filters=x", "minimum_score=nan", "entropy=-1", "search=%00"])
def test_a_mangled_address_gets_a_message(frame_run, lead, client_as, query):
    assert client_as(lead).get(f"{reverse('candidates', args=[frame_run.id])}?{query}").status_code == 400


def test_only_pages_with_scores_count_as_a_visit(frame_run, lead, client_as):
    client_as(lead).get(frame_run.get_absolute_url())
    assert not RunVisit.objects.exists()
    assert b"Score" in client_as(lead).get(reverse("candidate", args=[frame_run.id, 0])).content
    assert RunVisit.objects.get().user == lead


def test_download_equals_the_command_line(frame_run, lead, client_as, command, tmp_path):
    sides = ["--source", SAMPLE / "corpus/en.conllu", "--target", SAMPLE / "corpus/de.conllu"]
    done = command(
        "induce", "frames", "--framenet", SAMPLE / "framenet", *sides, "--lang", "de", "-o", "out.tsv"
    )
    assert done.returncode == 0, done.stderr
    page = client_as(lead).get(reverse("candidates_download", args=[frame_run.id, "tsv"])).getvalue().decode()
    assert sorted(page.splitlines()) == sorted((tmp_path / "out.tsv").read_text().splitlines())


def test_download_follows_the_selection(valency_run, lead, client_as):
    url = reverse("candidates_download", args=[valency_run.id, "tsv"])
    text = client_as(lead).get(url, {"lemma": "donner", "kept_only": "on"}).getvalue().decode()
    rows = list(csv.DictReader(io.StringIO(text), delimiter="\t"))
    assert {row["lemma"] for row in rows} == {"donner"}
    assert "SUJ:NP,OBJ:NP,AOBJ:PP[à]" in {row["frame"] for row in rows}
