"""The agreement behind a gold standard, as it stood at the release."""

import numpy as np
from django.db.models import Exists, OuterRef

from annotation.models import Campaign, ItemOrigin, Judgement, Round, Seat
from evaluation.models import GoldStandard
from evaluation.ratings import Partition
from lexapp.metrics.agreement import MISSING, Agreement


def agreement_at_release(gold: GoldStandard, campaign: Campaign) -> Agreement:
    """From the history, since the seats move on when people answer again."""
    seated = Seat.objects.filter(item=OuterRef("item"), annotator=OuterRef("annotator"))
    judgements = Judgement.objects.filter(
        Exists(seated.exclude(independent=None)),
        item__campaign=campaign,
        item__round=Round.MAIN,
        independent=True,
        created__lte=gold.resource.created,
    ).exclude(item__origin=ItemOrigin.PROPOSED)
    given = list(judgements.order_by("id").values_list("item", "item__group", "annotator", "label"))
    groups = {item_id: group for item_id, group, _, _ in given}
    rows = {item_id: row for row, item_id in enumerate(groups)}
    columns = {user_id: column for column, user_id in enumerate(sorted({each[2] for each in given}))}
    labels = gold.project.kind.label_ids
    ratings = np.full((len(rows), len(columns)), MISSING, np.int16)
    for item_id, _, user_id, label in given:
        ratings[rows[item_id], columns[user_id]] = labels.index(label)
    return Agreement(ratings, Partition.of(list(groups.values())).codes, len(labels))
