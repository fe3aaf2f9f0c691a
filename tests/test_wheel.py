import os
import re
import subprocess
import sys
import zipfile

import requests

from tests.conftest import ROOT
from tests.installation import printed_link


def test_the_wheel_alone_runs_the_demo_apart_from_the_users_data(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    own_data = {"LEXAPP_HOME": str(tmp_path / "mine"), "DATABASE_URL": "postgresql:///mine"}
    environment = os.environ | own_data | {"PYTHONPATH": str(tmp_path / "installed")}
    words = [sys.executable, "-m", "lexapp", "demo", "--port", "0"]
    with subprocess.Popen(words, env=environment, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as demo:
        try:
            browser = requests.Session()
            browser.trust_env = False
            home = browser.get(printed_link(demo))
            assert "Sample: French verbs" in home.text
            for asset in re.findall(r'"/(static/[^"]+)"', home.text):
                assert browser.get(home.url + asset).ok
        finally:
            demo.terminate()
    assert (tmp_path / "installed/lexapp/bundled/static/lexapp.css").exists()
    assert not (tmp_path / "mine").exists()
