import gzip
import io
import re
import subprocess
import sys
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.survey import Bounds
from lexapp.files.text import read_text
from lexapp.overview.sample import SAMPLE
from lexapp.projects.models import Resource
from tests.conftest import ROOT
from tests.needs import need

# Prints the peak of resident memory in kB, once the command has ended.
MEASURED = """
import atexit, pathlib, re
from lexapp.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]))
main()
"""


FRAMES = [
    "induce",
    "frames",
    "--framenet",
    SAMPLE / "framenet",
    "--lang",
    "de",
    "-o",
    "/dev/null",
    "--source",
]
VALENCY = ["induce", "valency", "--lang", "fr", "-o", "/dev/null"]
SCORE = ["score", "--reference", SAMPLE / "references/valency-fr.tsv"]
WORD = b"1\ta\ta\tNOUN\t_\t_\t0\troot\t_\t_\n"
UNIT = b'<tmx><body><tu><tuv xml:lang="en"><seg>'


def repeated(unit, megabytes, start=b""):
    return gzip.compress(start) + gzip.compress(unit * (limits.MIB // len(unit))) * megabytes


def workbook(start, unit, megabytes):
    book, packed = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(book)
    with ZipFile(book) as empty, ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in empty.namelist():
            content = empty.read(name)
            if "sheet1" in name:
                content = (
                    content.split(b"<sheetData")[0] + start + unit * (megabytes * limits.MIB // len(unit))
                )
            archive.writestr(name, content)
    return packed.getvalue()


PAST_A_LIMIT = {
    "large.csv.gz": (["agreement"], "256 MB", partial(repeated, b"a" * 999 + b"\n", 258)),
    "commas.csv.gz": (["agreement"], "16 MB", partial(repeated, b",", 240)),
    "rows.csv.gz": (["agreement"], "5,000,000 lines", partial(repeated, b"a,b,c\n", 240)),
    "rows-from-a-mac.csv.gz": (["agreement"], "5,000,000 lines", partial(repeated, b"a,b,c\r", 240)),
    "cells.csv.gz": (["agreement"], "20,000,000 cells", partial(repeated, b"a," * 99 + b"\n", 50)),
    "wide.csv.gz": (["agreement"], "200,000 columns", partial(repeated, b"a,", 1)),
    "row.xlsx": (["agreement"], "16 MB", partial(workbook, b"<sheetData><row>", b"<c/>", 20)),
    "cells.xlsx": (
        ["agreement"],
        "20,000,000 cells",
        partial(workbook, b"<sheetData>", b"<row>" + b"<c/>" * 999 + b"</row>", 80),
    ),
    "records.json.gz": (SCORE, "5,000,000 rows", partial(repeated, b"{},", 20, b"[")),
    "sentence.conllu.gz": (VALENCY, "5,000 words", partial(repeated, WORD, 500)),
    "line.txt.gz": (VALENCY, "16 MB", partial(repeated, b"un mot ", 500)),
    "lines.txt.gz": (VALENCY, "10,000,000 lines", partial(repeated, b"mot\n", 500)),
    "tags.tmx.gz": (FRAMES, "200,000 tags", partial(repeated, b"<ph/>", 200, UNIT)),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_packed_file_past_a_limit_is_refused_in_little_memory(write, name):
    need(sys.platform == "linux", "reads the memory in use from /proc")
    words, limit, content = PAST_A_LIMIT[name]
    command = [sys.executable, "-c", MEASURED, *words, write(name, content())]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    [line] = [line for line in done.stderr.splitlines() if line.startswith("lexapp: ")]
    assert re.match(f"lexapp: {name}.*limit of.*{limit}", line)
    assert int(done.stdout) < 400_000


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_any_line_end_counts_against_the_limits(write, monkeypatch, end, encoding):
    monkeypatch.setattr(limits, "LINE_BYTES", limits.MIB // 2)
    sentence = f"{'a' * 500}{end}{end}"
    path = write("many.conllu", (sentence * 5000).encode(encoding))
    assert read_text(path, Bounds(lines=10_000, empty_lines=True)).count("\n") == 10_000
    with pytest.raises(InputError, match="limit of 9,999 lines"):
        read_text(path, Bounds(lines=9999))


def test_too_many_files_in_one_upload_are_refused(valency_project, lead, client_as):
    files = [ContentFile(b"a", f"{number}.txt") for number in range(limits.UPLOAD_FILES + 1)]
    url = reverse("resource_add", args=[valency_project.id, "text"])
    assert client_as(lead).post(url, {"content": files}).status_code == 400
    assert not Resource.objects.exists()
