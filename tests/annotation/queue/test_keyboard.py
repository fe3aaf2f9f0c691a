"""The judging pages in Chromium, by keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from annotation.models import Judgement
from annotation.planning.guidelines import edit_guidelines
from tests.annotation.queue.driving import (
    ANSWERS,
    at_desk,
    comment,
    hold_back,
    labels,
    press,
    seated,
    settle,
    shown,
)
from tests.browser import sign_in
from tests.campaigns import start_campaign


def test_a_frame_is_judged_to_the_end(page, campaign, lead):
    first, place = shown(page), page.locator(".verdict").first.bounding_box()
    comment(page, "1 or 2, s")
    press(page, "u", "e")
    page.keyboard.type("zusagen 3")
    press(page, "Enter", "j", "p")
    expect(page.locator("[data-pin][aria-pressed=true]")).to_have_count(1)
    assert labels() == []
    press(page, "2")
    stored = Judgement.objects.get()
    assert (stored.item, stored.label, stored.unsure) == (first, "polysemy", True)
    assert (stored.comment, stored.corrected_lemma, first.pins.count()) == ("1 or 2, s", "zusagen 3", 1)
    assert stored.seconds > 0
    expect(page.locator("#comment")).to_have_value("")

    second = shown(page)
    press(page, "ArrowLeft")
    expect(page.locator("#comment")).to_have_value("1 or 2, s")
    assert page.locator(".verdict").first.bounding_box() == place
    press(page, "1")
    assert (labels(), shown(page)) == (["polysemy", "correct"], second)

    edit_guidelines(lead, campaign, "Be strict.")
    press(page, "s")
    expect(page.locator("#guidelines")).to_contain_text("Be strict.")
    press(page, "Enter", "?", "3", "Escape")
    assert len(labels()) == 2
    press(page, *["3"] * (campaign.item_count - 2))
    expect(page.locator(".queue-end")).to_contain_text("the 1 that you skipped")
    assert Judgement.objects.latest("id").guidelines.version == 2


def test_a_held_key_a_key_during_a_request_and_a_double_click_label_one_item(page):
    for _ in range(3):
        page.keyboard.down("1")
        settle(page)
    page.keyboard.up("1")
    assert labels() == ["correct"]

    page.locator(".verdict").nth(1).click()
    settle(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    let_through = hold_back(page)
    page.keyboard.type("31s2")
    assert let_through() == 1
    assert labels() == ["correct", "polysemy", "alignment"]


def test_digits_work_without_shift_on_a_french_keyboard(page):
    page.dispatch_event("body", "keydown", {"key": "é", "code": "Digit2"})
    expect(page.locator("#status")).to_contain_text("Saved")
    assert labels() == ["polysemy"]


def lose_the_reply(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize(
    "fault",
    [lambda route: route.abort(), lambda route: route.fulfill(status=500), lose_the_reply],
    ids=["dropped connection", "server error", "lost reply"],
)
def test_an_answer_is_kept_and_saved_once_it_can_be(page, fault):
    item = shown(page)
    page.route(ANSWERS, fault)
    comment(page, "Keep me")
    page.keyboard.press("2")
    expect(page.locator("#trouble")).to_contain_text("Not saved")
    page.keyboard.press("1")
    expect(page.locator("#comment")).to_have_value("Keep me")
    expect(page.locator(".verdict[aria-pressed=true]")).to_contain_text("Polysemy")
    assert shown(page) == item
    page.unroute_all(behavior="wait")
    expect(page.locator("#status")).to_contain_text("Saved", timeout=20_000)
    assert list(Judgement.objects.values_list("item", "label", "comment")) == [
        (item.id, "polysemy", "Keep me")
    ]
    assert shown(page) != item


def test_an_answer_outlives_an_expired_sign_in_and_the_page(page, campaign, annotator):
    Session.objects.all().delete()
    comment(page, "Keep me")
    page.keyboard.press("3")
    expect(page.locator("#trouble")).to_contain_text("Not saved")
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    page.reload()
    sign_in(page, annotator)
    expect(page.locator(".standing")).to_contain_text("1 judged", timeout=20_000)
    assert list(Judgement.objects.values_list("label", "comment")) == [("alignment", "Keep me")]


def test_two_tabs_store_one_judgement(page, campaign):
    other = at_desk(page.context.new_page(), campaign)
    press(page, "1")
    press(other, "3")
    expect(other.locator("#trouble")).to_contain_text("already answered “Correct”")
    assert labels() == ["correct"]
    press(other, "3")
    assert labels() == ["correct", "alignment"]


def test_the_list_judges_a_whole_frame(page, campaign):
    with page.expect_navigation():
        page.keyboard.press("l")
    expect(page.locator(".item.row")).to_have_count(campaign.item_count)
    press(page, "1", "2", "ArrowUp", "1", "m")
    expect(page.locator(".item.current form.concordance")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Label the rest").press("Enter")
    expect(page.locator("#tally")).to_have_text(f"0 of {campaign.item_count} left", timeout=20_000)
    final = campaign.seats.exclude(label="").order_by("position").values_list("label", flat=True)
    assert list(final) == ["correct", "correct", *["alignment"] * (campaign.item_count - 2)]


def test_a_verb_gets_a_frame_built_from_slots(valency_campaign, annotator, page_as):
    page = seated(page_as, annotator, valency_campaign)
    verb = shown(page).lemma
    press(page, "/")
    page.keyboard.type("1")
    press(page, "Enter")
    expect(page.locator(".results")).to_contain_text("No line fits")
    press(page, "a")
    page.locator("#proposed_POBJ").press("p")
    page.keyboard.press("Tab")
    page.keyboard.type("contre")
    expect(page.locator("#proposal output")).to_contain_text("contre quelque chose")
    press(page, "Enter")
    assert shown(page).entry[:2] == ("SUJ:NP,POBJ:PP[contre]", verb)
    assert labels() == ["present"]


def test_the_pages_are_accessible_and_fit_a_tablet(lead, campaign, valency_run, page_as):
    page = page_as(lead)
    frames = start_campaign(lead, campaign.run, lead_judges=True)
    verbs = start_campaign(lead, valency_run, lead_judges=True)

    def serious_violations():
        found = Axe().run(page).response["violations"]
        return [
            (each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]

    for each, scheme, size in [(frames, "light", (1366, 768)), (verbs, "dark", (768, 1024))]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        assert at_desk(page, each).locator("#why-read").is_visible()
        assert serious_violations() == []
        press(page, "Enter", "1", "ArrowLeft", "g", "PageDown")
        assert page.locator("#guidelines").evaluate("pane => pane.scrollTop") > 0
        assert serious_violations() == []
        assert page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        ) == [*size]
        at_desk(page, each, "judge_list")
        assert serious_violations() == []
    for url in (campaign.get_absolute_url(), reverse("campaign_new", args=[campaign.project_id])):
        page.goto(url)
        assert serious_violations() == []
