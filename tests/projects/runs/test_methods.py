"""A method is one object, and a run's inputs are rows."""

from dataclasses import replace

import pytest

from lexapp.errors import InputError
from lexapp.overview.sample import SAMPLE
from lexapp.progress import no_progress
from lexapp.projects.kinds import KINDS, METHODS
from lexapp.projects.resources.adding import delete_resource
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs.methods import EASYLEX, Input
from lexapp.projects.runs.starting import RunPlan, cancel_run, retry_run, start_run

POOLED = replace(
    EASYLEX,
    id="pooled",
    title="Pooled corpora",
    inputs=(Input("corpus", "Corpora", ("text",), "This method needs a corpus.", several=True),),
)


@pytest.fixture
def corpora(monkeypatch, lead, valency_project):
    monkeypatch.setitem(METHODS, POOLED.id, POOLED)
    monkeypatch.setitem(KINDS, "valency", replace(KINDS["valency"], methods=(EASYLEX, POOLED)))
    files = {"content": [SAMPLE / "corpus/fr.conllu"]}
    return [add_paths(lead, valency_project, "text", files, name) for name in ("News", "Novels")]


def test_a_new_method_gets_its_form_its_page_and_several_corpora(corpora, valency_project, lead, client_as):
    pages, address = client_as(lead), f"/projects/{valency_project.id}/runs/new/?method=pooled"
    assert "Pooled corpora" in pages.get(address).text
    sent = {"corpus": [each.id for each in corpora], "obliques": "auto", "minimum_count": 2, "seed": 0}
    page = pages.post(address, sent, follow=True).text
    run = valency_project.runs.get()
    assert (run.method, run.inputs_by_role, run.settings["minimum_count"]) == (POOLED, {"corpus": corpora}, 2)
    assert all(name in page for name in ("Pooled corpora 1", "News", "Novels"))
    with pytest.raises(InputError, match="rest on Novels"):
        delete_resource(lead, corpora[1])


def test_each_corpus_takes_one_run_at_a_time(corpora, valency_project, lead):
    both = start_run(lead, valency_project, RunPlan(POOLED, {"corpus": corpora}))
    second = RunPlan(EASYLEX, {"corpus": corpora[1]})
    with pytest.raises(InputError, match="Another run"):
        start_run(lead, valency_project, second)
    cancel_run(lead, both)
    start_run(lead, valency_project, second)
    both.refresh_from_db()
    with pytest.raises(InputError, match="Another run"):
        retry_run(lead, both)
    assert start_run(lead, valency_project, RunPlan(EASYLEX, {"corpus": corpora[0]}), no_progress).done
    with pytest.raises(InputError, match="takes one"):
        start_run(lead, valency_project, RunPlan(EASYLEX, {"corpus": corpora}))
