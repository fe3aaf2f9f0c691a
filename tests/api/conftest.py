import pytest

from annotation.adjudication.consensus import State, main_items, with_states
from annotation.adjudication.decisions import decide
from evaluation.gold.release import release
from tests.annotation.answers import answer_all
from tests.api.scripts import Script
from tests.campaigns import start_campaign

_PATTERNS = {"frames": ["cc", "cp", "aa", "cc", "pp", "ac", "cc"], "valency": ["++", "+-", "--", "++", "-+"]}


@pytest.fixture
def api(lead):
    return Script(lead)


@pytest.fixture(params=["frame_run", "valency_run"])
def run(request, db):
    return request.getfixturevalue(request.param)


@pytest.fixture
def judged_campaign(lead, annotator, second_annotator):
    def with_disputes(run):
        campaign = start_campaign(lead, run)
        answer_all(campaign, [annotator, second_annotator], _PATTERNS[run.project.kind_id])
        return campaign

    return with_disputes


@pytest.fixture
def released(lead, judged_campaign):
    def gold_standard(run):
        campaign = judged_campaign(run)
        for item in with_states(main_items(campaign)).filter(state=State.DISPUTED):
            decide(lead, item, run.project.kind.accepting.id)
        return release(lead, campaign)

    return gold_standard


@pytest.fixture
def judged(judged_campaign, run):
    return judged_campaign(run)


@pytest.fixture
def gold(released, run):
    return released(run)
