"""Chromium, driven against Django's live server."""

import shutil

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.needs import need

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def browser(monkeypatch):
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    need(program, "needs Chromium on the PATH")
    # Playwright keeps an event loop in this thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)
        # Under that loop the test has a connection of its own, which would keep PostgreSQL's database alive.
        connections.close_all()


@pytest.fixture
def new_page(browser):
    """Opens a window of its own. A script error or a breach of the content security policy fails the test."""
    faults = []

    def open_page(base_url, **window):
        window.setdefault("viewport", {"width": 1366, "height": 768})
        page = browser.new_context(base_url=base_url, **window).new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    assert not faults


@pytest.fixture
def page_as(live_server, new_page):
    def signed_in(user, **window):
        client = Client()
        client.force_login(user)
        page = new_page(live_server.url, **window)
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        return page

    return signed_in


def sign_in(page, user):
    """On the sign-in page."""
    page.fill("[name=username]", user.username)
    page.fill("[name=password]", f"{user.username}'s password")
    with page.expect_navigation():
        page.keyboard.press("Enter")
