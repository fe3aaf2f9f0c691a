import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.annotation.answers import items_of
from tests.annotation.imports.tables import table

pytestmark = pytest.mark.django_db(transaction=True)


def send(page, campaign, name, text):
    page.goto(reverse("judgement_import", args=[campaign.id]))
    page.get_by_label("Table").set_input_files({"name": name, "mimeType": "text/csv", "buffer": text})
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("heading", name=f"Preview of {name}").wait_for()
    page.wait_for_load_state()


def confirm(page):
    page.get_by_role("button", name="Add these judgements").click()
    page.get_by_text("Judgements added").wait_for()


def test_two_sheets_go_to_two_people_and_one_is_withdrawn(lead, campaign, annotator, page_as):
    item, page = items_of(campaign)[0], page_as(lead)

    def labels():
        return {str(each.annotator): (each.label, each.comment) for each in item.judgements.all()}

    send(page, campaign, "one.csv", table(["label", "comment"], (item, "correct", "rare")))
    expect(page.get_by_role("button", name="Add these judgements")).to_have_count(0)
    page.get_by_label("label", exact=True).select_option(label="Someone without an account")
    # Slowly, so that the preview is renewed between the letters.
    page.get_by_label("Name for label").press_sequentially("Ann", delay=350)
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="Ann", exact=True)).to_be_visible()
    confirm(page)
    send(page, campaign, "two.csv", table(["label"], (item, "polysemy")))
    page.get_by_label("label", exact=True).select_option(label="annotator")
    confirm(page)
    assert labels() == {"Ann": ("correct", "rare"), "annotator": ("polysemy", "")}
    page.get_by_role("link", name="Import", exact=True).click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("listitem").filter(has_text="two.csv").get_by_role("button", name="Withdraw").click()
    page.get_by_text("Judgements withdrawn with two.csv: 1.").wait_for()
    assert labels() == {"Ann": ("correct", "rare")}


def test_on_a_phone_the_preview_asks_in_its_own_terms_and_stays_in_place(lead, campaign, page_as):
    page = page_as(lead)
    page.set_viewport_size({"width": 390, "height": 720})
    answers = zip(items_of(campaign), ["ok", "ok", "?", "bad"], strict=False)
    rows = ((item, label, label, "ok") for item, label in answers)
    send(page, campaign, "a_long_name_" * 4 + ".csv", table(["Ann", "Bo", "checked"], *rows))
    expect(page.get_by_role("alert")).to_contain_text("“checked” that may be no annotator's")
    assert "--" not in page.locator("main").inner_text()
    page.get_by_label("checked").select_option(label="Leave out")
    for spelt, ours in [("?", "No answer"), ("bad", "Polysemy error"), ("ok", "Correct")]:
        menu = page.get_by_label(spelt, exact=True)
        menu.focus()
        place = menu.bounding_box()
        menu.select_option(label=ours)
        expect(menu.locator("[selected]")).to_have_text(ours)
        expect(menu).to_be_focused()
        assert menu.bounding_box() == place
    assert page.evaluate("scrollY > 0 && document.documentElement.scrollWidth <= 390")
    page.reload()
    confirm(page)
    assert campaign.imports.get().stored == 6
    page.goto(reverse("judgement_import", args=[campaign.id]))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
