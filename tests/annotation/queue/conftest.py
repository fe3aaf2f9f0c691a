import pytest

from annotation.planning.sampling import Chosen
from tests.annotation.queue.driving import seated
from tests.campaigns import start_campaign


@pytest.fixture
def campaign(lead, frame_run):
    return start_campaign(lead, frame_run, Chosen(["Commitment"]))


@pytest.fixture
def page(campaign, annotator, page_as):
    return seated(page_as, annotator, campaign)
