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

    def let_through():
        while not held:
            page.wait_for_timeout(10)
        for route in held:
            route.continue_()
        page.unroute(pattern)
        settle(page)
        return len(held)

    return let_through
