"""The steps of a study, as people take them in the browser."""

import re

from playwright.sync_api import expect

PASSWORD = "a long enough pass phrase"
BACKGROUND_WORK = 600_000


def click(page, name):
    page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()
    page.wait_for_load_state()


def go_to(page, section):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=section).click()
    page.wait_for_load_state()


def create_account(page, link, username):
    page.goto(link)
    for field, value in [("username", username), ("password1", PASSWORD), ("password2", PASSWORD)]:
        page.fill(f"[name={field}]", value)
    click(page, "Create account")


def create_project(page, name, kind, language):
    page.goto("/")
    click(page, "New project")
    page.get_by_label("Name").fill(name)
    page.get_by_label(kind).check()
    page.get_by_label("Language of the lexicon").select_option(label=language)
    click(page, "Create project")


def upload(page, button, name="", **files):
    """Ends on the page that shows what was understood."""
    go_to(page, "Resources")
    click(page, button)
    for role, paths in files.items():
        page.set_input_files(f"[name={role}]", paths)
    page.fill("[name=name]", name)
    click(page, "Upload and read")
    expect(page.get_by_role("button", name=re.compile("use it|files again"))).to_be_visible(
        timeout=BACKGROUND_WORK
    )


def add(page, button, name="", **files):
    upload(page, button, name, **files)
    click(page, "Looks right")


def start_run(page, method):
    go_to(page, "Runs")
    click(page, "Start a run")
    click(page, method)
    click(page, "Start the run")


def wait_for_run(page):
    expect(page.locator(".badge.done, .badge.failed")).to_be_visible(timeout=BACKGROUND_WORK)
    expect(page.locator(".badge.done")).to_be_visible()


def invitation_link(page):
    go_to(page, "Members")
    click(page, "Make a link")
    return page.input_value("#link")


def judge_by_keyboard(page, key_for, limit=None):
    """Presses `key_for(group, lemma, card)` until the queue ends, and returns what was pressed for each item."""
    pressed = {}
    expect(page.locator("#why-read")).to_have_text("Read the guidelines first")
    page.keyboard.press("Enter")
    while len(pressed) != limit:
        expect(page.locator(".item.current, .queue-end")).to_be_visible()
        if not (card := page.locator(".item.current")).count():
            break
        item, group, lemma = (card.get_attribute(f"data-{name}") for name in ("item", "group", "lemma"))
        pressed[item] = key_for(group, lemma, card)
        page.keyboard.press(pressed[item])
        expect(page.locator(f".item.current[data-item='{item}']")).to_have_count(0)
    return pressed
