"""Independence across a project's campaigns and gold standards."""

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from annotation.adjudication.consensus import Correction
from annotation.adjudication.decisions import decide
from annotation.exposure import HERE, OutOfKappa, out_of_kappa
from annotation.models import Item, Round
from annotation.planning.campaigns import open_discussion
from annotation.planning.sampling import Tabled
from annotation.queue.judging import Answer, submit
from annotation.queue.turns import next_item, set_judging
from annotation.visibility import sight
from evaluation.gold.release import release
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.members.roles import change_role
from lexapp.projects.models import Membership, Role
from tests.annotation.imports.test_import import load, table
from tests.annotation.queue.test_load import Invented, work_of_two_frames
from tests.api.scripts import bearer
from tests.campaigns import judge, start_campaign

ENTRIES = [Entry("Commitment", "versprechen", "v"), Entry("Request", "bitten", "v")]
EARLIER = "campaign “Test campaign”"


@pytest.fixture
def campaign_on(lead, frame_run):
    return lambda *entries, **settings: start_campaign(lead, frame_run, Tabled(entries), **settings)


@pytest.fixture
def earlier(campaign_on, annotator):
    """On the first entry, which one annotator has judged."""
    campaign = campaign_on(ENTRIES[0], judges=1)
    judge(annotator, campaign)
    return campaign


@pytest.fixture
def seen_in(campaign_on, lead):
    """Has someone judge these entries in a new campaign, and says for each what gave it away."""

    def places(user, entries=ENTRIES):
        campaign = campaign_on(*entries, lead_judges=True)
        if campaign.project.role_of(user) == Role.VIEWER:
            change_role(lead, user.memberships.get(), Role.ANNOTATOR)
        seats = {item.entry: item.seats.get(annotator=user) for item in judge(user, campaign)}
        assert all(bool(seat.independent_label) != bool(seat.latest.seen_in) for seat in seats.values())
        return [seats[entry].latest.seen_in for entry in entries]

    return places


@pytest.mark.parametrize("name", ["agreement", "adjudication", "agreement_download", "api_judgements"])
def test_a_look_at_another_campaign_ends_independence_on_its_entries(name, earlier, viewer, seen_in):
    client = Client(headers=bearer(viewer))
    client.force_login(viewer)
    asked = {"table": "judgements", "format": "csv"} if "download" in name else {}
    assert client.get(reverse(name, args=[earlier.id]), asked).status_code == 200
    assert seen_in(viewer) == [EARLIER, ""]


def test_without_a_look_everyone_stays_independent(earlier, lead, annotator, second_annotator, seen_in):
    assert [seen_in(user) for user in (lead, annotator, second_annotator)] == [["", ""]] * 3


def test_a_look_shows_only_the_labels_that_were_there(campaign_on, lead, annotator, seen_in):
    campaign = campaign_on(*ENTRIES, judges=1)
    [first] = judge(annotator, campaign, limit=1)
    sight(lead, campaign)
    judge(annotator, campaign)
    assert seen_in(lead) == [EARLIER * (entry == first.entry) for entry in ENTRIES]


def test_a_lead_who_judges_saw_only_what_was_revealed_at_the_look(
    campaign_on, lead, annotator, second_annotator, seen_in
):
    campaign = campaign_on(*ENTRIES, lead_judges=True)
    judge(annotator, campaign)
    [full] = judge(second_annotator, campaign, limit=1)
    sight(lead, campaign)
    judge(second_annotator, campaign)
    assert seen_in(lead) == [EARLIER * (entry == full.entry) for entry in ENTRIES]


def test_a_look_after_the_answer_changes_nothing(earlier, campaign_on, lead):
    [item] = judge(lead, campaign_on(ENTRIES[0], lead_judges=True), "polysemy")
    sight(lead, earlier)
    submit(lead, item, Answer("correct"))
    seat = item.seats.get(annotator=lead)
    assert (seat.independent_label, seat.label) == ("polysemy", "correct")


def test_a_discussion_shows_the_labels_to_members_and_to_newcomers_who_go_there(
    earlier, lead, annotator, second_annotator, outsider, seen_in
):
    open_discussion(lead, earlier)
    Membership.objects.create(project=earlier.project, user=outsider, role=Role.ANNOTATOR)
    assert seen_in(second_annotator) == [EARLIER, ""]
    assert seen_in(annotator) == ["", ""], "the only label there is their own"
    assert seen_in(outsider) == ["", ""]
    sight(outsider, earlier)
    assert seen_in(outsider) == [EARLIER, ""]


def test_an_open_pilot_and_practice_give_their_entries_away(
    campaign_on, lead, annotator, second_annotator, seen_in
):
    campaign = campaign_on(*ENTRIES, practice_items=1, pilot_items=1)
    judge(lead, campaign)
    practice, pilot = judge(annotator, campaign)
    assert (practice.round, pilot.round) == (Round.PRACTICE, Round.PILOT)
    open_discussion(lead, campaign)
    entries = [practice.entry, pilot.entry]
    assert seen_in(annotator, entries) == [EARLIER, ""]
    assert seen_in(second_annotator, entries) == ["", EARLIER]
    assert seen_in(lead, entries) == ["", EARLIER]


def test_an_entry_without_a_part_of_speech_stands_for_any(earlier, lead, seen_in):
    sight(lead, earlier)
    assert seen_in(lead, [ENTRIES[0]._replace(pos=pos) for pos in ("", "n")]) == [EARLIER, ""]


@pytest.mark.parametrize("name", ["gold", "api_gold_entries", "reports"])
def test_a_gold_standard_gives_away_its_entries_as_corrected(name, earlier, lead, viewer, seen_in):
    decide(lead, earlier.items.get(), "correct", correction=Correction("geloben"))
    gold = release(lead, earlier)
    client = Client(headers=bearer(viewer))
    client.force_login(viewer)
    url = reverse(name, args=[gold.project_id if name == "reports" else gold.id])
    assert client.get(url).status_code == 200
    entries = [ENTRIES[0]._replace(lemma="geloben"), ENTRIES[1]]
    assert seen_in(viewer, entries) == [gold.resource.name, ""]


def test_imported_judgements_follow_the_same_rule(earlier, campaign_on, lead):
    campaign = campaign_on(*ENTRIES)
    sight(lead, earlier)
    items = [campaign.items.get(lemma=entry.lemma) for entry in ENTRIES]
    load(lead, campaign, table(["lead", "Guest"], *((item, "correct", "correct") for item in items)))
    assert out_of_kappa(campaign.seats.all()) == [OutOfKappa(lead, EARLIER, 1)]


def test_the_lead_is_told_why_judgements_are_out_of_kappa(earlier, campaign_on, lead, annotator, client_as):
    campaign = campaign_on(*ENTRIES)
    sight(lead, earlier)
    [seen_here] = [item for item in campaign.items.all() if item.entry == ENTRIES[1]]
    submit(annotator, seen_here, Answer("correct"))
    sight(lead, campaign)
    set_judging(lead, campaign, True)
    judge(lead, campaign)
    reasons = {OutOfKappa(lead, HERE, 1), OutOfKappa(lead, EARLIER, 1)}
    assert set(out_of_kappa(campaign.seats.all())) == reasons
    assert "Campaign “Test campaign”" in client_as(lead).get(reverse("agreement", args=[campaign.id])).text


def test_the_work_for_an_answer_does_not_grow_with_the_campaigns_that_were_seen(
    lead, frame_run, annotator, second_annotator
):
    work = []
    for size in (100, 1500):
        seen = start_campaign(lead, frame_run, Invented(size))
        judge(second_annotator, seen, limit=1)
        open_discussion(lead, seen)
        campaign = start_campaign(lead, frame_run, Invented(size))
        next_item(annotator, campaign)
        work.append(work_of_two_frames(annotator, campaign))
        # Out of the way of the next pair, which has the same entries.
        Item.objects.update(lemma=F("id"))
    (_, few_steps), (_, many_steps) = work
    assert many_steps <= 1.5 * few_steps
