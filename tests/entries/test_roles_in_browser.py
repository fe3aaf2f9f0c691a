from playwright.sync_api import expect

from tests.api.scripts import Script
from tests.entries.test_patterns import DATIVE, MAYOR, PLAIN, mayor_line, patterns


def spans(lead, entry):
    labels = mayor_line(Script(lead), entry)["labels"]
    return [(each["role"], MAYOR[each["start"] : each["end"]], each["slot"]) for each in labels]


def test_a_lead_judges_patterns_and_corrects_roles_by_mouse_and_by_keys(page_as, lead, promettre):
    page = page_as(lead)
    page.goto(promettre.get_absolute_url())
    with page.expect_navigation():
        page.get_by_role("button", name="Confirm").first.click()
    expect(page.locator(".valence .badge").first).to_have_text("confirmed")
    assert patterns(Script(lead), promettre)[PLAIN][1] == "confirmed"
    page.locator(".valence tr", has_text="Message as object, Addressee with").get_by_role("link").click()
    expect(page.locator("blockquote")).to_have_count(patterns(Script(lead), promettre)[DATIVE][0])

    def open_line():
        with page.expect_navigation():
            page.locator("blockquote", has_text="nouvelle école").get_by_text("Correct the roles").click()

    open_line()
    for name in ("nouvelle", "école", "Manner", "habitants", "No role"):
        page.get_by_role("button", name=name).click()
    page.locator(".spans select").last.select_option("MOD:AdvP")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    assert spans(lead, promettre) == [
        ("Speaker", "Le maire", "SUJ:NP"),
        ("Manner", "nouvelle école", "MOD:AdvP"),
    ]

    page.goto(f"{promettre.get_absolute_url()}lines/")
    open_line()
    for key in ("End", "ArrowLeft", "Shift+ArrowLeft", "2", "Home", "Delete"):
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert spans(lead, promettre) == [
        ("Manner", "nouvelle école", "MOD:AdvP"),
        ("Addressee", "aux habitants", "AOBJ:PP[à]"),
    ]
    expect(page.locator("blockquote", has_text="nouvelle école")).to_contain_text("roles set by a lead")
