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
