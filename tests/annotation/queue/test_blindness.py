import re

import pytest
from django.urls import reverse

from annotation.planning.campaigns import close, open_discussion
from annotation.queue.judging import Answer, set_pin, submit
from annotation.queue.turns import next_item, set_judging
from annotation.visibility import sight
from lexapp.projects.models import Role
from tests.campaigns import judge, start_campaign
from tests.conftest import ROOT


def labels_seen(user, campaign):
    return set(sight(user, campaign).seats.exclude(label="").values_list("annotator", "item"))


def test_annotators_see_only_their_own_until_discussion_opens(
    frame_campaign, lead, annotator, second_annotator
):
    [item] = judge(annotator, frame_campaign, limit=1)
    set_pin(annotator, item, 3, True)
    judge(second_annotator, frame_campaign, limit=1)
    close(lead, frame_campaign)
    seen = sight(second_annotator, frame_campaign)
    assert {each.annotator for each in [*seen.seats, *seen.judgements]} == {second_annotator}
    assert not seen.pins
    assert not seen.items
    open_discussion(lead, frame_campaign)
    assert (annotator.id, item.id) in labels_seen(second_annotator, frame_campaign)


def test_a_lead_who_judges_sees_a_label_only_after_giving_their_own(lead, frame_run, annotator):
    campaign = start_campaign(lead, frame_run, lead_judges=True)
    first, _ = judge(annotator, campaign, limit=2)
    assert labels_seen(lead, campaign) == set()
    assert submit(lead, first, Answer("polysemy")).independent
    assert labels_seen(lead, campaign) == {(annotator.id, first.id), (lead.id, first.id)}


def test_a_leads_change_of_mind_counts_only_before_they_look(lead, frame_run, annotator):
    campaign = start_campaign(lead, frame_run, lead_judges=True)
    [item] = judge(annotator, campaign, limit=1)
    submit(lead, item, Answer("polysemy"))
    submit(lead, item, Answer("alignment"))
    sight(lead, campaign)
    submit(lead, item, Answer("correct"))
    seat = item.seats.get(annotator=lead)
    assert (seat.independent_label, seat.label) == ("alignment", "correct")


def test_whoever_has_seen_labels_is_not_independent_on_those_items(frame_campaign, lead, annotator):
    [seen] = judge(annotator, frame_campaign, limit=1)
    sight(lead, frame_campaign)
    [unseen] = judge(annotator, frame_campaign, limit=1)
    set_judging(lead, frame_campaign, True)
    assert not submit(lead, seen, Answer("correct")).independent
    assert submit(lead, unseen, Answer("correct")).independent


def test_an_annotator_who_is_promoted_stays_blind(frame_campaign, annotator, second_annotator):
    [item] = judge(annotator, frame_campaign, limit=1)
    judge(second_annotator, frame_campaign, limit=3)
    membership = annotator.memberships.get()
    membership.role = Role.LEAD
    membership.save()
    assert {item_id for _, item_id in labels_seen(annotator, frame_campaign)} == {item.id}


def test_answers_after_discussion_opens_leave_the_independent_label(frame_campaign, lead, annotator):
    [item] = judge(annotator, frame_campaign, "polysemy", limit=1)
    open_discussion(lead, type(frame_campaign).objects.get())
    submit(annotator, item, Answer("correct"))
    seat = item.seats.get(annotator=annotator)
    assert (seat.independent_label, seat.label) == ("polysemy", "correct")


@pytest.mark.parametrize("page", ["campaign", "judge", "judge_list", "history", "guidelines"])
def test_an_annotators_pages_do_not_depend_on_what_others_answered(
    page, frame_campaign, annotator, second_annotator, client_as
):
    items = judge(second_annotator, frame_campaign)
    judge(annotator, frame_campaign, limit=1)
    client = client_as(annotator)

    def shown():
        lines = client.get(reverse(page, args=[frame_campaign.id])).text.splitlines()
        return [line for line in lines if "csrf" not in line]

    before = shown()
    for item in items:
        submit(second_annotator, item, Answer("alignment", unsure=True, comment="Mine", corrected_lemma="x"))
        set_pin(second_annotator, item, 3, True)
    assert shown() == before


def test_an_item_outside_ones_queue_cannot_be_opened(frame_campaign, annotator, client_as):
    next_item(annotator, frame_campaign)
    elsewhere = frame_campaign.items.latest("position")
    url = reverse("judge", args=[frame_campaign.id])
    assert client_as(annotator).get(url, {"item": elsewhere.id}).status_code == 404


def test_evaluation_reads_no_label_past_a_sight():
    direct = re.compile(r"\b(Judgement|Seat|Pin|Decision|Remark)\.(objects|history)\b")
    sources = list((ROOT / "evaluation").rglob("*.py"))
    assert sources
    assert [path.name for path in sources if direct.search(path.read_text(encoding="utf-8"))] == []
