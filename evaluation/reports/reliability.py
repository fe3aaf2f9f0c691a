"""The judging behind a gold standard, as it stood at the release.

It is read from the history, since the seats move on when people answer again.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Campaign, ItemOrigin, Judgement, Round, Seat
from evaluation.agreement.ratings import Partition
from evaluation.models import GoldStandard
from lexapp.metrics.agreement import MISSING, Agreement


class Staffing(NamedTuple):
    annotators: int
    items_by_labels: Counter[int]
    """How many items had one label, how many two, and so on."""


def staffing_at_release(gold: GoldStandard, campaign: Campaign) -> Staffing:
    seated = Seat.objects.exclude(label="")
    answers = set(_judgements(gold, campaign, seated).values_list("item", "annotator"))
    labels = Counter(item_id for item_id, _ in answers)
    return Staffing(len({user_id for _, user_id in answers}), Counter(labels.values()))


def agreement_at_release(gold: GoldStandard, campaign: Campaign) -> Agreement:
    judgements = _judgements(gold, campaign, Seat.objects.exclude(last_independent=None)).filter(
        independent=True
    )
    given = list(judgements.order_by("id").values_list("item", "item__group", "annotator", "label"))
    groups = {item_id: group for item_id, group, _, _ in given}
    rows = {item_id: row for row, item_id in enumerate(groups)}
    columns = {user_id: column for column, user_id in enumerate(sorted({each[2] for each in given}))}
    labels = gold.project.kind.label_ids
    ratings = np.full((len(rows), len(columns)), MISSING, np.int16)
    for item_id, _, user_id, label in given:
        ratings[rows[item_id], columns[user_id]] = labels.index(label)
    return Agreement(ratings, Partition.of(list(groups.values())).codes, len(labels))


def _judgements(gold: GoldStandard, campaign: Campaign, seats: QuerySet[Seat]) -> QuerySet[Judgement]:
    seated = Exists(seats.filter(item=OuterRef("item"), annotator=OuterRef("annotator")))
    standing = Judgement.history.exclude(source__withdrawn__lte=gold.resource.created)
    return standing.filter(
        # An import that was withdrawn after the release has lost its seats.
        seated | Q(source__withdrawn__isnull=False),
        item__campaign=campaign,
        item__round=Round.MAIN,
        created__lte=gold.resource.created,
    ).exclude(item__origin=ItemOrigin.PROPOSED)
