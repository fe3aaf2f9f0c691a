import pytest
from axe_playwright_python.sync_playwright import Axe
from django.template import Context, Template
from django.urls import reverse
from playwright.sync_api import expect

from lexapp.lexicons.lexicon import Entry

HOST_PAGE = """{% extends "base.html" %}{% load concordance %}
{% block head %}{% include "concordance/head.html" %}{% endblock %}
{% block content %}{% concordance run entry size=5 pins=True %}{% endblock %}"""


def test_the_panel_pages_filters_and_opens_context_in_place(page_as, annotator, run):
    page = page_as(annotator)
    html = Template(HOST_PAGE).render(Context({"run": run, "entry": Entry("Request", "bitten", "v")}))
    page.route("**/host", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/host")
    status = page.get_by_role("status")

    page.evaluate("concordanceCommand('more')")
    expect(status).to_have_text("6–10 of 31")
    page.evaluate("concordanceCommand('order')")
    expect(status).to_have_text("1–5 of 31")
    expect(page.get_by_label("Order")).to_have_value("clear")
    page.get_by_role("button", name="More examples").click()
    expect(status).to_have_text("6–10 of 31")
    page.get_by_label("ask.v").check()
    expect(status).to_have_text("1–5 of 30")
    page.evaluate("concordanceCommand('search')")
    page.keyboard.type("guest7\n")
    expect(status).to_have_text("1–1 of 1")
    expect(page.locator("[data-pin]")).to_have_attribute("data-pin", "22")

    page.get_by_role("button", name="Context").click()
    expect(page.locator(".passages")).to_contain_text("I ask guest8")
    assert [violation["id"] for violation in serious_violations(page)] == []
    page.get_by_role("button", name="Context").click()
    expect(page.locator(".passages")).to_be_hidden()


def test_look_up_aligns_keywords_and_keeps_its_state_in_the_address(page_as, annotator, run):
    page = page_as(annotator)
    page.goto(reverse("lookup", args=[run.project_id]))
    page.get_by_label("Word or phrase").fill("bitten")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("1–25 of 32")
    lefts = [mark.bounding_box()["x"] for mark in page.locator(".line mark").all()]
    assert lefts == pytest.approx([lefts[0]] * 50, abs=1)

    page.get_by_role("button", name="Whole sentences").click()
    page.get_by_label("ask").click()
    expect(page.get_by_role("status")).to_have_text("1–25 of 30")
    assert page.locator(".keyword").first.bounding_box()["x"] < lefts[0] / 2
    page.go_back()
    expect(page.get_by_role("status")).to_have_text("1–25 of 32")
    expect(page.get_by_label("All 32")).to_be_checked()


def serious_violations(page):
    violations = Axe().run(page).response["violations"]
    return [violation for violation in violations if violation["impact"] in ("serious", "critical")]
