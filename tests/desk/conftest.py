import pytest

from annotation.sampling import Chosen
from tests.campaigns import start_campaign
from tests.desk.driving import seated


@pytest.fixture
def campaign(lead, frame_run):
    return start_campaign(lead, frame_run, Chosen(["Commitment"]))


@pytest.fixture
def page(campaign, annotator, page_as):
    return seated(page_as, annotator, campaign)
