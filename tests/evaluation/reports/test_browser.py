import pytest
from django.urls import reverse
from playwright.sync_api import expect


@pytest.mark.django_db(transaction=True)
def test_a_reader_sees_the_curve_changes_the_reference_and_opens_a_count(valency_run, viewer, page_as):
    page = page_as(viewer)
    page.emulate_media(color_scheme="dark")
    with page.expect_response(lambda response: "curve.svg" in response.url) as image:
        page.goto(reverse("reports", args=[valency_run.project_id]))
    assert image.value.ok
    assert image.value.url.endswith("&dark")

    page.get_by_label("Scored against").select_option(label="Small sample lexicon")
    expect(page.locator("#scores")).to_contain_text("against “Small sample lexicon”")
    count = page.locator("#thresholds a[href*='/0.5/true_positives/']").first
    size = int(count.inner_text())
    count.click()
    expect(page.get_by_role("link", name="Evidence")).to_have_count(size)


@pytest.mark.django_db(transaction=True)
def test_after_back_the_menus_name_what_the_figures_are_for(valency_run, viewer, page_as):
    page = page_as(viewer)
    page.goto(reverse("report_section", args=[valency_run.project_id, "compare"]))
    for label in ("Scored against", "Second setting"):
        menu = page.get_by_label(label)
        before = menu.input_value()
        with page.expect_navigation():
            menu.select_option(menu.locator("option:not([selected])").last.get_attribute("value"))
        page.go_back()
        expect(menu).to_have_value(before)


@pytest.mark.django_db(transaction=True)
def test_typed_frame_names_outlive_another_rows_save_and_a_refusal(lead, frame_run, add_reference, page_as):
    project = frame_run.project
    add_reference(project, "Old names", [(name, "geben", "v") for name in ("Geben", "Bitten")])
    page = page_as(lead)
    page.goto(reverse("frame_mapping", args=[project.id]))
    giving, asking = (page.get_by_label(f"FrameNet’s name for {name}") for name in ("Geben", "Bitten"))
    asking.fill("Reqest")
    giving.fill("Giving")
    for field in (giving, asking):
        with page.expect_navigation():
            field.press("Enter")
        expect(asking).to_have_value("Reqest")
    project.refresh_from_db()
    assert project.frame_mapping == {"Geben": "Giving"}
