import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexapp.overview.sample import SAMPLE
from lexapp.projects import jobs
from lexapp.projects.models import Resource, Run
from tests.api.scripts import Script


def sample_file(name):
    return SimpleUploadedFile(name, (SAMPLE / name).read_bytes())


def test_a_lead_starts_renames_and_deletes_a_project(api):
    project = api.post("projects/", name="Verbs", kind="valency", language="fr")
    address = f"projects/{project['id']}/"
    assert (project["role"], [label["id"] for label in project["labels"]]) == ("lead", ["present", "missing"])
    api.put(address, name="French verbs")
    assert [each["name"] for each in api.rows("projects/", kind="valency", role="lead")] == ["French verbs"]
    assert api.rows("projects/", kind="frames") == []
    api.get(address, 400, verbose="true")
    api.delete(address)
    api.get(address, 404)


def test_an_invitation_admits_people_until_it_is_revoked(api, frame_project, outsider):
    project, guest = f"projects/{frame_project.id}/", Script(outsider)
    link = api.post(f"{project}invitations/", role="viewer", days=2)["link"]
    assert guest.post("join/", link=link)["role"] == "viewer"
    [invitation] = api.rows(f"{project}invitations/")
    api.delete(f"{project}invitations/{invitation['id']}/")
    guest.post("join/", 400, link=link)
    api.put(f"{project}members/{outsider.id}/", role="annotator")
    assert outsider.id in [each["user"]["id"] for each in api.rows(f"{project}members/", role="annotator")]
    api.delete(f"{project}members/{outsider.id}/")
    guest.get(project, 404)


def test_an_upload_is_used_only_after_its_preview_is_confirmed(api, valency_project):
    project = f"projects/{valency_project.id}/"
    corpus = api.upload(f"{project}resources/", type="text", content=sample_file("corpus/fr.conllu"))
    address = f"resources/{corpus['id']}/"
    assert (corpus["active"], corpus["preview"]) == (True, None)
    api.post(f"{address}confirm/", 400)
    jobs.perform_now(Resource.objects.get())
    assert "CoNLL-U" in api.get(address)["preview"]["format"]
    api.post(f"{project}runs/", 400, method="easylex", corpus=corpus["id"])
    api.post(f"{address}confirm/")

    started = api.post(f"{project}runs/", method="easylex", corpus=corpus["id"], settings={"threshold": 0.2})
    run = f"runs/{started['id']}/"
    api.get(f"{run}candidates/", 404)
    assert api.post(f"{run}cancel/")["state"] == "cancelled"
    assert api.post(f"{run}retry/")["state"] == "queued"
    jobs.perform_now(Run.objects.get())
    [done] = api.rows(f"{project}runs/", state="done")
    assert done["settings"]["threshold"] == 0.2
    assert {stage["share"] for stage in done["stages"]} == {1}
    assert "stays" in api.delete(address, 400)["detail"]
    api.delete(run)
    api.delete(address)


def test_no_request_names_a_path_on_the_server(api, valency_project):
    resources = f"projects/{valency_project.id}/resources/"
    path = str(SAMPLE / "corpus/fr.conllu")
    assert "not a file" in api.upload(resources, 400, type="text", content=path)["detail"]
    assert "Unknown" in api.upload(resources, 400, type="text", path=path)["detail"]
    assert not Resource.objects.exists()


def test_mistakes_are_named(api, frame_run, new_project):
    runs, inputs = f"projects/{frame_run.project_id}/runs/", {"corpus": frame_run.corpus.id}
    assert api.post(runs, 400, method="parallel", **inputs) == {"detail": "This method needs FrameNet."}
    for settings, cause in [
        ({"minimum_pairs": 0}, "settings.minimum_pairs: Ensure"),
        ({"minimum_pears": 2}, "settings.minimum_pears: Unknown"),
        ({"threshold": 0.5}, "no use for `threshold`"),
    ]:
        assert cause in api.post(runs, 400, method="parallel", settings=settings, **inputs)["detail"]
    assert "kept: Unknown" in api.get(f"runs/{frame_run.id}/candidates/", 400, kept="true")["detail"]

    other = f"projects/{new_project(frame_run.project.kind, 'fr').id}/"
    assert "no resource" in api.post(f"{other}runs/", 400, method="parallel", **inputs)["detail"]
    assert api.post(f"{other}resources/reuse/", resource=frame_run.framenet.id)["confirmed"]


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        "[" * 100_000,
        '{"name": NaN}',
        r'{"kind": "\ud800"}',
        '{"name": "%s"}' % ("x" * 3_000_000),
        b"\xff",
    ],
    ids=["cut", "list", "deep", "nan", "surrogate", "huge", "bytes"],
)
def test_a_broken_body_is_refused(api, body):
    response = api.client.post("/api/projects/", body, "application/json")
    assert response.status_code == 400
    assert 0 < len(response.json()["detail"]) < 300


def test_a_missing_slash_is_refused_and_not_redirected(api):
    response = api.client.post("/api/projects", {}, "application/json")
    assert response.status_code == 404
    assert "slash" in response.json()["detail"]
    assert api.client.get("/api/two%0Alines").json() == response.json()


def test_pages_of_candidates_hold_each_one_once(api, run):
    page, rows = api.get(f"runs/{run.id}/candidates/", page_size=40, sort="count"), []
    assert page["count"] == run.candidate_count > 80
    while rows.extend(page["results"]) or page["next"]:
        page = api.client.get(page["next"]).json()
    assert sorted(each["row"] for each in rows) == list(range(run.candidate_count))
    assert [each["count"] for each in rows] == sorted(each["count"] for each in rows)


def test_filters_choose_the_same_candidates_in_the_list_the_export_and_the_page(
    api, frame_run, client_as, lead
):
    address, wanted = f"runs/{frame_run.id}/candidates", {"filters": ["bd", "pos"], "search": "EN"}
    everything, chosen = api.rows(f"{address}/"), api.rows(f"{address}/", **wanted)
    assert 0 < len(chosen) < len(everything) == len(api.rows(f"{address}/", kept_only="0"))
    assert chosen == [
        each
        for each in everything
        if each["filters"]["bd"]
        and each["filters"]["pos"]
        and "en" in f"{each['lemma']} {each['frame']}".lower()
    ]
    exported = api.get(f"{address}.tsv", **wanted)
    assert exported == client_as(lead).get(f"/{address}.tsv", wanted).getvalue()
    assert len(exported.splitlines()) == len(chosen) + 1
    assert "frameIndex.xml" in str(zipfile.ZipFile(io.BytesIO(api.get(f"{address}.zip"))).namelist())


def test_a_candidate_has_its_concordance_which_annotators_reach_only_by_the_entry(api, run, annotator):
    candidate = api.rows(f"runs/{run.id}/candidates/", sort="-count")[0]
    address = f"runs/{run.id}/candidates/{candidate['row']}/"
    assert api.get(address) == candidate
    lines = api.rows(f"{address}concordance/")
    assert len(lines) == sum(support["count"] for support in candidate["supports"]) > 2
    assert all(line["word"] in line["text"] for line in lines)
    assert api.get(f"{address}concordance/", page=2, page_size=2)["results"] == lines[2:4]
    assert api.rows(f"{address}concordance/", words="xyzzy") == []

    script, entry = Script(annotator), {name: candidate[name] for name in ("frame", "lemma", "pos")}
    assert script.rows(f"runs/{run.id}/concordance/", **entry) == lines
    script.get(f"{address}concordance/", 403)
