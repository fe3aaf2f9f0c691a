"""No test here reaches beyond this machine. NLTK refuses addresses on loopback, so its mirror is a folder."""

import hashlib
import io
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import spacy.about
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from lexapp.corpus.analysis.languages import installed_model, model_source, version_of
from lexapp.errors import InputError
from lexapp.overview.sample import SAMPLE
from lexapp.progress import no_progress
from lexapp.projects import jobs
from lexapp.projects.models import Download
from lexapp.projects.resources import downloads
from lexapp.projects.resources.comtrans import read_comtrans
from lexapp.projects.resources.fetching import fetch

GERMAN = "Wir hören zu\r\nWe listen\r\n0-0 1-1 2-1\r\nJa\r\nYes\r\n\r\n".encode("latin-1")
FRENCH = "We listen\r\nNous écoutons bien\r\n0-0 1-1 1-2\r\n".encode("latin-1")


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def comtrans(german=GERMAN):
    return zipped({"comtrans/alignment-de-en.txt": german, "comtrans/alignment-en-fr.txt": FRENCH})


@pytest.fixture(autouse=True)
def mirror(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path / "home"
    folder = tmp_path / "mirror"
    folder.mkdir()
    monkeypatch.setenv("NLTK_DATA", str(folder))
    monkeypatch.setenv("LEXAPP_NLTK_INDEX", (folder / "index.xml").as_uri())
    return folder


@pytest.fixture
def stocked(mirror):
    frames = SAMPLE / "framenet"
    framenet = {
        f"framenet_v17/{path.relative_to(frames)}": path.read_bytes() for path in frames.rglob("*.xml")
    }
    index = ""
    for name, content in {"comtrans": comtrans(), "framenet_v17": zipped(framenet)}.items():
        (mirror / f"{name}.zip").write_bytes(content)
        index += (
            f'<package id="{name}" url="{mirror.as_uri()}/{name}.zip" subdir="corpora" unzip="1" size="{len(content)}" '
            f'unzipped_size="1" checksum="{hashlib.md5(content).hexdigest()}"/>'
        )
    (mirror / "index.xml").write_text(f"<nltk_data><packages>{index}</packages><collections/></nltk_data>")


@pytest.fixture
def model_server(mirror, monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=mirror)) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(spacy.about, "__download_url__", address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("LEXAPP_HOME", str(tmp_path / "home"))
        threading.Thread(target=server.serve_forever).start()
        yield
        server.shutdown()


@pytest.mark.parametrize(
    ("package", "resource_type", "title"),
    [("framenet", "framenet", "FrameNet 1.7"), ("europarl", "parallel", "Europarl sample, English–German")],
)
def test_what_the_button_fetched_is_one_click_from_a_project(
    request, stocked, administrator, lead, frame_project, client_as, package, resource_type, title
):
    if resource_type == "parallel":
        request.getfixturevalue("language_models")
    for _ in range(2):
        page = client_as(administrator).post(reverse("downloads"), {"package": package}, follow=True)
    assert "Waiting for its turn" in page.text
    jobs.perform_now(Download.objects.get())
    [offer] = downloads.available_to(frame_project)
    client_as(lead).post(reverse("download_use", args=[frame_project.id]), {"fetched": offer.id})
    resource = frame_project.resources.get()
    jobs.perform_now(resource)
    assert (resource.type, resource.name, resource.done) == (resource_type, title, True)


def test_english_comes_first_whichever_way_the_file_has_it(write):
    archive = write("comtrans.zip", comtrans())
    assert read_comtrans(archive, "de") == (["We listen", "Yes"], ["Wir hören zu", "Ja"], ["0-0 1-1 1-2", ""])
    assert read_comtrans(archive, "fr") == (["We listen"], ["Nous écoutons bien"], ["0-0 1-1 1-2"])


def test_the_real_file_gives_the_published_sentences(real_data, write):
    archive = write(
        "comtrans.zip", comtrans((real_data / "samples/comtrans-original-latin1.txt").read_bytes())
    )
    lines = read_comtrans(archive, "de")
    for side, ending in [(lines.source, "en"), (lines.target, "de")]:
        published = (real_data / f"parallel/europarl-sample.en-de/comtrans.de-en.{ending}").read_text()
        assert side == published.splitlines()[:1000]


@given(start=st.integers(0, 400), length=st.integers(0, 20), noise=st.binary(max_size=8))
def test_a_mangled_archive_ends_in_a_result_or_our_error(tmp_path_factory, start, length, noise):
    archive, whole = tmp_path_factory.mktemp("mangled") / "comtrans.zip", comtrans()
    archive.write_bytes(whole[:start] + noise + whole[start + length :])
    try:
        lines = read_comtrans(archive, "de")
    except InputError:
        return
    assert len(lines.source) == len(lines.target) == len(lines.links)


def test_offline_the_message_says_what_to_put_where_and_that_works():
    with pytest.raises(InputError, match=r"Download https://\S+/comtrans.zip") as refusal:
        fetch("europarl", no_progress)
    assert f"save it here as {downloads.archive_of('europarl')}," in str(refusal.value)
    downloads.archive_of("europarl").write_bytes(comtrans())
    fetch("europarl", no_progress)
    assert [fetched.language for fetched in downloads.available()] == ["de", "fr"]


def test_a_download_that_fails_its_checksum_is_not_kept(stocked, mirror):
    (mirror / "comtrans.zip").write_bytes(comtrans(GERMAN.upper()))
    with pytest.raises(InputError, match="could not be fetched"):
        fetch("europarl", no_progress)
    assert not downloads.archive_of("europarl").exists()


def test_a_language_model_is_ready_only_once_it_loads_from_the_data_folder(model_server, write, tmp_path):
    name, release = "sl_core_news_md", "sl_core_news_md-3.8.0"
    model, served = spacy.blank("sl"), f"mirror/{release}/{release}-py3-none-any.whl"
    model.meta["version"] = "3.8.0"
    model.to_disk(tmp_path / "model")
    files = [path for path in (tmp_path / "model").rglob("*") if path.is_file()]
    wheel = {f"{name}/{release}/{path.relative_to(tmp_path / 'model')}": path.read_bytes() for path in files}
    with pytest.raises(
        InputError, match=f"could not be fetched.*save it here as .*{release}-py3-none-any.whl"
    ):
        fetch("sl", no_progress)
    for damaged in (
        b"<html>Sign in",
        zipped({path: each for path, each in wheel.items() if "config" not in path}),
    ):
        write(served, damaged)
        with pytest.raises(InputError, match="does not load"):
            fetch("sl", no_progress)
        assert not downloads.package("sl").present
    write(served, zipped(wheel))
    fetch("sl", no_progress)
    assert (installed_model("sl"), version_of(name)) == (name, "3.8.0")
    assert [word.text for word in spacy.load(model_source(name))("Dober dan")] == ["Dober", "dan"]
    assert model_source(name).is_relative_to(tmp_path / "home")


def test_only_listed_packages_can_be_asked_for(administrator, client_as):
    assert client_as(administrator).post(reverse("downloads"), {"package": "requests"}).status_code == 400
    assert not Download.objects.exists()
