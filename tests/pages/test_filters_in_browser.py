"""Filters live in the address, and the fields, the list and the downloads never disagree."""

import csv

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.campaigns import judge, start_campaign


@pytest.fixture
def candidates(lead, frame_run, page_as):
    page = page_as(lead)
    page.goto(reverse("candidates", args=[frame_run.id]))
    return page


def listed(page):
    return page.locator("tbody .headword").all_inner_texts()


def download(page):
    with page.expect_download() as started:
        # As slowly as a hand, so that a page loaded on leaving the field would swallow the click.
        page.get_by_role("link", name="CSV").click(delay=200)
    with started.value.path().open(encoding="utf-8-sig") as file:
        return [row["lemma"] for row in csv.DictReader(file)]


def test_back_takes_back_the_tick_with_the_list(candidates):
    everything, box = listed(candidates), candidates.locator("[name=kept_only]")
    with candidates.expect_navigation():
        box.check()
    candidates.go_back()
    expect(box).not_to_be_checked()
    assert listed(candidates) == everything
    candidates.go_forward()
    expect(box).to_be_checked()


def test_a_search_without_enter_goes_along_with_sorting_ticks_and_downloads(candidates):
    search = candidates.get_by_label("Search frames and lemmas")
    search.fill("sprech")
    with candidates.expect_navigation():
        candidates.get_by_role("link", name="Lemma").click(delay=200)
    expect(search).to_have_value("sprech")
    assert "sort=lemma" in candidates.url
    assert all("sprech" in lemma for lemma in listed(candidates))

    search.fill("frag")
    with candidates.expect_navigation():
        candidates.locator("[name=kept_only]").click(delay=200)
    assert "search=frag" in candidates.url
    assert "kept_only=on" in candidates.url

    search.fill("bitt")
    with candidates.expect_navigation():
        lemmas = download(candidates)
    assert lemmas == listed(candidates)
    assert {lemma.lower()[:4] for lemma in lemmas} == {"bitt"}


def test_other_lists_keep_a_search_without_enter(lead, frame_run, annotator, page_as):
    campaign = start_campaign(lead, frame_run)
    judge(annotator, campaign, limit=2)
    page = page_as(lead)
    page.goto(reverse("adjudication", args=[campaign.id]))
    page.get_by_role("searchbox").fill("sagen")
    with page.expect_navigation():
        page.get_by_role("link", name="Not fully judged").click()
    expect(page.get_by_role("searchbox")).to_have_value("sagen")

    page.goto(reverse("lookup", args=[campaign.project_id], query={"lemma": "sagen"}))
    page.get_by_label("Word or phrase").fill("bitten")
    with page.expect_navigation():
        page.get_by_label("Order").select_option("left")
    expect(page.get_by_role("form", name="Concordance of bitten")).to_be_visible()
