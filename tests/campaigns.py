"""Campaigns for tests, and quick ways to fill them."""

import pytest

from annotation.planning.creation import create_campaign
from annotation.planning.plans import Plan
from annotation.planning.sampling import RandomGroups
from annotation.queue.judging import Answer, submit
from annotation.queue.readings import note_reading
from annotation.queue.turns import next_item


def start_campaign(lead, run, design=None, **settings):
    """By default on four random frames or verbs, with two people for each item."""
    return create_campaign(lead, run, Plan("Test campaign", design or RandomGroups(4), **settings))


def judge(user, campaign, label=None, limit=None):
    """Answers the queue with `label`, or with `label(item)`; by default accepts. Returns the items."""
    label = label or campaign.project.kind.accepting.id
    items = []
    if guidelines := campaign.guidelines.first():
        note_reading(user, guidelines)
    while len(items) != limit and (item := next_item(user, campaign)):
        submit(user, item, Answer(label(item) if callable(label) else label, seconds=10))
        items.append(item)
    return items


@pytest.fixture
def frame_campaign(lead, frame_run):
    return start_campaign(lead, frame_run)


@pytest.fixture
def valency_campaign(lead, valency_run):
    return start_campaign(lead, valency_run)


@pytest.fixture
def pair(annotator, second_annotator):
    return annotator, second_annotator


@pytest.fixture
def campaign(lead, frame_run):
    return start_campaign(lead, frame_run, RandomGroups(6))
