"""Typed text stays in the browser until the server has stored it."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from annotation.planning.guidelines import edit_guidelines
from lexapp.projects.models import Membership, Role
from tests.browser import sign_in
from tests.campaigns import judge, start_campaign


def drafts(page):
    return page.evaluate("Object.entries(localStorage).filter(([name]) => name.startsWith('lexapp draft'))")


def click(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def editor(frame_campaign, lead, page_as):
    page = page_as(lead)
    page.goto(reverse("guidelines_edit", args=[frame_campaign.id]))
    page.fill("[name=text]", "Be strict.\nVery.")
    return page


def test_an_edit_outlives_a_link_and_an_expired_sign_in_and_goes_once_stored(editor, frame_campaign, lead):
    editor.get_by_role("link", name="Cancel").click()
    editor.go_back()
    expect(editor.locator("[name=text]")).to_have_value("Be strict.\nVery.")
    Session.objects.all().delete()
    click(editor, "Save as a new version")
    sign_in(editor, lead)
    expect(editor.locator("#drafts")).to_contain_text("not saved yet")
    expect(editor.locator("#preview")).to_contain_text("Be strict.")
    click(editor, "Save as a new version")
    assert frame_campaign.guidelines.first().text.split() == ["Be", "strict.", "Very."]
    assert drafts(editor) == []


def test_a_draft_is_offered_but_not_laid_over_newer_text(editor, frame_campaign, lead):
    address = editor.url
    edit_guidelines(lead, frame_campaign, "Be lenient.")
    click(editor, "Save as a new version")
    expect(editor.locator("[name=text]")).to_have_value("Be strict.\nVery.")
    editor.goto(address)
    expect(editor.locator("[name=text]")).to_have_value("Be lenient.")
    editor.fill("[name=text]", "Be lenient, mostly.")
    editor.reload()
    expect(editor.locator("[name=text]")).to_have_value("Be lenient, mostly.")
    expect(editor.locator("#drafts textarea")).to_have_value("Be strict.\nVery.")
    editor.get_by_role("button", name="Use mine instead").click()
    editor.reload()
    expect(editor.locator("[name=text]")).to_have_value("Be strict.\nVery.")
    editor.get_by_role("button", name="Discard", exact=True).click()
    expect(editor.locator("[name=text]")).to_have_value("Be lenient.")
    assert drafts(editor) == []


def test_a_draft_shows_to_nobody_else_and_on_nothing_else(editor, frame_campaign, lead, viewer):
    address = editor.url
    editor.goto(reverse("guidelines_edit", args=[start_campaign(lead, frame_campaign.run).id]))
    expect(editor.locator("[name=text]")).not_to_have_value("Be strict.\nVery.")
    editor.goto(address)
    click(editor, "Sign out")
    Membership.objects.filter(user=viewer).update(role=Role.LEAD)
    sign_in(editor, viewer)
    editor.evaluate("history.go(-2)")
    editor.wait_for_url(address)
    expect(editor.locator(".account")).to_contain_text("viewer")
    expect(editor.locator("[name=text]")).not_to_have_value("Be strict.\nVery.")
    expect(editor.locator("#drafts")).to_be_empty()


def test_each_form_of_a_page_keeps_its_text_until_it_is_sent(frame_campaign, lead, annotator, page_as):
    [item] = judge(annotator, frame_campaign, limit=1)
    page, address = page_as(lead), reverse("case", args=[frame_campaign.id, item.id])
    page.goto(address)
    page.fill(".ruling [name=lemma]", "zusagen")
    page.select_option("[name=cause]", index=1)
    page.fill(".remark textarea", "First")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#thread li")).to_contain_text("First")
    expect(page.locator(".ruling [name=lemma]")).to_have_value("zusagen")
    expect(page.locator("[name=cause]")).not_to_have_value("")
    expect(page.locator(".remark textarea")).to_have_value("")
    page.fill(".remark textarea", "Second\nline")
    with page.expect_navigation():
        page.locator(".ruling [value=correct]").click()
    assert drafts(page) == []


def test_other_forms_keep_their_text_without_any_markup(frame_run, lead, page_as):
    page, project = page_as(lead), [frame_run.project_id]
    page.goto(reverse("campaign_new", args=project))
    page.fill("[name=name]", "My plan")
    page.get_by_label("Chosen by the lead").check()
    page.fill("[name=names]", "Commitment, Nonsense")
    click(page, "Start the campaign")
    page.goto(reverse("project_settings", args=project))
    page.fill("[name=name]", "My project")
    page.goto(reverse("campaign_new", args=project))
    expect(page.locator("[name=name]")).to_have_value("My plan")
    expect(page.locator("[name=names]")).to_be_visible()
    page.fill("[name=names]", "Commitment")
    click(page, "Start the campaign")
    assert len(drafts(page)) == 1
    page.goto(reverse("project_settings", args=project))
    expect(page.locator("[name=name]")).to_have_value("My project")


def test_passwords_are_never_kept_and_full_storage_asks_before_leaving(lead, page_as):
    page = page_as(lead)
    page.goto(reverse("account"))
    page.locator("[type=password]").first.fill("a secret")
    assert drafts(page) == []
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
    page.locator("[name=name]").click()
    page.keyboard.type("Lea")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_only_a_stored_form_gets_a_receipt(frame_run, lead, client_as):
    client, key = client_as(lead), "a" * 32

    def receipt(url, **fields):
        return f"stored_{key}" in client.post(url, {"draft_key": key, **fields}).cookies

    mapping = reverse("frame_mapping", args=[frame_run.project_id])
    assert not receipt(mapping, name="Old", frame="No such frame")
    assert client.get(mapping).text.count("No such frame") == 1
    assert receipt(mapping, name="Old", frame="Giving")
    assert not receipt(reverse("api_tokens"), name="")
    assert receipt(reverse("api_tokens"), name="Notebook")
    client.logout()
    assert not receipt(mapping, name="Old", frame="Giving")
