"""The judging pages as an annotator works them."""

from django.urls import reverse

from annotation.models import Item, Judgement
from annotation.queue.readings import note_reading

ANSWERS = "**/answer/"


def at_desk(page, campaign, name="judge"):
    page.set_default_timeout(20_000)
    page.goto(reverse(name, args=[campaign.id]))
    return page


def seated(page_as, user, campaign, name="judge", **window):
    """Someone who has read the guidelines."""
    note_reading(user, campaign.guidelines.first())
    return at_desk(page_as(user, **window), campaign, name)


def settle(page):
    page.wait_for_selector("#desk:not([aria-busy=true])")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def comment(page, text):
    press(page, "c")
    page.keyboard.type(text)
    press(page, "Enter")


def shown(page):
    return Item.objects.get(id=page.locator(".item.current").get_attribute("data-item"))


def labels():
    return list(Judgement.objects.order_by("id").values_list("label", flat=True))


def hold_back(page, pattern=ANSWERS):
    """Delays the replies until the function that it returns is called."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    # The page may go on for a moment without its routes, and a request would slip through.
    page.route("**/probe", lambda route: route.fulfill(status=204))
    _until(page, lambda: page.evaluate("fetch('/static/probe').then((reply) => reply.status === 204)"))

    def let_through():
        _until(page, lambda: held)
        for route in held:
            route.continue_()
        page.unroute(pattern)
        settle(page)
        return len(held)

    return let_through


def _until(page, condition):
    for _ in range(2000):
        if condition():
            return
        page.wait_for_timeout(10)
    raise AssertionError("the browser never sent the request")
