import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and fixtures/ inside the package; a checkout, beside it.
ASSETS = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def data_folder() -> Path:
    return Path(os.environ.get("LEXAPP_HOME") or platformdirs.user_data_dir("lexapp")).expanduser().resolve()
