import pytest

from annotation.sampling import RandomGroups
from tests.campaigns import start_campaign


@pytest.fixture
def pair(annotator, second_annotator):
    return annotator, second_annotator


@pytest.fixture
def campaign(lead, frame_run):
    return start_campaign(lead, frame_run, RandomGroups(6))
