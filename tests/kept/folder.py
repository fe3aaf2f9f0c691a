"""A data folder for each version of lexapp, which every later version must open.

python -m tests.kept.folder make    keeps one for this version, made from the sample; do it at each release
python -m tests.kept.folder show    prints the judgements and gold standards in $LEXAPP_HOME
"""

import json
import os
import sys
import tarfile
import tempfile
from pathlib import Path

import django

from lexapp import __version__

KEPT = Path(__file__).resolve().parent


def make():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(LEXAPP_HOME=home, DATABASE_URL="")
        django.setup()
        from django.db import connection

        from tests.kept.contents import contents, fill

        fill()
        (KEPT / __version__).mkdir(exist_ok=True)
        (KEPT / __version__ / "contents.json").write_text(json.dumps(contents(), indent=0) + "\n")
        connection.close()
        with tarfile.open(KEPT / __version__ / "data.tar.xz", "w:xz") as archive:
            for name in ("lexapp.sqlite3", "resources", "runs"):
                archive.add(Path(home, name), name)


def show():
    django.setup()
    from tests.kept.contents import contents

    print(json.dumps(contents()))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "lexapp.settings"
    {"make": make, "show": show}[sys.argv[1]]()
