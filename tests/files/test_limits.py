import gzip
import subprocess
import sys

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from lexapp.files import limits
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


@pytest.mark.parametrize(
    ("name", "limit", "words"),
    [
        ("a.csv.gz", limits.TABLE_BYTES, ["agreement"]),
        ("a.conllu.gz", limits.TEXT_BYTES, ["induce", "valency", "--lang", "fr", "-o", "/dev/null"]),
    ],
)
def test_a_packed_file_past_the_limit_is_refused_in_little_memory(write, name, limit, words):
    need(sys.platform == "linux", "reads the memory in use from /proc")
    path = write(name, gzip.compress(b"a\n" * (limits.MIB // 2)) * (limit // limits.MIB + 1))
    done = subprocess.run(
        [sys.executable, "-c", MEASURED, *words, path], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 2
    assert f"{name}: is larger than the limit of {limit // limits.MIB} MB" in done.stderr
    assert int(done.stdout) < 250_000


def test_too_many_files_in_one_upload_are_refused(valency_project, lead, client_as):
    files = [ContentFile(b"a", f"{number}.txt") for number in range(limits.UPLOAD_FILES + 1)]
    url = reverse("resource_add", args=[valency_project.id, "text"])
    assert client_as(lead).post(url, {"content": files}).status_code == 400
    assert not Resource.objects.exists()
