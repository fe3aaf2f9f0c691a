"""Quick ways to give and read answers."""

import csv
import io

from annotation.adjudication.consensus import main_items, outcomes
from annotation.models import Item
from annotation.queue.judging import Answer, submit

LETTERS = {"c": "correct", "p": "polysemy", "a": "alignment", "+": "present", "-": "missing"}


def items_of(campaign):
    return list(main_items(campaign).order_by("position"))


def answer(item, people, letters, **details):
    """A letter for each person: "cp" is correct from the first and polysemy from the second."""
    for person, letter in zip(people, letters, strict=False):
        submit(person, item, Answer(LETTERS[letter], **details))


def answer_all(campaign, people, patterns):
    """The patterns in turn, item by item, starting again when they run out."""
    items = items_of(campaign)
    for number, item in enumerate(items):
        answer(item, people, patterns[number % len(patterns)], seconds=4 + number % 3)
    return items


def outcome_of(item):
    return outcomes(Item.objects.filter(id=item.id))[0]


def content(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def records(response):
    return list(csv.DictReader(io.StringIO(content(response).decode("utf-8-sig"))))
