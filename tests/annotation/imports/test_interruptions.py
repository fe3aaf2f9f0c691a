"""An import is stored in many transactions, and nobody sees less than all of it."""

import pytest
from django.urls import reverse

from annotation.imports import importing, storing, withdrawal
from annotation.imports.plan import ImportOptions
from annotation.models import Judgement
from annotation.queue.judging import Answer, submit
from annotation.queue.turns import next_item
from annotation.visibility import sight
from lexapp.api import endpoint
from lexapp.projects.models import StillWriting
from tests.api.scripts import bearer


class Killed(BaseException):
    pass


@pytest.fixture
def table(lead, frame_campaign, monkeypatch):
    monkeypatch.setattr(storing, "_ANSWERS_A_TRANSACTION", 3)
    monkeypatch.setattr(withdrawal, "_ITEMS_A_TRANSACTION", 2)
    rows = "".join(f"{','.join(item.entry)},correct,correct,correct\n" for item in frame_campaign.items.all())
    content = f"frame,lemma,pos,second_annotator,guest one,guest two\n{rows}"
    return importing.upload_judgements(lead, frame_campaign, "table.csv", [content.encode()])


def after_first(monkeypatch, module, name, action):
    """Between a long write's first two transactions."""
    original, calls = getattr(module, name), []

    def counted(*arguments):
        calls.append(name)
        if len(calls) == 2:
            action()
        return original(*arguments)

    monkeypatch.setattr(module, name, counted)


def kill():
    raise Killed


def state_of(campaign):
    campaign.refresh_from_db()
    seats = campaign.seats.order_by("item", "number").values_list("item", "number", "annotator", "label")
    return list(seats), campaign.seat_count, campaign.answer_count, Judgement.objects.count()


def test_labels_wait_and_judging_goes_on(table, lead, annotator, second_annotator, client_as, monkeypatch):
    campaign, last = table.campaign, table.campaign.items.latest("id")

    def meanwhile():
        page = client_as(lead).get(reverse("agreement", args=[campaign.id]))
        assert (page.status_code, "Importing table.csv" in page.text) == (409, True)
        assert next_item(annotator, campaign)
        submit(second_annotator, last, Answer("alignment"))

    after_first(monkeypatch, storing, "_store_batch", meanwhile)
    assert importing.confirm_import(lead, table, ImportOptions()) == 3 * campaign.items.count() - 1
    assert last.seats.get(annotator=second_annotator).label == "alignment"
    campaign.refresh_from_db()
    assert campaign.answer_count == sight(lead, campaign).judgements.count() == 3 * campaign.items.count()


def test_a_killed_import_is_taken_back_and_can_be_confirmed_again(
    table, lead, annotator, client, monkeypatch
):
    campaign = table.campaign
    submit(annotator, campaign.items.earliest("id"), Answer("alignment"))
    before = state_of(campaign)
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(importing, "take_out", lambda *_: None)
        after_first(patch, storing, "_store_batch", kill)
        importing.confirm_import(lead, table, ImportOptions())
    assert state_of(campaign) != before
    with pytest.raises(StillWriting):
        sight(lead, campaign)

    campaign.project.long_writes.filter(state="running").update(state="failed")
    monkeypatch.setattr(endpoint.time, "sleep", lambda _: withdrawal.settle_interrupted_imports())
    assert (
        client.get(reverse("api_judgements", args=[campaign.id]), headers=bearer(lead)).json()["count"] == 1
    )
    assert state_of(campaign) == before
    assert Judgement.history.count() == 1
    assert importing.confirm_import(lead, table, ImportOptions()) == 3 * campaign.items.count()


def test_a_killed_withdrawal_is_finished(table, lead, monkeypatch):
    before = state_of(table.campaign)
    stored = importing.confirm_import(lead, table, ImportOptions())
    after_first(monkeypatch, withdrawal, "_take_out_of", kill)
    with pytest.raises(Killed):
        withdrawal.withdraw_import(lead, table)
    table.campaign.project.long_writes.filter(state="running").update(state="failed")
    withdrawal.settle_interrupted_imports()
    assert state_of(table.campaign) == before
    assert Judgement.history.count() == stored


def test_an_answer_outlives_the_half_import_that_it_repeated(table, lead, second_annotator, monkeypatch):
    item = table.campaign.items.earliest("id")

    def answer_and_kill():
        submit(second_annotator, item, Answer("correct"))
        kill()

    after_first(monkeypatch, storing, "_store_batch", answer_and_kill)
    with pytest.raises(Killed):
        importing.confirm_import(lead, table, ImportOptions())
    assert Judgement.history.get().source is None
    assert item.seats.get(annotator=second_annotator).label == "correct"
