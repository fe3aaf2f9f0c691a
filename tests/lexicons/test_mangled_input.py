"""Whatever happens to a file, reading it ends in a result or in an InputError."""

import io
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.errors import InputError
from lexapp.lexicons.dictionaries import read_dictionary
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.framenet import FrameNet, import_framenet

FRAME = (
    '<frame name="A" ID="1"><definition>d</definition><lexUnit name="go up.v" POS="V" ID="1">'
    '<lexeme order="1" name="go" headword="true"/><lexeme order="2" name="up"/></lexUnit></frame>'
)
SALSA = (
    '<corpus><s><graph><terminals><t id="1" lemma="a" pos="NN"/></terminals></graph><sem><frames>'
    '<frame name="A"><target lemma="a"><fenode idref="1"/></target></frame></frames></sem></s></corpus>'
)


def archive():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as members:
        members.writestr(zipfile.ZipInfo("frame/A.xml"), FRAME)
    return content.getvalue()


def framenet(path):
    import_framenet(path if path.suffix == ".zip" else path.parent.parent, path.parent / "stored")
    return FrameNet.open(path.parent / "stored").frames


def reference(path):
    return read_frame_reference(path).entries


def dictionary(path):
    return read_dictionary([path]).translations()


def freedict(path):
    path.with_suffix(".dict").write_text("vow /v/\njurer\n")
    return read_dictionary([path, path.with_suffix(".dict")]).translations()


SAMPLES = [
    (framenet, "A.xml", FRAME.encode()),
    (framenet, "a.zip", archive()),
    (reference, "a.zip", archive()),
    (reference, "a.xml", SALSA.encode()),
    (reference, "a.xml", b'<a><FRAME name="A"><LU lemma="dire" cat="v"/></FRAME></a>'),
    (reference, "a.csv", b"lemma,frame,pos,label\ndire,A,v,correct\n"),
    (reference, "a.tsv", b"dire\tA\tv\nlire\tB\tv\n"),
    (reference, "a.json", b'[{"lemma": "dire", "frame": "A"}]'),
    (dictionary, "a.txt", b"etw. sagen {vt} | Sage {f} :: to say sth. (x) | myth\n"),
    (dictionary, "a.txt", b"VAL$\tx\nVTYPE$\tpseudo_se\nVERB$\tA/a\nTR_EN$\tgo\n"),
    (dictionary, "a.csv", b"english,fr\nsay,dire\n"),
    (freedict, "a.index", b"vow\tA\tO\n"),
]
PIECES = st.binary(max_size=3) | st.sampled_from(
    [b"\n", b"\t", b'"', b",", b"|", b"(", b"{", b"<", b"/", b"."]
)


@pytest.mark.parametrize(
    ("read", "name", "content"), SAMPLES, ids=[f"{s[0].__name__} {s[1]}" for s in SAMPLES]
)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), PIECES), max_size=3))
def test_mangled_input_gives_a_result_or_an_input_error(read, name, content, edits):
    for place, length, piece in edits:
        start = int(place * len(content))
        content = content[:start] + piece + content[start + length :]
    with tempfile.TemporaryDirectory() as folder, suppress(*[InputError] * bool(edits)):
        path = Path(folder, "frame", name)
        path.parent.mkdir()
        path.write_bytes(content)
        assert read(path)
