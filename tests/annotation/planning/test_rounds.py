import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from annotation.kinds.judging import judging_of
from annotation.models import Round
from annotation.planning.campaigns import open_discussion, start_main_round
from annotation.planning.guidelines import as_html, edit_guidelines, queue_again
from annotation.planning.sampling import RandomGroups
from annotation.queue.judging import Answer, submit
from annotation.queue.turns import next_item
from annotation.visibility import sight
from lexapp.errors import InputError
from lexapp.projects.kinds import KINDS
from tests.campaigns import judge, start_campaign


def test_practice_comes_first_and_tells_the_leads_answer_afterwards(lead, frame_run, annotator, client_as):
    campaign = start_campaign(lead, frame_run, practice_items=1)
    practice = next_item(lead, campaign)
    submit(lead, practice, Answer("polysemy", comment="Another sense"))
    assert next_item(lead, campaign) is None
    client = client_as(annotator)
    assert "Another sense" not in client.get(reverse("judge", args=[campaign.id])).text
    feedback = client.post(reverse("answer", args=[campaign.id, practice.id]), {"label": "correct"}).text
    assert "The settled answer is" in feedback
    assert "Another sense" in feedback
    assert {item.round for item in judge(annotator, campaign)} == {Round.MAIN}
    assert campaign.answer_count == campaign.item_count


def test_practice_takes_settled_items_of_a_discussed_campaign(lead, frame_run, annotator):
    earlier = start_campaign(lead, frame_run, RandomGroups(8), judges=1)
    settled = {item.entry for item in judge(annotator, earlier, "alignment")}
    settings = {"practice_items": 3, "practice_from": earlier, "seed": 2}
    with pytest.raises(InputError, match="opened for discussion"):
        start_campaign(lead, frame_run, **settings)
    open_discussion(lead, earlier)
    campaign = start_campaign(lead, frame_run, **settings)
    practice = judge(annotator, campaign, limit=3)
    assert {(item.round, item.expected_label) for item in practice} == {(Round.PRACTICE, "alignment")}
    main = {item.entry for item in campaign.items.filter(round=Round.MAIN)}
    assert {item.entry for item in practice} <= settled - main


def test_discussing_the_pilot_leaves_the_main_round_blind(lead, frame_run, annotator, second_annotator):
    campaign = start_campaign(lead, frame_run, pilot_items=6)
    pilot = judge(annotator, campaign)
    assert [item.round for item in pilot] == [Round.PILOT] * 6
    judge(second_annotator, campaign, limit=2)
    open_discussion(lead, campaign)
    start_main_round(lead, campaign)
    main = judge(annotator, campaign)
    assert len(main) == campaign.item_count == campaign.answer_count
    assert not {item.entry for item in main} & {item.entry for item in pilot}
    assert {each.item for each in sight(second_annotator, campaign).judgements} == set(pilot)
    assert submit(second_annotator, next_item(second_annotator, campaign), Answer("correct")).independent
    assert campaign.seats.filter(annotator=second_annotator, round=Round.MAIN, label="correct").count() == 1


def test_a_judgement_records_the_guidelines_that_were_on_screen(frame_campaign, lead, annotator):
    item = next_item(annotator, frame_campaign)
    edit_guidelines(lead, frame_campaign, "Be strict.")
    stored = submit(annotator, item, Answer("correct", seconds=4.5, guidelines_version=1))
    assert (stored.guidelines.version, stored.seconds) == (1, 4.5)
    assert submit(annotator, item, Answer("polysemy")).guidelines.version == 1
    with pytest.raises(InputError, match="no version 3"):
        submit(annotator, item, Answer("correct", guidelines_version=3))


def test_the_lead_learns_who_has_seen_which_guidelines(frame_campaign, lead, annotator, client_as):
    url = reverse("guidelines", args=[frame_campaign.id])
    assert "Seen by" not in client_as(annotator).get(url).text
    edit_guidelines(lead, frame_campaign, "Be strict.")
    # The desk fetches a new version before it is shown.
    client_as(annotator).get(url, headers={"HX-Request": "true"})
    page = strip_tags(client_as(lead).get(url).text)
    assert "annotator: only version 1" in page
    assert "second_annotator: none yet" in page


def test_an_edit_of_an_older_version_is_refused(frame_campaign, lead):
    edit_guidelines(lead, frame_campaign, "Be strict.", replaces=1)
    with pytest.raises(InputError, match="version 2"):
        edit_guidelines(lead, frame_campaign, "Be kind.", replaces=1)


def test_the_editor_saves_over_a_colleagues_version_only_after_saying_so(frame_campaign, lead, client_as):
    edit_guidelines(lead, frame_campaign, "Be strict.")
    url = reverse("guidelines_edit", args=[frame_campaign.id])
    refused = client_as(lead).post(url, {"text": "Be kind.", "replaces": 1}).text
    assert "version 2 in the meantime" in refused
    assert "Be kind.</textarea>" in refused
    assert 'name="replaces" value="2"' in refused


def test_affected_answers_are_queued_again_and_stand_meanwhile(frame_campaign, lead, annotator):
    affected = judge(annotator, frame_campaign, "polysemy", limit=2)
    judge(annotator, frame_campaign)
    assert queue_again(lead, frame_campaign) == 0
    edit_guidelines(lead, frame_campaign, "Metaphors are correct.")
    assert queue_again(lead, frame_campaign, labels=["polysemy"]) == 2
    assert frame_campaign.seats.filter(label="polysemy").count() == 2
    assert judge(annotator, frame_campaign, "polysemy") == affected
    assert [each.guidelines.version for each in affected[0].judgements.order_by("id")] == [1, 2]
    assert frame_campaign.answer_count == frame_campaign.item_count


def test_guidelines_cannot_carry_script_or_images():
    html = as_html("**a** <script>x</script> [b](javascript:x) ![c](http://example.org/c.png)")
    assert "<strong>a</strong>" in html
    assert not any(part in html for part in ("<script", 'href="javascript', "<img"))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_default_guidelines_leave_no_markdown_showing(kind):
    assert "*" not in as_html(judging_of(kind).default_guidelines())
