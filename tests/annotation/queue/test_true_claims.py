"""What the desk says is what is stored and counted."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from annotation.models import Judgement, ReturnedClaim
from annotation.planning.campaigns import start_main_round
from annotation.planning.guidelines import edit_guidelines, queue_again
from annotation.planning.sampling import Chosen
from tests.annotation.queue.driving import at_desk, labels, press, seated, settle, shown
from tests.campaigns import judge, start_campaign


def test_guidelines_come_before_the_first_item_and_after_each_edit(campaign, lead, annotator, page_as):
    page = at_desk(page_as(annotator), campaign)
    expect(page.locator("#why-read")).to_have_text("Read the guidelines first")
    press(page, "1", "s")
    assert (labels(), ReturnedClaim.objects.count()) == ([], 0)
    press(page, "Enter", "1")
    page.goto("/")
    edit_guidelines(lead, campaign, "Be strict.")
    at_desk(page, campaign, "judge_list")
    expect(page.locator("#guidelines")).to_contain_text("Be strict.")
    expect(page.locator("#why-read")).to_have_text("The guidelines have changed")
    edit_guidelines(lead, campaign, "Be stricter.")
    press(page, "Enter", "1", "2")
    expect(page.locator("#guidelines")).to_contain_text("Be stricter.")
    with page.expect_response("**/reading/"):
        page.get_by_role("button", name="Go on to the item").click()
    page.reload()
    expect(page.locator("#guidelines")).to_be_hidden()
    press(page, "3")
    assert list(Judgement.objects.order_by("id").values_list("guidelines__version", flat=True)) == [1, 2, 3]


def test_a_skip_or_an_addition_says_what_became_of_the_answer(page, campaign):
    item = shown(page)
    press(page, "1", "ArrowLeft", "s")
    expect(page.locator("#trouble")).to_contain_text("Not skipped: your answer “Correct” stands")
    expect(page.locator("#status")).to_be_empty()

    press(page, "a")
    page.keyboard.type(item.lemma)
    page.fill("#proposed_comment", "An example")
    press(page, "Enter")
    expect(page.locator("#proposal .notice")).to_contain_text("Choose the part of speech")
    page.reload()
    press(page, "a")
    page.select_option("#proposed_pos", item.pos)
    press(page, "Enter")
    expect(page.locator("#status")).to_contain_text("You had already accepted it")
    expect(page.locator("#comment")).to_have_value("An example")

    press(page, "a")
    page.keyboard.type("gelobben.v")
    press(page, "Enter")
    expect(page.locator("#status")).to_contain_text("Added")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Withdraw your addition").click()
    expect(page.locator("#status")).to_have_text("Withdrawn: gelobben")
    assert not campaign.seats.filter(item__lemma="gelobben").exists()


@pytest.mark.concurrent
def test_two_annotators_go_from_the_pilot_into_the_main_round(
    lead, frame_run, annotator, second_annotator, page_as
):
    campaign = start_campaign(lead, frame_run, Chosen(["Commitment"]), pilot_items=2)
    quick, slow = (seated(page_as, user, campaign) for user in (annotator, second_annotator))
    press(quick, "1", "2")
    expect(quick.locator(".queue-end")).to_contain_text("The main round appears here")
    start_main_round(lead, campaign)
    press(slow, "1")
    expect(slow.locator("#trouble")).to_contain_text("Kept, but not counted")
    expect(slow.locator("#trouble")).to_contain_text("The pilot has ended")
    expect(slow.locator("#status")).to_be_empty()
    expect(quick.locator(".standing")).to_contain_text(f"at most {campaign.item_count} to go", timeout=20_000)

    for _ in range(campaign.item_count):
        quick.keyboard.press("1")
        slow.keyboard.press("3")
        settle(quick)
        settle(slow)
    for page in (quick, slow):
        expect(page.locator(".queue-end")).to_contain_text(f"{campaign.item_count} answers are saved")
    given = campaign.seats.filter(round="main").values_list("annotator", "independent_label")
    pair = [(annotator.id, "correct"), (second_annotator.id, "alignment")]
    assert sorted(given) == sorted(pair * campaign.item_count)


def test_an_answer_after_half_an_hour_away_is_not_called_saved(
    lead, frame_run, annotator, second_annotator, page_as
):
    campaign = start_campaign(lead, frame_run, Chosen(["Commitment"]), judges=1)
    page = seated(page_as, annotator, campaign)
    campaign.involvements.update(active=timezone.now() - timedelta(minutes=31))
    judge(second_annotator, campaign)
    press(page, "1")
    expect(page.locator("#trouble")).to_contain_text("Kept, but not counted")
    expect(page.locator("#status")).to_be_empty()
    page.goto(reverse("history", args=[campaign.id]))
    expect(page.locator("tbody")).to_contain_text("Others had filled this item")


def test_practice_and_items_queued_again_are_counted_down(lead, frame_run, annotator, page_as):
    campaign = start_campaign(lead, frame_run, practice_items=8)
    assert len({item.group for item in judge(lead, campaign)}) > 1
    page = seated(page_as, annotator, campaign)
    for left in range(8, 0, -1):
        expect(page.locator(".standing")).to_contain_text(f"{left} left")
        press(page, "1")
        expect(page.locator(".standing")).to_contain_text(f"{left - 1} left" if left > 1 else "Done")
        press(page, "ArrowRight")
    count = len(judge(annotator, campaign))
    edit_guidelines(lead, campaign, "Be strict.")
    queue_again(lead, campaign)
    press(at_desk(page, campaign), "Enter")
    expect(page.locator(".standing")).to_contain_text(f"at most {count} to go")
    press(page, "Enter")
    expect(page.locator(".standing")).to_contain_text(f"at most {count - 1} to go")
