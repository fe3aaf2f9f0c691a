"""An accepted item never stays out of a gold standard without a word."""

import pytest
from django.urls import reverse

from annotation.adjudication.consensus import Correction
from annotation.adjudication.decisions import decide
from annotation.planning.creation import follow_up
from annotation.planning.sampling import Cells
from annotation.queue.turns import set_judging
from evaluation.gold.release import release
from evaluation.reports.choosing import report_for
from lexapp.projects.models import Membership, Role
from tests.annotation.answers import answer, answer_all, items_of
from tests.api.scripts import Script
from tests.campaigns import start_campaign

LEFT_OUT = "is left out of the gold standard"


@pytest.fixture
def verbs(campaign):
    """Four verbs of one frame."""
    items = [item for item in items_of(campaign) if item.pos == "v"]
    frames = [item.frame for item in items]
    return [item for item in items if item.frame == max(frames, key=frames.count)][:4]


def ruling(client, item, label, **fields):
    url = reverse("case", args=[item.campaign_id, item.id])
    return client.post(url, {"label": label, "last_seen": 0, **fields}, follow=True).text


def test_release_counts_the_entries_that_the_gold_standard_gets(lead, campaign, pair, verbs, client_as):
    total, (lost, wrong, merged, right) = len(answer_all(campaign, pair, ["cc"])), verbs
    answer(wrong, pair, "pp")
    client, api = client_as(lead), Script(lead)
    explanation = f"corrected to “{wrong.lemma}”, which was judged wrong in this frame."
    assert explanation in ruling(client, lost, "correct", lemma=wrong.lemma)
    assert LEFT_OUT not in ruling(client, merged, "correct", lemma=right.lemma)

    preview = api.get(f"campaigns/{campaign.id}/release/")
    assert (preview["accepted"], preview["accepted_items"], preview["rejected"]) == (total - 3, total - 1, 1)
    assert [[each["item"] for each in preview[name]] for name in ("left_out", "corrected")] == [
        [lost.id],
        [merged.id],
    ]
    assert explanation in client.get(reverse("gold_release", args=[campaign.id])).text

    gold = release(lead, campaign)
    assert len(gold.resource.lexicon.entries) == total - 3
    assert explanation in client.get(gold.get_absolute_url()).text
    assert [each["judged"] for each in api.get(f"gold/{gold.id}/")["summary"]["left_out"]] == [
        lost.entry._asdict()
    ]


def test_rejecting_what_another_item_is_corrected_to_says_so_too(lead, campaign, pair, verbs):
    lost, wrong, *_ = verbs
    answer(lost, pair, "cc", corrected_lemma=wrong.lemma)
    api, address = Script(lead), f"campaigns/{campaign.id}/cases/"
    assert api.get(f"{address}{lost.id}/")["left_out"] == []
    [warning] = api.post(f"{address}{wrong.id}/decide/", label="alignment")["left_out"]
    assert (warning["judged"]["lemma"], api.get(f"{address}{lost.id}/")["left_out"]) == (
        lost.lemma,
        [warning],
    )
    assert api.post(f"{address}{wrong.id}/decide/", label="correct")["left_out"] == []


def test_settling_in_bulk_says_so_too(lead, campaign, pair, verbs, client_as):
    lost, wrong, *_ = verbs
    answer(lost, pair, "c", corrected_lemma=wrong.lemma)
    answer(wrong, pair, "p")
    assert len(Script(lead).post(f"campaigns/{campaign.id}/settle/", accept="unfinished")["left_out"]) == 1
    url = reverse("adjudication_act", args=[campaign.id])
    assert LEFT_OUT in client_as(lead).post(url, {"action": "unfinished"}, follow=True).text


def test_a_corrected_tag_meets_what_an_earlier_campaign_rejected(lead, campaign, pair, verbs, client_as):
    wrong = verbs[0]
    answer(wrong, pair, "pp")
    [item] = items_of(follow_up(lead, campaign, campaign.run, [wrong.entry._replace(pos="a")]))
    assert f"corrected to “{wrong.lemma} (v)”" in ruling(client_as(lead), item, "correct", pos="v")


def test_the_warning_gives_away_no_label_that_a_lead_may_still_judge(
    lead, viewer, campaign, verbs, client_as
):
    lost, wrong, *_ = verbs
    Membership.objects.filter(user=viewer).update(role=Role.LEAD)
    set_judging(viewer, campaign, True)
    answer(lost, [viewer], "c")
    decide(lead, wrong, "polysemy")
    client = client_as(viewer)
    assert LEFT_OUT not in ruling(client, lost, "correct", lemma=wrong.lemma)
    assert LEFT_OUT not in client.get(reverse("gold_release", args=[campaign.id])).text


def test_a_verb_outside_the_sample_is_said_to_stay_out_of_dv_plus(lead, valency_run, pair, client_as):
    reference = valency_run.project.resources.lexicons().first()
    campaign = start_campaign(lead, valency_run, Cells(9, reference=reference))
    item, client = answer_all(campaign, pair, ["++"])[0], client_as(lead)
    explanation = "corrected to “zézayer”, which is outside the sample"
    assert explanation in ruling(client, item, "present", lemma="zézayer")
    preview = client.get(reverse("gold_release", args=[campaign.id]))
    gold = release(lead, campaign)
    assert preview.context["preview"].accepted == len(gold.resource.lexicon.entries)
    assert explanation in preview.text
    assert explanation in client.get(gold.get_absolute_url()).text
    assert "lacks 1 accepted item" in report_for(lead, campaign.project).methods
    decide(lead, item, "present", correction=Correction(items_of(campaign)[-1].lemma))
    assert LEFT_OUT not in client.get(reverse("case", args=[campaign.id, item.id])).text
