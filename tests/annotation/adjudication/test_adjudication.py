import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from annotation.adjudication.cases import causes
from annotation.adjudication.consensus import Correction, flagged, main_items
from annotation.adjudication.decisions import (
    accept_majorities,
    accept_unfinished,
    add_remark,
    decide,
    hide_names,
)
from annotation.models import Decision
from annotation.planning.campaigns import open_discussion
from annotation.visibility import sight
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.models import Membership, Role
from tests.annotation.answers import answer, items_of, outcome_of
from tests.campaigns import start_campaign


def case_url(item):
    return reverse("case", args=[item.campaign_id, item.id])


@pytest.mark.parametrize(
    ("letters", "expected"),
    [
        ("cc", ("unanimous", "correct")),
        ("pa", ("disputed", "")),
        ("c", ("waiting", "")),
        ("", ("waiting", "")),
    ],
)
def test_only_unanimous_items_settle_by_themselves(campaign, pair, letters, expected):
    item = items_of(campaign)[0]
    answer(item, pair, letters)
    assert (outcome_of(item).state, outcome_of(item).label) == expected


def test_an_item_with_one_seat_settles_as_a_single_judgement(lead, frame_run, pair):
    item = items_of(start_campaign(lead, frame_run, judges=1))[0]
    answer(item, pair, "p")
    assert (outcome_of(item).label, outcome_of(item).origin) == ("polysemy", "single")


def test_bulk_acceptance_takes_majorities_and_leaves_ties(lead, frame_run, pair):
    people = [*pair, *(User.objects.create_user(name) for name in ("third", "fourth"))]
    for person in people[2:]:
        Membership.objects.create(project=frame_run.project, user=person, role=Role.ANNOTATOR)
    campaign = start_campaign(lead, frame_run, judges=4)
    items = items_of(campaign)[:4]
    for item, letters in zip(items, ["pppc", "ccpp", "ccpa", "ccp"], strict=True):
        answer(item, people, letters)
    assert accept_majorities(lead, campaign) == (1, 2)
    assert [(each.label, each.origin) for each in map(outcome_of, items)] == [
        ("polysemy", "majority"),
        *[("", "")] * 3,
    ]


def test_unfinished_items_can_be_settled_by_the_judgements_that_they_have(lead, campaign, pair):
    judged, untouched = items_of(campaign)[:2]
    answer(judged, pair, "a")
    assert accept_unfinished(lead, campaign) == (1, 0)
    assert (outcome_of(judged).label, outcome_of(judged).origin) == ("alignment", "single")
    assert outcome_of(untouched).state == "waiting"


def test_a_later_judgement_flags_a_decision_and_leaves_it_standing(lead, campaign, pair, client_as):
    item = items_of(campaign)[0]
    answer(item, pair, "cp")
    decide(lead, item, "polysemy", cause="slip")
    assert not flagged(main_items(campaign))
    answer(item, pair, "cc")
    assert list(flagged(main_items(campaign))) == [item]
    assert (outcome_of(item).label, outcome_of(item).cause) == ("polysemy", "slip")
    assert "since it was decided" in client_as(lead).get(case_url(item)).text
    decide(lead, item, "correct", cause="borderline")
    assert not flagged(main_items(campaign))
    assert causes(sight(lead, campaign), "main") == {"A borderline case": 1}
    assert (outcome_of(item).label, item.decisions.count()) == ("correct", 2)


def test_a_judgement_given_while_the_lead_was_reading_flags_the_decision(lead, campaign, pair, client_as):
    item, client = items_of(campaign)[0], client_as(lead)
    answer(item, pair, "cp")
    last_seen = client.get(case_url(item)).context["case"].last_judgement
    answer(item, pair, "a")
    client.post(case_url(item), {"label": "correct", "last_seen": last_seen})
    assert list(flagged(main_items(campaign))) == [item]


def test_contradicting_corrections_are_a_dispute_that_the_lead_must_spell_out(lead, campaign, pair):
    item = items_of(campaign)[0]
    answer(item, pair[:1], "c", corrected_lemma="eins")
    answer(item, pair[1:], "c", corrected_lemma="zwei")
    assert accept_majorities(lead, campaign) == (0, 1)
    with pytest.raises(InputError, match="different ways"):
        decide(lead, item, "correct")
    decide(lead, item, "correct", correction=Correction("zwei", item.pos))
    assert outcome_of(item).correction == ("zwei", "")


def test_deciding_leads_to_the_next_dispute_and_at_last_to_the_queue(lead, campaign, pair, client_as):
    first, agreed, last = items_of(campaign)[:3]
    for item, letters in [(first, "cp"), (agreed, "cc"), (last, "pa")]:
        answer(item, pair, letters)
    client, ruling = client_as(lead), {"label": "polysemy", "last_seen": 0}
    assert client.post(case_url(last), ruling).url.startswith(case_url(first))
    assert "No dispute is open" in client.post(case_url(first), ruling, follow=True).text


@pytest.mark.parametrize(
    "ruling", [{"label": "present"}, {"label": "correct", "cause": "x"}, {"label": "correct", "pos": "?"}]
)
def test_a_bad_ruling_is_explained_and_not_stored(lead, campaign, pair, client_as, ruling):
    item = items_of(campaign)[0]
    answer(item, pair, "cp")
    assert 'role="alert">' in client_as(lead).post(case_url(item), {**ruling, "last_seen": 0}).text
    assert not Decision.objects.exists()


def test_annotators_see_and_join_the_thread_only_once_discussion_is_open(lead, campaign, pair, client_as):
    item, client = items_of(campaign)[0], client_as(pair[0])
    answer(item, pair[:1], "c")
    answer(item, pair[1:], "p", comment="another <sense>")
    remarks = reverse("remark", args=[campaign.id, item.id])
    assert client.get(case_url(item)).status_code == client.post(remarks, {"text": "Why?"}).status_code == 404
    assert "label-polysemy" not in client.get(reverse("adjudication", args=[campaign.id])).text
    with pytest.raises(InputError, match="still hidden"):
        add_remark(pair[0], item, "Why?")
    open_discussion(lead, campaign)
    page = client.post(remarks, {"text": "Why?"}, follow=True).text
    assert "another &lt;sense&gt;" in page
    assert "Why?" in page
    assert client.post(case_url(item), {"label": "correct", "last_seen": 0}).status_code == 403


def test_a_lead_who_judges_stays_blind_until_they_have_answered(lead, frame_run, pair, client_as):
    campaign = start_campaign(lead, frame_run, lead_judges=True)
    item, client = items_of(campaign)[0], client_as(lead)
    answer(item, pair, "p")
    assert client.get(case_url(item)).status_code == 404
    assert accept_unfinished(lead, campaign) == (0, 0)
    with pytest.raises(InputError, match="still hidden"):
        decide(lead, item, "correct")
    answer(item, [lead], "c")
    assert "label-polysemy" in client.get(case_url(item)).text


def test_hidden_names_appear_on_no_page_of_the_discussion(lead, campaign, pair, client_as):
    item = items_of(campaign)[0]
    answer(item, pair, "cp")
    open_discussion(lead, campaign)
    add_remark(pair[1], item, "I stand by it.")
    pages = [case_url(item), reverse("adjudication", args=[campaign.id])]
    client = client_as(pair[0])
    assert all("second_annotator" in client.get(page).text for page in pages)
    hide_names(lead, campaign, True)
    assert not any("second_annotator" in client.get(page).text for page in pages)
    assert client.get(pages[0]).text.count("Person 1") == 2


def test_only_leads_decide(campaign, pair, viewer, outsider, client_as):
    item = items_of(campaign)[0]
    answer(item, pair, "cp")
    for person in (pair[0], viewer):
        with pytest.raises(PermissionDenied):
            decide(person, item, "correct")
        with pytest.raises(PermissionDenied):
            accept_majorities(person, campaign)
    assert client_as(outsider).get(case_url(item)).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_disputes_are_decided_by_keyboard(lead, campaign, pair, page_as):
    first, second = items_of(campaign)[:2]
    for item in (first, second):
        answer(item, pair, "cp")
    page = page_as(lead)
    page.goto(reverse("adjudication", args=[campaign.id]))
    page.get_by_text("Decide one by one").click()
    page.wait_for_url(f"**{case_url(first)}*")
    page.keyboard.type("rsense 2")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    with page.expect_navigation():
        page.locator("[data-pin]").first.click()
    page.locator("[data-pin][aria-pressed=true]").first.wait_for()
    page.keyboard.type("rnot yet sent")
    page.keyboard.press("Escape")
    page.keyboard.type("c2")
    page.wait_for_url(f"**{case_url(second)}*")
    page.keyboard.type("ebesser\n1")
    page.get_by_text("No dispute is open").wait_for()
    assert [remark.text for remark in first.remarks.all()] == ["sense 2", "not yet sent"]
    assert first.pins.get().annotator == lead
    assert (outcome_of(first).label, outcome_of(first).cause) == ("polysemy", "slip")
    assert (outcome_of(second).label, outcome_of(second).correction.lemma) == ("correct", "besser")
