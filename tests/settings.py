import atexit
import os
import shutil
import tempfile

# Set before the real settings load, so that no test touches the user's own data.
os.environ["LEXAPP_HOME"] = tempfile.mkdtemp(prefix="lexapp-tests-")
atexit.register(shutil.rmtree, os.environ["LEXAPP_HOME"], ignore_errors=True)

from lexapp.settings import *  # noqa: F403
from lexapp.settings import DATA_FOLDER, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A process of its own would not see the test's database.
SMALL_WRITE_ROWS = 10**9

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On a file, as in real use: in memory, SQLite locks differently.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "lexapp.sqlite3")}
