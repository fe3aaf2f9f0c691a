"""Adjudication, gold standards and reports as a lead works through them."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.adjudication.consensus import Correction
from annotation.adjudication.decisions import add_remark, decide
from annotation.planning.sampling import Cells
from evaluation.gold.release import release
from evaluation.reports.choosing import report_for
from tests.annotation.answers import answer, answer_all, items_of, outcome_of
from tests.campaigns import start_campaign

pytestmark = pytest.mark.django_db(transaction=True)


def case_url(item):
    return reverse("case", args=[item.campaign_id, item.id])


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def click(target):
    with target.page.expect_navigation():
        target.first.click()


def is_at(page, item):
    return case_url(item) in page.url


def test_lemma_cause_and_remark_outlive_every_other_action(lead, campaign, pair, page_as):
    first, second = items_of(campaign)[:2]
    for item in (first, second):
        answer(item, pair, "cp")
    page = page_as(lead)
    page.goto(case_url(first))
    page.keyboard.type("ebesser\ncrsent")
    press(page, "Control+Enter")
    page.keyboard.type("rnot yet sent")
    click(page.locator("[data-pin]"))
    press(page, "n")
    assert is_at(page, second)
    expect(page.get_by_label("Remark")).to_have_value("")
    expect(page.locator(".ruling [name=lemma]")).to_have_value(second.lemma)
    press(page, "n")
    expect(page.get_by_label("Remark")).to_have_value("not yet sent")
    press(page, "1")
    assert (outcome_of(first).correction.lemma, outcome_of(first).cause) == ("besser", "slip")
    press(page, "b")
    expect(page.get_by_label("Remark")).to_have_value("")
    expect(page.locator("#drafts")).to_have_text("")
    assert [remark.text for remark in first.remarks.all()] == ["sent", "not yet sent"]


def test_a_remark_begun_before_the_next_item_has_loaded_decides_nothing(lead, campaign, pair, page_as):
    first, second = items_of(campaign)[:2]
    for item in (first, second):
        answer(item, pair, "cp")
    page = page_as(lead)
    page.clock.set_fixed_time("2030-01-01")
    page.goto(case_url(first))
    with page.expect_navigation():
        page.evaluate(
            "for (const key of '1r') document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"
        )
    page.keyboard.type("2nd sense")
    expect(page.get_by_text("those keys did nothing")).to_be_visible()
    page.clock.set_fixed_time("2030-01-02")
    press(page, "3")
    assert [decision.label for decision in second.decisions.all()] == ["alignment"]


def test_the_last_decision_warns_of_a_lost_entry_and_can_be_changed(lead, campaign, pair, page_as):
    items = answer_all(campaign, pair, ["cc"])
    lost, wrong = next(
        (a, b) for a in items for b in items if a != b and (a.frame, a.pos) == (b.frame, b.pos)
    )
    answer(lost, pair, "cp")
    answer(wrong, pair, "pp")
    page = page_as(lead)
    page.goto(case_url(lost))
    page.keyboard.type(f"e{wrong.lemma}\n")
    press(page, "1")
    expect(page.get_by_text("No dispute is open")).to_be_visible()
    expect(page.get_by_text("is left out of the gold standard")).to_be_visible()
    press(page, "b")
    assert is_at(page, lost)

    page.goto(reverse("gold_release", args=[campaign.id]))
    entries = page.locator("dt:text('Entries that go in') + dd")
    expect(entries).to_have_text(str(len(items) - 2))
    page.get_by_label("Note").fill("With all disputes decided.")
    click(page.get_by_role("link", name="Open it"))
    page.keyboard.type(f"e{lost.lemma}\n")
    press(page, "1")
    expect(entries).to_have_text(str(len(items) - 1))
    click(page.get_by_role("button", name="Release gold standard"))
    expect(page.get_by_role("link", name=f"Entries {len(items) - 1}")).to_be_visible()
    assert campaign.gold_standards.get().note == "With all disputes decided."


def test_an_item_opened_from_an_agreement_count_keeps_its_list(lead, campaign, pair, page_as):
    items = answer_all(campaign, pair, ["cp", "cc"])
    first, second, third = sorted(items[1:7:2], key=lambda item: item.id)
    for item in (first, second, third):
        answer(item, pair, "aa")
    page = page_as(lead)
    page.goto(reverse("agreement", args=[campaign.id]))
    click(page.locator("a[href*='first_label=alignment'][href*='second_label=alignment']"))
    click(page.locator("tbody a"))
    assert is_at(page, first)
    click(page.locator("[data-pin]"))
    press(page, "n")
    assert is_at(page, second)
    press(page, "2")
    assert is_at(page, third)
    click(page.get_by_role("link", name="←"))
    expect(page.locator("tbody tr")).to_have_count(3)
    click(page.locator("tbody a").last)
    press(page, "2")
    expect(page.locator("tbody tr")).to_have_count(3)
    press(page, "b")
    assert is_at(page, third)


@pytest.mark.parametrize("run", ["frame_run", "valency_run"])
def test_no_page_scrolls_sideways_on_a_phone(lead, pair, page_as, request, run):
    run = request.getfixturevalue(run)
    project, (yes, no, *_) = run.project, run.project.kind.label_ids
    is_valency = project.kind_id == "valency"
    design = Cells(9, reference=project.resources.lexicons().first()) if is_valency else None
    campaign = start_campaign(lead, run, design)
    item, other, *_ = answer_all(
        campaign, pair, ["+-", "++", "--", "++"] if is_valency else ["cp", "cc", "pp"]
    )
    long_word = "Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz"
    add_remark(lead, item, long_word)
    decide(lead, item, yes, "guidelines", Correction(long_word))
    before = release(lead, campaign, long_word)
    decide(lead, other, no)
    gold = release(lead, campaign)
    sections = report_for(lead, project).sections
    page = page_as(lead)
    page.set_viewport_size({"width": 390, "height": 720})
    for url in [
        reverse("adjudication", args=[campaign.id], query={"decided": item.id}),
        f"{case_url(item)}?decided={other.id}",
        reverse("gold_release", args=[campaign.id]),
        reverse("gold_standards", args=[project.id]),
        before.get_absolute_url(),
        reverse("gold_comparison", args=[gold.id, before.id]),
        *(reverse("report_section", args=[project.id, section.id]) for section in sections),
        reverse("report_entries", args=[project.id, sections[0].exhibits[0], "default", "listed"]),
        *([] if is_valency else [reverse("frame_mapping", args=[project.id])]),
    ]:
        assert page.goto(url).ok
        expect(page.locator(".pending")).to_have_count(0, timeout=20_000)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, url
