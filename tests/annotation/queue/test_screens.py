"""The desk on a phone, by touch, and on a small laptop."""

import pytest
from playwright.sync_api import expect

from annotation.models import Judgement, Pin
from annotation.planning.campaigns import open_discussion
from tests.annotation.queue.driving import press, seated, settle
from tests.campaigns import start_campaign

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def overflowing(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight)"
        ".map((each) => each.textContent)"
    )


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()
    settle(page)


@pytest.mark.parametrize("fixture", ["frame_campaign", "valency_campaign"])
def test_a_phone_shows_question_evidence_and_labels(fixture, request, annotator, page_as):
    campaign = request.getfixturevalue(fixture)
    page, verdict = seated(page_as, annotator, campaign, **PHONE), campaign.project.kind.accepting.name
    lines, place = page.locator(".lines > li"), page.locator(".verdict").first.bounding_box()
    while lines.count() == 1:
        tap(page, verdict)
    for part in [page.locator("#question"), lines.nth(0), lines.nth(1), *page.locator(".verdict").all()]:
        expect(part).to_be_in_viewport(ratio=1)
    assert overflowing(page, "html, #bar button:visible") == []
    assert min(each.bounding_box()["height"] for each in page.locator("#bar button:visible").all()) >= 44

    expect(page.locator(".evidence-side")).to_be_hidden()
    tap(page, "Definition")
    expect(page.locator(".evidence-side h3")).to_be_in_viewport()
    tap(page, "Definition")
    lines.first.locator("[data-pin]").tap()
    lines.first.locator(".keyword").tap()
    expect(lines.first.get_by_role("button", name="Context")).to_be_visible()
    tap(page, "Comment")
    page.keyboard.type("By thumb")
    tap(page, "More")
    assert page.locator(".verdict").first.bounding_box() == place
    tap(page, "Correct lemma")
    page.keyboard.type("anders")
    tap(page, verdict)
    stored = Judgement.objects.latest("id")
    assert (stored.comment, stored.corrected_lemma, stored.item) == (
        "By thumb",
        "anders",
        Pin.objects.get().item,
    )

    tap(page, "More")
    page.locator("[data-command=propose]").tap()
    assert page.locator("#proposal").evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    expect(page.get_by_role("button", name="Add", exact=True)).to_be_in_viewport(ratio=1)
    tap(page, "Cancel")
    tap(page, "More")
    page.get_by_role("button", name="List").tap()
    expect(page.locator(".item.row.current")).to_be_in_viewport(ratio=1)
    assert overflowing(page, "html") == []


def test_a_long_status_is_whole_and_frames_wrap_between_slots(lead, valency_run, annotator, page_as):
    campaign = start_campaign(lead, valency_run)
    open_discussion(lead, campaign)
    page = seated(page_as, annotator, campaign, viewport={"width": 1280, "height": 720})
    press(page, "2")
    expect(page.locator("#status")).to_contain_text("missing. Agreement leaves this answer out")
    assert overflowing(page, "#status") == []
    page.locator(".evidence-side").evaluate("side => side.style.width = '12rem'")
    heights = page.locator(".siblings .slot").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().height)"
    )
    assert max(heights) < 1.5 * min(heights)
