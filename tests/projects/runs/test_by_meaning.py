"""Runs with a stand-in for the encoder: on plain text, on several corpora, and on another project's."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from annotation.planning.sampling import Bands, Harvest
from annotation.queue.turns import next_item
from evaluation.gold.release import release
from evaluation.reports.choosing import report_for
from lexapp.entries.attesting import attest, corpus_runs
from lexapp.errors import InputError
from lexapp.induction.meaning.choice import Model
from lexapp.lexicons.lexicon import Entry
from lexapp.overview.sample import SAMPLE
from lexapp.progress import no_progress
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.models import ResourceType
from lexapp.projects.resources.adding import reuse_resource
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs import inducing, starting
from lexapp.projects.runs.evidence import candidate_hits
from lexapp.projects.runs.methods import BY_MEANING, PARALLEL
from lexapp.projects.runs.starting import RunPlan, start_run
from tests.campaigns import judge, start_campaign
from tests.frames import toy_space

TOPICS = {
    "promising": "promise promised vow pledge versprechen versprochen verspricht",
    "deciding": "decide decided decision entscheiden entschieden entscheidung",
    "grasping": "understand grasp verstehen verstanden",
}
MEANINGS = {word: topic for topic, words in TOPICS.items() for word in words.split()}


@pytest.fixture
def encoder(monkeypatch, frame_run):
    for module in (inducing, starting):
        monkeypatch.setattr(module, "fetched_model", lambda: Model("toy", SAMPLE))
    monkeypatch.setattr(inducing.FrameSpace, "of", lambda *given: toy_space(*given[:2], MEANINGS))


@pytest.fixture
def plain(lead, frame_run):
    files = {"content": [SAMPLE / "corpus/de.conllu"]}
    return {
        "corpus": add_paths(lead, frame_run.project, ResourceType.TEXT, files, "Plain"),
        "framenet": frame_run.framenet,
    }


@pytest.fixture
def plain_run(lead, frame_project, plain, encoder):
    return start_run(lead, frame_project, RunPlan(BY_MEANING, plain), no_progress)


def test_plain_text_is_refused_until_the_encoder_is_fetched(lead, frame_project, plain):
    with pytest.raises(InputError, match="fetch encoder"):
        start_run(lead, frame_project, RunPlan(BY_MEANING, plain))


def test_runs_use_the_encoder_unless_told_not_to_and_record_it(lead, frame_run, encoder):
    plans = (
        RunPlan(PARALLEL, frame_run.inputs_by_role, settings=each) for each in ({}, {"use_encoder": False})
    )
    assert [start_run(lead, frame_run.project, plan, no_progress).encoder for plan in plans] == ["toy", ""]


def test_the_desk_shows_own_uses_and_the_third_label_stays_out_of_the_alignment_errors(
    lead, annotator, client_as, plain_run
):
    assert ("Commitment", "versprechen", "v") in plain_run.kept_entries()
    campaign = start_campaign(lead, plain_run, Bands(1), judges=1)
    assert next_item(annotator, campaign).unlinked
    judge(annotator, campaign, lambda item: "alignment")
    history = client_as(annotator).get(f"/campaigns/{campaign.id}/history/").text
    assert ">Unrelated</span>" in history
    assert ">Alignment error</span>" not in history
    report = report_for(lead, plain_run.project, plain_run.id, release(lead, campaign).resource_id)
    row = report.exhibit("filters").row("nof").values
    assert (row["precision"].value, row["alignment"].value) == (0, 0)


def test_every_page_of_such_a_project_opens(lead, annotator, client_as, plain_run):
    for design in (Harvest(5), Bands(1)):
        campaign = start_campaign(lead, plain_run, design, judges=1)
        judge(annotator, campaign)
        release(lead, campaign)
    client = client_as(lead)
    report = report_for(lead, plain_run.project, plain_run.id, None)
    assert all(report.exhibit(name) for section in report.sections for name in section.exhibits)
    for address in (
        plain_run.get_absolute_url(),
        f"/runs/{plain_run.id}/candidates/",
        plain_run.project.get_absolute_url(),
    ):
        assert client.get(address).status_code == 200


def test_a_run_pools_corpora_and_knows_each_sentences_source(lead, frame_run, plain, encoder):
    inputs = {**frame_run.inputs_by_role, "other_corpora": [plain["corpus"], frame_run.corpus]}
    run = start_run(lead, frame_run.project, RunPlan(PARALLEL, inputs), no_progress)
    size = len(frame_run.analysed.text)
    assert len(run.analysed.text) == 2 * size
    assert [run.source_of(number) for number in (size - 1, size)] == [frame_run.corpus, plain["corpus"]]
    entry = frame_run.kept_entries()[0]
    assert candidate_hits(run, entry).supports[0][::2] == candidate_hits(frame_run, entry).supports[0][::2]


def test_a_corpus_comes_analysed_from_a_project_of_the_same_language_and_lead(
    lead, viewer, frame_run, new_project
):
    german, french = new_project(FRAMES, "de"), new_project(FRAMES, "fr")
    copy = reuse_resource(lead, german, frame_run.corpus.id)
    assert (copy.project, len(copy.analysed.text)) == (german, len(frame_run.analysed.text))
    with pytest.raises(Http404):
        reuse_resource(lead, french, frame_run.corpus.id)
    german.memberships.filter(user=viewer).update(role="lead")
    with pytest.raises((Http404, PermissionDenied)):
        reuse_resource(viewer, german, frame_run.corpus.id)


def test_an_entry_keeps_its_translations_when_a_newer_run_has_none(frame_run, plain_run):
    [found] = attest(corpus_runs(frame_run.project), [[Entry("Commitment", "versprechen", "v")]])
    assert (found.run, found.supports[0]) == (frame_run, "promise.v")
