"""What is typed or pinned at the desk is saved or kept, and is never taken for commands."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation.models import Judgement, Pin, ReturnedClaim
from tests.annotation.queue.driving import at_desk, comment, hold_back, labels, press, settle, shown
from tests.browser import sign_in


def last(item):
    return item.judgements.values_list("label", "comment").latest("id")


def test_a_change_to_an_answer_is_saved_however_the_item_is_left(page):
    first = shown(page)
    press(page, "2", "ArrowLeft", "c")
    let_through = hold_back(page)
    page.keyboard.type(" Rare")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    let_through()
    assert (last(first), shown(page) != first) == (("polysemy", "Rare"), True)

    press(page, "ArrowLeft", "c")
    page.keyboard.type(", old")
    expect(page.locator("#status")).to_contain_text("not saved yet")
    press(page, "Escape", "ArrowRight")
    assert last(first) == ("polysemy", "Rare, old")

    press(page, "ArrowLeft", "u", "e")
    page.keyboard.type("zusichern")
    page.get_by_role("link", name="My answers").click()
    expect(page.locator("tbody")).to_contain_text("zusichern")
    expect(page.locator("tbody")).to_contain_text("unsure")


def test_notes_stay_with_their_item_until_they_are_stored(page, campaign, annotator):
    press(page, "1", "u", "e")
    item = shown(page)
    page.keyboard.type("zusichern")
    press(page, "Enter")
    comment(page, "Mine ")
    press(page, "ArrowLeft")
    expect(page.locator("#status")).to_contain_text("Not saved yet")
    expect(page.locator("#comment")).to_have_value("")
    Session.objects.all().delete()
    page.reload()
    sign_in(page, annotator)
    expect(page.locator("#lemma")).to_be_visible()
    press(page, "s", "ArrowLeft")
    assert ReturnedClaim.objects.get().comment == "Mine"
    expect(page.locator("#comment")).to_have_value("Mine")
    press(page, "2")
    stored = item.judgements.get()
    assert (stored.comment, stored.corrected_lemma, stored.unsure) == ("Mine", "zusichern", True)
    assert not page.evaluate("Object.keys(localStorage).some((name) => name.startsWith('lexapp draft'))")


def test_text_typed_during_a_slow_reply_goes_into_the_field_that_was_asked_for(page):
    let_through = hold_back(page)
    page.keyboard.type("1csen")
    let_through()
    page.keyboard.type("se 2")
    expect(page.locator("#comment")).to_have_value("sense 2")
    press(page, "Enter")

    let_through = hold_back(page)
    page.keyboard.type("2uesagen 3\n1")
    let_through()
    press(page, "3")
    assert list(Judgement.objects.order_by("id").values_list("comment", "corrected_lemma", "unsure")) == [
        ("", "", False),
        ("sense 2", "", False),
        ("", "sagen 3", True),
    ]

    let_through = hold_back(page)
    page.keyboard.type("1abesagen")
    let_through()
    expect(page.locator("#proposed_lemma")).to_have_value("besagen")
    assert (labels(), ReturnedClaim.objects.count()) == (["correct", "polysemy", "alignment", "correct"], 0)


def test_text_typed_in_the_list_or_past_the_last_item_labels_nothing(page, campaign):
    let_through = hold_back(at_desk(page, campaign, "judge_list"), "**/judge/*/lines/")
    page.keyboard.type("/s2")
    let_through()
    expect(page.locator("[name=words]")).to_have_value("s2")
    assert (labels(), ReturnedClaim.objects.count()) == ([], 0)

    press(at_desk(page, campaign), *["1"] * (campaign.item_count - 1))
    let_through = hold_back(page)
    page.keyboard.type("1cb")
    let_through()
    page.keyboard.type("b 2")
    page.reload()
    expect(page.locator("#ahead textarea")).to_have_value("bb 2")
    press(page, "Enter", "ArrowLeft", "c", "Enter")
    assert (set(labels()), last(shown(page))) == ({"correct"}, ("correct", "bb 2"))


def test_a_pin_is_kept_and_saved_once_it_can_be(page):
    first = shown(page)
    page.route("**/pins/**", lambda route: route.abort())
    press(page, "p", "p", "p", "1")
    expect(page.locator("#trouble")).to_contain_text("Not saved: a pin")
    page.reload()
    press(page, "ArrowLeft")
    expect(page.locator("[data-pin][data-unsaved][aria-pressed=true]")).to_have_count(1)
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("[data-unsaved]")).to_have_count(0, timeout=20_000)
    settle(page)
    expect(page.locator("#trouble")).to_be_hidden()
    assert Pin.objects.get().item == first
