import csv
import os
import re
import subprocess
import sys

from django.urls import resolve

from lexapp.api.tokens import issue_token
from lexapp.overview.sample import SAMPLE
from lexapp.projects import jobs
from tests.conftest import ROOT

PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def test_the_script_goes_from_upload_to_export(live_server, lead, tmp_path, monkeypatch):
    # In place of a worker. The script is still answered with a job that looks unfinished.
    monkeypatch.setattr(jobs, "enqueue", lambda job: jobs.perform_now(type(job).objects.get(id=job.id)))
    [script] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "fixtures").symlink_to(SAMPLE)
    done = subprocess.run(
        [sys.executable, "-c", script],
        input="y\nn\n" * 100,
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"LEXAPP_URL": live_server.url, "LEXAPP_TOKEN": issue_token(lead, "docs")},
        check=False,
    )
    assert done.returncode == 0, done.stderr
    asked = re.findall(r"(\S[^?\n]*)\? \(y/n\)", done.stdout)
    with (tmp_path / "lexicon.csv").open(encoding="utf-8-sig") as stream:
        exported = [f"{row['lemma']} {row['frame']}" for row in csv.DictReader(stream)]
    assert len(asked) >= 5
    assert sorted(exported) == sorted(asked[::2])
    assert "Precision: {'value': 0." in done.stdout


def test_the_listed_addresses_exist():
    table = PAGE.partition("## Addresses")[2].partition("## Conventions")[0]
    addresses = re.findall(r"`(\w[^`]*)`", table)
    assert len(addresses) > 30
    for address in addresses:
        assert resolve(f"/api/{re.sub('ID|RUN|KEYWORD', '1', address)}").url_name != "api_unknown", address
