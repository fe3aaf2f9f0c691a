import io
import shutil
import zipfile

import pytest

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.lexicons.framenet import FrameNet, cached_framenet, import_framenet

FRAME = """<frame xmlns="http://framenet.icsi.berkeley.edu" name="Stopping" ID="7">
<definition>&lt;def-root&gt;An &lt;fen&gt;Agent&lt;/fen&gt; stops.
&lt;ex&gt;Ann &lt;t&gt;gave up&lt;/t&gt; tea.&lt;/ex&gt;&lt;ex&gt; &lt;/ex&gt;&lt;/def-root&gt;</definition>
<FE name="Agent" coreType="Core"><definition>&lt;def-root&gt;Who stops.&lt;/def-root&gt;</definition></FE>
<FE name="Time" coreType="Peripheral"/>
<frameRelation type="Uses"><relatedFrame>Activity</relatedFrame></frameRelation>
<lexUnit name="give up.v" POS="V" ID="1">
  <lexeme order="2" name="up" breakBefore="true"/><lexeme order="1" name="give" headword="true"/></lexUnit>
<lexUnit name="keep (from).v" POS="V" ID="2"><lexeme name="keep_((from))"/></lexUnit>
<lexUnit name="drop.v" POS="V" ID="3" status="Problem"><lexeme name="drop"/></lexUnit>
</frame>"""
TWO_SENSES = {"Commitment": ["promise.v"], "Omen": ["promise.v"]}


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_a_frame_is_read_as_plain_text(write, tmp_path):
    write("fndata-1.5/frame/Stopping.xml", FRAME)
    preview = import_framenet(tmp_path / "fndata-1.5", tmp_path / "stored")
    framenet = FrameNet.open(tmp_path / "stored")
    frame = framenet.frames["Stopping"]
    assert (framenet.release, frame.definition, frame.examples) == (
        "1.5",
        "An Agent stops.",
        ["Ann gave up tea."],
    )
    assert (frame.core_elements, frame.relations) == ({"Agent": "Who stops."}, {"Uses": ["Activity"]})
    assert [(unit.lemma, unit.breaks) for unit in frame.units] == [
        ("give up", (False, True)),
        ("keep", (False,)),
    ]
    assert "FrD" in preview.notes[0]


def test_a_nested_zip_from_a_mac_equals_its_folder(release, tmp_path):
    folder = release(TWO_SENSES, {("Omen", "promise.v"): ["Clouds [promise] rain"]})
    archive = shutil.make_archive(tmp_path / "upload", "zip", tmp_path, folder.name)
    with zipfile.ZipFile(archive, "a") as members:
        members.writestr("__MACOSX/fndata-1.7/frame/._Omen.xml", b"\0\5")
    import_framenet(folder, tmp_path / "a")
    import_framenet(tmp_path / "upload.zip", tmp_path / "b")
    first, second = FrameNet.open(tmp_path / "a"), FrameNet.open(tmp_path / "b")
    assert (first.release, first.frames) == (second.release, second.frames)
    (example,) = second.examples.to_pylist()
    assert example["text"][example["start"] : example["end"]] == "promise"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"no zip", "is not a zip file"),
        (zipped({"notes.xml": "<a/>"}), "not a FrameNet release"),
        (zipped({"frame/A.xml": "<a/>"}), "A.xml: should describe one frame"),
        (zipped({"frame/A.xml": FRAME, "frame/B.xml": "<frame>\n<"}), "B.xml, line 2: is not well-formed"),
        (zipped({"a/frame/A.xml": FRAME, "b/frame/A.xml": FRAME}), "several FrameNet releases"),
        (zipped({"frame/A.xml": '<frame name="A"/>'}), "no lexical units"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_release_is_refused_and_leaves_nothing(write, tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        import_framenet(write("release.zip", content), tmp_path / "stored")
    assert not (tmp_path / "stored").exists()


@pytest.mark.parametrize("limit", ["ARCHIVE_BYTES", "ARCHIVE_MEMBERS"])
def test_an_archive_past_a_limit_is_refused(write, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="more than the limit"):
        import_framenet(write("big.zip", zipped({"frame/A.xml": FRAME, "b": ""})), tmp_path / "stored")


def test_the_cache_follows_the_files(release, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXAPP_HOME", str(tmp_path / "home"))
    folder = release(TWO_SENSES)
    assert cached_framenet(folder).folder == cached_framenet(folder).folder
    release({"Reliance": ["rely.v"]})
    assert "Reliance" in cached_framenet(folder).frames
