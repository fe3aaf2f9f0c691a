from django.urls import reverse
from playwright.sync_api import expect


def test_only_the_button_starts_a_campaign_and_only_what_is_shown_can_stop_it(lead, frame_run, page_as):
    page, project = page_as(lead), frame_run.project
    page.goto(reverse("campaign_new", args=[project.id]))
    start = page.get_by_role("button", name="Start the campaign")
    page.get_by_label("Name", exact=True).fill("Spring")
    page.keyboard.press("Enter")
    page.get_by_label("Frames from each band").fill("0")
    expect(page.locator("#draft")).to_contain_text("Frames from each band")
    assert not project.campaigns.exists()

    page.get_by_label("Harvest").check()
    page.get_by_text("Practice, pilot and seed").click()
    page.get_by_label("Seed").fill("-1")
    page.get_by_text("Practice, pilot and seed").click()
    start.click()
    expect(page.locator(".field-error")).to_be_visible()

    page.get_by_label("Seed").fill("2")
    start.click()
    expect(page.get_by_role("heading", name="Spring")).to_be_visible()
    assert project.campaigns.get().sampling["design"] == "harvest"


def test_a_plan_survives_a_visit_to_another_page(lead, frame_run, page_as):
    page = page_as(lead)
    page.goto(reverse("campaign_new", args=[frame_run.project_id]))
    page.get_by_label("Name", exact=True).fill("Spring")
    page.get_by_label("Chosen by the lead").check()
    page.get_by_label("Find a frame").fill("Request")
    page.keyboard.press("Enter")
    page.goto(reverse("members", args=[frame_run.project_id]))
    page.goto(reverse("campaign_new", args=[frame_run.project_id], query={"run": frame_run.id}))
    expect(page.get_by_label("Name", exact=True)).to_have_value("Spring")
    expect(page.locator("[name=names]")).to_be_visible()
    expect(page.locator("[name=names]")).to_have_value("Request")
    expect(page.locator("#draft")).to_contain_text("1 frame")
