import bz2
import gzip
import lzma
import unicodedata

import pytest

from lexapp.errors import InputError
from lexapp.files.survey import Bounds
from lexapp.files.text import read_lines

TEXT = "cœur élevé\n\nStraße\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.txt", TEXT.encode()),
        ("bom.txt", TEXT.encode("utf-8-sig")),
        ("excel.txt", TEXT.encode("utf-16")),
        ("windows.txt", TEXT.replace("\n", "\r\n").encode("cp1252")),
        ("old-mac.txt", TEXT.replace("\n", "\r").encode()),
        ("decomposed.txt", unicodedata.normalize("NFD", TEXT).encode()),
        ("unended.txt", TEXT.rstrip().encode()),
        ("a.gz", gzip.compress(TEXT.encode(), mtime=0)),
        ("a.xz", lzma.compress(TEXT.encode())),
        ("a.bz2", bz2.compress(TEXT.encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_saved_forms_give_the_same_lines(write, name, content):
    assert read_lines(write(name, content)) == ["cœur élevé", "", "Straße"]


def test_only_line_ends_split_lines(write):
    assert len(read_lines(write("a.txt", "a\u2028b\x85c\x0cd\re\nf\n"))) == 2


def test_unpacked_size_is_limited(write):
    with pytest.raises(InputError, match=r"bomb\.gz: is larger than the limit of 1 MB"):
        read_lines(write("bomb.gz", gzip.compress(b"a" * (2 << 20))), Bounds(1 << 20))


@pytest.mark.parametrize(("name", "content"), [("a.gz", b"not packed"), ("a.txt", b"a\n\0\1")])
def test_unreadable_files_are_named(write, name, content):
    with pytest.raises(InputError, match=name):
        read_lines(write(name, content))


@pytest.mark.parametrize("sound", ["élevé", "Algierią", "Erdoğan", "привет"])
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"], ids=["plain", "bom"])
def test_a_latin_1_line_among_utf_8_is_refused_with_its_line(write, sound, start):
    content = start + f"title\n{sound}\n".encode() + "été\n".encode("latin-1")
    with pytest.raises(InputError, match=r"line 3: is in another encoding than line \d, which is UTF-8"):
        read_lines(write("a.txt", content))


def test_a_utf_8_line_among_latin_1_is_refused_too(write):
    with pytest.raises(InputError, match="line 1: is in another encoding than line 4"):
        read_lines(write("a.txt", "été\n".encode("latin-1") * 3 + "élevé\n".encode()))


def test_windows_text_that_is_utf_8_by_chance_is_read_as_it_is(write):
    lines = ["Viel Spaß…", "un café\xa0»", "für", "später", "élevé"]
    assert read_lines(write("a.txt", "\n".join(lines).encode("cp1252"))) == lines
