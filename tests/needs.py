import os

import pytest


def need(present, reason):
    """Skips on a user's machine. CI has everything, so there it fails."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
