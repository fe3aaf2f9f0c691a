import bz2
import gzip
import lzma
import unicodedata

import pytest

from lexapp.errors import InputError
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
        read_lines(write("bomb.gz", gzip.compress(b"a" * (2 << 20))), limit=1 << 20)


@pytest.mark.parametrize(("name", "content"), [("a.gz", b"not packed"), ("a.txt", b"a\n\0\1")])
def test_unreadable_files_are_named(write, name, content):
    with pytest.raises(InputError, match=name):
        read_lines(write(name, content))
