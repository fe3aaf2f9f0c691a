from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from annotation.adjudication.consensus import flagged, main_items
from annotation.adjudication.decisions import accept_majorities
from annotation.imports.importing import confirm_import, upload_again
from annotation.imports.plan import ImportOptions
from annotation.imports.withdrawal import obstacle, withdraw_import
from annotation.models import Judgement, JudgementImport
from annotation.planning.sampling import RandomGroups
from annotation.queue.turns import next_item
from evaluation.agreement.figures import agreement_report, last_judgement
from evaluation.agreement.ratings import ratings
from evaluation.gold.release import release
from evaluation.reports.reliability import agreement_at_release
from lexapp.errors import InputError
from tests.annotation.answers import answer, answer_all, items_of, outcome_of, records
from tests.annotation.imports.tables import load, table, upload
from tests.campaigns import start_campaign


def imported(lead, campaign, names, *labels, **options):
    load(lead, campaign, table(names, *((item, *labels) for item in items_of(campaign))), **options)
    return campaign.imports.first()


def standing(lead, campaign):
    campaign.refresh_from_db()
    seats = campaign.seats.order_by("item", "number")
    return (
        list(seats.values_list("item", "number", "annotator", "latest", "label", "last_independent")),
        (campaign.seat_count, campaign.answer_count),
        agreement_report(ratings(lead, campaign)),
    )


@pytest.mark.parametrize(("judges", "shared"), [(1, 100), (2, 100), (3, 40)])
def test_a_withdrawn_import_leaves_the_campaign_as_it_was(lead, frame_run, pair, judges, shared):
    campaign = start_campaign(lead, frame_run, RandomGroups(3), judges=judges, shared_percent=shared)
    answer(items_of(campaign)[0], pair, "p")
    before = standing(lead, campaign)
    stored = imported(lead, campaign, ["ann", "bo", "cy", "second_annotator"], *["correct"] * 4)
    withdraw_import(lead, stored)
    assert standing(lead, campaign) == before
    assert Judgement.history.count() == 1 + stored.stored
    assert next_item(pair[1], campaign)
    with pytest.raises(InputError, match="already been withdrawn"):
        withdraw_import(lead, stored)


def test_replaced_labels_count_again_and_the_table_under_them_waits(lead, campaign):
    first = imported(lead, campaign, "AB", "correct", "correct")
    before, item = standing(lead, campaign), items_of(campaign)[0]
    second = imported(lead, campaign, "AB", "correct", "polysemy")
    assert outcome_of(item).state == "disputed"
    with pytest.raises(InputError, match="Withdraw the later import"):
        withdraw_import(lead, first)
    withdraw_import(lead, second)
    assert standing(lead, campaign) == before
    withdraw_import(lead, first)
    confirm_import(lead, upload_again(lead, second), ImportOptions())
    assert agreement_report(ratings(lead, campaign)).overall.summary.observed.value == 0


def test_other_tables_stay_and_move_into_the_seats(lead, campaign):
    first = imported(lead, campaign, ["Ann"], "polysemy")
    imported(lead, campaign, ["Bo", "Cy"], "correct", "correct")
    stamp = last_judgement(campaign)
    withdraw_import(lead, first)
    assert {outcome_of(item).state for item in items_of(campaign)} == {"unanimous"}
    assert last_judgement(campaign) != stamp


def test_an_answer_given_in_lexapp_since_then_stays(lead, campaign, annotator):
    stored, item = imported(lead, campaign, ["annotator"], "correct"), items_of(campaign)[0]
    answer(item, [annotator], "p")
    with pytest.raises(PermissionDenied):
        withdraw_import(annotator, stored)
    withdraw_import(lead, stored)
    assert list(campaign.seats.exclude(label="").values_list("item", "label")) == [(item.id, "polysemy")]


def test_a_leads_own_labels_are_independent_again_after_a_withdrawal(lead, campaign):
    stored = imported(lead, campaign, ["lead", "guest"], "correct", "polysemy")
    before = agreement_report(ratings(lead, campaign)).overall
    withdraw_import(lead, stored)
    confirm_import(lead, upload_again(lead, stored), ImportOptions())
    assert agreement_report(ratings(lead, campaign)).overall == before


def test_decisions_come_up_again_and_a_release_does_not_change(lead, campaign, pair, client_as):
    items = answer_all(campaign, pair, ["cp", "cc"])
    stored = imported(lead, campaign, ["Guest"], "correct")
    accept_majorities(lead, campaign)
    gold = release(lead, campaign)
    released = agreement_at_release(gold, campaign).overall()
    withdraw_import(lead, stored)
    assert set(flagged(main_items(campaign))) == set(items[::2])
    assert agreement_at_release(gold, campaign).overall() == released
    rows = records(client_as(lead).get(reverse("agreement_download", args=[campaign.id])))
    assert {
        (row["withdrawn"], row["counted"], row["current"]) for row in rows if row["annotator"] == "Guest"
    } == {("yes", "no", "no")}


def as_version_0_1_stored_them():
    Judgement.history.update(source=None)
    JudgementImport.builds_on.through.objects.all().delete()
    import_module("annotation.migrations.0006_sources_of_earlier_imports").tie(apps, None)


def test_imports_of_the_first_version_can_be_withdrawn(lead, campaign, annotator):
    answer(items_of(campaign)[0], [annotator], "c")
    first = imported(lead, campaign, ["A"], "correct")
    before = standing(lead, campaign)
    second = imported(lead, campaign, ["A"], "polysemy", people={"A": 0})
    sources = dict(Judgement.history.values_list("id", "source"))
    as_version_0_1_stored_them()
    assert dict(Judgement.history.values_list("id", "source")) == sources
    assert "later import" in obstacle(first)
    withdraw_import(lead, second)
    assert standing(lead, campaign) == before


def test_earlier_imports_that_cannot_be_told_apart_are_not_guessed(lead, campaign):
    item = items_of(campaign)[0]
    twins = [upload(lead, campaign, table([name], (item, "correct"))) for name in "AB"]
    for each in reversed(twins):
        confirm_import(lead, each, ImportOptions())
    load(lead, campaign, table("C", (item, "correct")))
    as_version_0_1_stored_them()
    assert ["did not record" in obstacle(each) for each in campaign.imports.all()] == [False, True, True]
