import pytest


def need(present, reason):
    if not present:
        pytest.skip(reason)
