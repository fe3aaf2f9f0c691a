"""Every page, at the width of a phone."""

from urllib.parse import urlsplit

from django.urls import resolve

from lexapp.accounts.models import User
from tests.access.rules import PAGES
from tests.access.test_every_url import BOTH_KINDS, links_on, urls

TOO_WIDE = """() => {
  for (const part of document.querySelectorAll("details")) part.open = true;
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth - clientWidth;
}"""


def pages(lab):
    """Who opens which address: the desk of the blind campaign, and all else of the one that has most to show."""
    remarked = lab.discussed.items.filter(remarks__isnull=False).get()
    blind, found = urls(lab), urls(lab, campaign_id=lab.discussed.id, item_id=remarked.id)
    found["judgement_import_preview"] = blind["judgement_import_preview"]
    # Judge shows the guidelines until they have been seen, and then an item.
    desk = ["judge", "guidelines", "judge", "judge_list", "history", "campaign"]
    yield from (("annotator", blind[name]) for name in desk)
    found["lookup"] += "?lemma=*e*"
    for name in sorted(found.keys() & PAGES.keys() - {"sign_in_by_link"}):
        who = next((who for who in ("anonymous", "lead", "administrator") if who in PAGES[name].read), None)
        if who and lab.ask(who, "get", found[name]).body.startswith(b"<!doctype html>"):
            yield who, found[name]
    for match, link in links_on(found["reports"], lab.ask("lead", "get", found["reports"])):
        if match.view_name == "report_section":
            yield "lead", link


@BOTH_KINDS
def test_no_page_scrolls_sideways(kind, live_server, new_lab, new_page, page_as):
    lab = new_lab(kind)
    windows = {
        name: page_as(User.objects.get(username=name)) for name in ("lead", "annotator", "administrator")
    }
    windows["anonymous"] = new_page(live_server.url)
    visited, too_wide = set(), {}
    for who, url in list(pages(lab)):
        windows[who].set_viewport_size({"width": 390, "height": 720})
        windows[who].goto(url)
        visited.add(resolve(urlsplit(url).path).view_name)
        if (pixels := windows[who].evaluate(TOO_WIDE)) > 0:
            too_wide[url] = pixels
    assert visited >= {
        "candidates",
        "agreement",
        "gold",
        "case",
        "judgement_import_preview",
        "people",
        "login",
    }
    assert too_wide == {}
