import hashlib
import io
import shutil
import zipfile

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from annotation.planning.removal import delete_project
from lexapp.errors import InputError
from lexapp.overview.sample import SAMPLE
from lexapp.progress import no_progress
from lexapp.projects import jobs
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.kinds.valency import VALENCY
from lexapp.projects.models import Project, Resource
from lexapp.projects.projects import create_project
from lexapp.projects.resources.adding import add_resource, delete_resource, reuse_resource
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs.methods import EASYLEX
from lexapp.projects.runs.starting import RunPlan, start_run
from tests.api.scripts import Script
from tests.campaigns import judge

VALENCY_TABLE, FRENCH_FRAMES = (
    (SAMPLE / f"references/{name}-fr.tsv").read_bytes() for name in ("valency", "frames")
)
DICOVALENCE = (
    b"VAL$\tluire: P0\nVTYPE$\tpredicator\nVERB$\tLUIRE/luire\nNUM$\t1\nFRAME$\tsubj:pron|n:[nhum]\n"
)


def zipped(name, content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr(name, content)
    return archive.getvalue()


@pytest.fixture
def upload(lead, frame_project, client_as):
    """Uploads, does the worker's part, and returns the resource with its page."""

    def post(resource_type, options=None, **files):
        data = {role: ContentFile(content, name) for role, (name, content) in files.items()}
        client = client_as(lead)
        client.post(
            reverse("resource_add", args=[frame_project.id, resource_type]),
            {"link_order": "auto", **data, **(options or {})},
        )
        resource = Resource.objects.latest("id")
        jobs.begin(resource)
        jobs.perform(resource)
        resource.refresh_from_db()
        return resource, client.get(resource.get_absolute_url()).content.decode()

    return post


def test_an_upload_is_shown_before_it_can_be_used(upload, lead, client_as):
    content = b"lemma;frame\nnull;<b>Giving</b>\n"
    resource, page = upload("reference", content=("mine.csv", content))
    assert "null" in page
    assert "&lt;b&gt;Giving" in page
    assert resource.checksum == hashlib.sha256(content).hexdigest()
    assert not Resource.objects.usable()
    client_as(lead).post(reverse("resource_confirm", args=[resource.id]))
    assert Resource.objects.usable().get() == resource


@pytest.mark.parametrize(
    ("resource_type", "files", "message"),
    [
        ("parallel", {"source": ("a.en", b"one\ntwo\n"), "target": ("a.de", b"eins\n")}, "a.de"),
        ("reference", {"content": ("verbs.tsv", VALENCY_TABLE)}, "is a valency lexicon"),
        ("reference", {"content": ("dv.txt", DICOVALENCE)}, "is a valency lexicon (Dicovalence"),
        ("reference", {"content": ("a.txt", b"Well, it rains.\nYes, we know.\n")}, "is no table of lemmas"),
        ("reference", {"content": ("a.csv", b"v,geben,Giving\nn,Gabe,Giving\n")}, "is no table of lemmas"),
        ("reference", {"content": ("fr.tsv", FRENCH_FRAMES)}, "looks like French, not German"),
        (
            "dictionary",
            {"content": ("a.tsv", b"We know that it rains here.\tWir wissen es.\n")},
            "holds sentences",
        ),
        (
            "parallel",
            {
                "source": ("a.en", b"<s>\na\tNN\ta\nb\tNN\tb\n</s>\n<s>\nc\tNN\tc\n</s>\n"),
                "target": ("a.de", b"<s>\nx\tNN\tx\ny\tNN\ty\n</s>\n<s>\nz\tNN\tz\n</s>\n"),
                "links": ("a.links", b"0-0\n0-7\n"),
            },
            "a.links, line 2",
        ),
        ("framenet", {"content": ("notes.zip", zipped("notes/a.xml", "<a/>"))}, "notes.zip"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(upload, lead, client_as, resource_type, files, message):
    resource, page = upload(resource_type, **files)
    assert resource.state == "failed"
    assert message in page
    assert not resource.folder.exists()
    assert client_as(lead).post(reverse("resource_confirm", args=[resource.id])).status_code == 400


def test_a_file_name_cannot_leave_its_folder(lead, frame_project):
    resource = add_resource(
        lead, frame_project, "reference", {"content": [ContentFile(b"a,b", "../../x.csv")]}
    )
    assert [path.name for path in resource.originals().iterdir()] == ["x.csv"]


def test_a_resource_deleted_while_it_is_read_leaves_no_folder(lead, frame_project):
    table = ContentFile(b"lemma,frame\ngeben,Giving\n", "mine.csv")
    resource = add_resource(lead, frame_project, "reference", {"content": [table]})
    # The test's transaction never commits, so the deletion itself removes no file.
    with pytest.raises(InputError, match="deleted meanwhile"):
        jobs.perform_now(resource, lambda stage, share: delete_resource(lead, resource))
    assert not resource.folder.exists()


def test_a_path_in_place_of_a_file_is_not_read(lead, frame_project, client_as, write):
    given = {"content": str(write("private.csv", "lemma,frame\ngeben,Giving\n"))}
    client_as(lead).post(reverse("resource_add", args=[frame_project.id, "reference"]), given)
    Script(lead).upload(f"projects/{frame_project.id}/resources/", 400, type="reference", **given)
    assert not Resource.objects.exists()


def test_a_gold_standards_entries_show_only_on_its_own_pages(upload, lead, client_as):
    resource, page = upload("reference", content=("mine.csv", b"lemma,frame\nschenken,Giving\n"))
    assert "schenken" in page
    Resource.objects.update(type="gold", confirmed=True)
    response = client_as(lead).get(resource.get_absolute_url())
    assert response.status_code == 200
    assert b"schenken" not in response.content


def test_a_second_project_gets_framenet_without_an_upload(lead, frame_project):
    first = add_paths(lead, frame_project, "framenet", {"content": [SAMPLE / "framenet"]})
    second = reuse_resource(lead, create_project(lead, "French", FRAMES, "fr"), first.id)
    shutil.rmtree(first.folder)
    assert "Commitment" in second.imported.frames


def test_what_a_run_rests_on_stays(valency_run, lead):
    for resource in valency_run.inputs:
        with pytest.raises(InputError, match="rest on"):
            delete_resource(lead, resource)


def test_a_run_takes_nothing_from_another_project(valency_run, lead, new_project):
    other = new_project(valency_run.project.kind, "fr")
    with pytest.raises(InputError, match="ready in this project"):
        start_run(lead, other, RunPlan(EASYLEX, {"corpus": valency_run.corpus}))


def test_a_project_without_judgements_goes_with_its_files(
    valency_campaign, lead, django_capture_on_commit_callbacks
):
    folders = [valency_campaign.run.folder, valency_campaign.run.corpus.folder]
    with django_capture_on_commit_callbacks(execute=True):
        delete_project(lead, valency_campaign.project)
    assert not Project.objects.exists()
    assert not any(folder.exists() for folder in folders)


def test_a_project_with_judgements_stays(valency_campaign, lead, annotator):
    judge(annotator, valency_campaign, limit=1)
    with pytest.raises(InputError, match="holds judgements"):
        delete_project(lead, valency_campaign.project)


def test_a_lead_can_insist_on_the_language(upload, lead, frame_project):
    refused, page = upload("reference", content=("fr.tsv", FRENCH_FRAMES))
    assert "insist on the language" in page
    assert "--insist" not in page
    resource, _ = upload("reference", {"insist": "on"}, content=("fr.tsv", FRENCH_FRAMES))
    assert (refused.state, resource.state) == ("failed", "done")


def test_a_project_takes_the_code_that_the_models_go_by(lead):
    assert create_project(lead, "German", FRAMES, "deu").language == "de"


def test_a_valency_project_takes_a_treebank_in_any_language(lead):
    project = create_project(lead, "Basque", VALENCY, "eu")
    corpus = add_paths(
        lead, project, "text", {"content": [SAMPLE / "corpus/fr.conllu"]}, options={"insist": True}
    )
    assert start_run(lead, project, RunPlan(EASYLEX, {"corpus": corpus}), no_progress).kept_entries()


def test_a_refused_upload_is_listed_until_its_cause_has_been_read(lead, frame_project, client_as):
    resource = add_resource(lead, frame_project, "reference", {"content": [ContentFile(b"x", "stray.csv")]})
    jobs.begin(resource)
    jobs.perform(resource)
    client, listing = client_as(lead), reverse("resources", args=[frame_project.id])
    assert "needs a column of lemmas" in client.get(listing).text
    assert "needs a column of lemmas" in client.get(resource.get_absolute_url()).text
    assert "stray" not in client.get(listing).text


def test_discard_on_a_stale_preview_spares_what_was_confirmed(upload, lead, page_as):
    resource, _ = upload("reference", content=("mine.csv", b"lemma,frame\ngeben,Giving\n"))
    stale, other = page_as(lead), page_as(lead)
    for page in (stale, other):
        page.goto(resource.get_absolute_url())
    other.get_by_role("button", name="Looks right").click()
    other.get_by_text("is ready to use").wait_for()
    stale.get_by_role("button", name="Discard").click()
    stale.get_by_text("has been confirmed meanwhile").wait_for()
    assert Resource.objects.usable().get() == resource
    stale.on("dialog", lambda dialog: dialog.accept())
    stale.get_by_role("button", name="Remove").click()
    stale.get_by_text("was removed").wait_for()
    assert not Resource.objects.exists()
