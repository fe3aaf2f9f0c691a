import gzip
import re

import pytest
from django.urls import reverse

from annotation.models import Campaign, Judgement
from annotation.planning.sampling import Cells, Chosen, Harvest
from annotation.queue.turns import next_item
from tests.campaigns import judge, start_campaign

SCRIPT = {"HX-Request": "true"}
PLAN = {"name": "First", "judges": 2, "shared_percent": 100, "seed": 1}
OPEN_TO = {
    "campaign": "lead annotator viewer",
    "guidelines": "lead annotator viewer",
    "judge": "lead annotator",
    "judge_list": "lead annotator",
    "history": "lead annotator",
    "guidelines_edit": "lead",
    "judge_again": "lead",
}


@pytest.mark.parametrize("fixture", ["frame_run", "valency_run"])
def test_pages_open_by_role(fixture, request, client_as, lead, annotator, viewer, outsider):
    campaign = start_campaign(lead, request.getfixturevalue(fixture), lead_judges=True)
    judge(annotator, campaign, limit=2)
    for user in (lead, annotator, viewer, outsider):
        client = client_as(user)
        for page, names in OPEN_TO.items():
            expected = 404 if user == outsider else 200 if user.username in names else 403
            assert client.get(reverse(page, args=[campaign.id])).status_code == expected, (user, page)
        step = client.post(reverse("campaign_step", args=[campaign.id]), {"step": "reopen"})
        assert step.status_code == {lead: 302, outsider: 404}.get(user, 403)


@pytest.mark.parametrize(
    "design",
    [
        {"design": "bands", "per_band": 2},
        {"design": "chosen", "names": "Commitment,\n"},
        {"design": "random", "random_size": 3, "kept_only": "on"},
        {"design": "random_items", "random_items_size": 12},
        {"design": "harvest", "harvest_size": 12},
    ],
)
def test_the_lead_sees_the_size_and_hours_of_what_then_starts(lead, frame_run, client_as, design):
    client, url = client_as(lead), reverse("campaign_new", args=[frame_run.project_id])
    preview = client.post(url, PLAN | design, headers=SCRIPT).text
    assert not Campaign.objects.exists()
    client.post(url, PLAN | design)
    campaign = Campaign.objects.get()
    assert f"<dd>{campaign.items.count()}</dd>" in preview
    assert f"to {campaign.seats.count() / 100:.1f} hours" in preview


def test_a_mistake_in_the_plan_keeps_what_was_typed(lead, frame_run, client_as):
    url = reverse("campaign_new", args=[frame_run.project_id])
    page = client_as(lead).post(url, PLAN | {"design": "chosen", "names": "Commitment, Nonsense"}).text
    assert "no candidates for Nonsense" in page
    assert "Commitment, Nonsense</textarea>" in page


def test_an_evaluation_opens_on_random_lines_and_a_harvest_on_clear_ones(
    lead, frame_campaign, annotator, client_as
):
    harvest = start_campaign(lead, frame_campaign.run, Harvest(5))
    for campaign, order in [(frame_campaign, "random"), (harvest, "clear")]:
        assert (
            f'value="{order}" selected' in client_as(annotator).get(reverse("judge", args=[campaign.id])).text
        )


def test_a_frame_without_an_example_shows_the_verbs_other_sentences(lead, valency_run, annotator, client_as):
    reference = valency_run.project.resources.lexicons().first()
    campaign = start_campaign(lead, valency_run, Cells(9, reference=reference))
    item = next(item for item in judge(annotator, campaign) if item.candidate_row is None)
    card = (
        client_as(annotator).get(reverse("judge", args=[campaign.id]), {"item": item.id}, headers=SCRIPT).text
    )
    assert 'class="keyword"' in card
    assert "reference" not in card.lower()


@pytest.mark.parametrize("sent", [{"label": "x"}, {"key": "x"}, {"seconds": "x"}, {"replaces": "1.5"}])
def test_a_garbled_answer_gets_a_message(frame_campaign, annotator, client_as, sent):
    url = reverse("answer", args=[frame_campaign.id, next_item(annotator, frame_campaign).id])
    assert client_as(annotator).post(url, {"label": "correct"} | sent, headers=SCRIPT).status_code == 400
    assert not Judgement.objects.exists()


def test_an_answer_is_not_stored_under_someone_elses_sign_in(
    frame_campaign, annotator, second_annotator, client_as
):
    url = reverse("answer", args=[frame_campaign.id, next_item(annotator, frame_campaign).id])
    assert (
        client_as(second_annotator).post(url, {"label": "correct", "user": annotator.id}).status_code == 401
    )
    assert not Judgement.objects.exists()


def test_the_judging_page_loads_under_100_kb_of_script_and_style(frame_campaign, annotator, client_as):
    client = client_as(annotator)
    page = client.get(reverse("judge", args=[frame_campaign.id])).text
    names, sizes = re.findall(r'"/static/([^"]+\.(?:js|css))"', page), {}
    for name in names:
        reply = client.get(f"/static/{name}", headers={"Accept-Encoding": "gzip"})
        sent = b"".join(reply.streaming_content)
        sizes[name] = len(sent)
        names += set(re.findall(r'(?:from|import) "\./(.+)"', gzip.decompress(sent).decode())) - set(names)
        assert client.get(f"/static/{name}", headers={"If-None-Match": reply["ETag"]}).status_code == 304
    assert {"desk.js", "desk.outbox.js", "drafts.field.js", "lexapp.css"} <= set(sizes)
    assert sum(sizes.values()) < 100_000


def test_a_campaign_on_chosen_frames_says_that_it_is_no_estimate(lead, frame_run, client_as):
    campaign = start_campaign(lead, frame_run, Chosen([frame_run.induction.entries()[0].frame]))
    page = client_as(lead).get(campaign.get_absolute_url()).text
    assert "Chosen by the lead, seed 1. It is not a random sample" in page
