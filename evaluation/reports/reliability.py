"""The judging behind a gold standard, as it stood at the release.

It is read from the history, since the seats move on when people answer again.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Campaign, ItemOrigin, Judgement, Round
from annotation.visibility import sight_of_release
from evaluation.agreement.ratings import Partition, by_item_and_annotator, data_frame
from evaluation.models import GoldStandard
from lexapp.metrics.agreement import MISSING, Agreement


class Staffing(NamedTuple):
    annotators: int
    items_by_labels: Counter[int]
    """How many items had one label, how many two, and so on."""


def staffing_at_release(gold: GoldStandard, campaign: Campaign) -> Staffing:
    answers = data_frame(_judgements(gold, campaign, ~Q(label="")), "item", "annotator")
    labels_an_item = answers.groupby("item")["annotator"].nunique()
    return Staffing(answers["annotator"].nunique(), Counter(labels_an_item.tolist()))


def agreement_at_release(gold: GoldStandard, campaign: Campaign) -> Agreement:
    judgements = _judgements(gold, campaign, Q(last_independent__isnull=False)).filter(independent=True)
    given = data_frame(judgements.order_by("id"), "item", "annotator", "label", "item__group")
    labels = gold.project.kind.label_ids
    groups = given.groupby("item")["item__group"].first()
    given["code"] = pd.Index(labels).get_indexer(pd.Index(given["label"]))
    last = given.drop_duplicates(["item", "annotator"], keep="last")
    return Agreement(
        by_item_and_annotator(last, "code", groups.index, MISSING, np.int16),
        Partition.of(groups).codes,
        len(labels),
    )


def _judgements(gold: GoldStandard, campaign: Campaign, of_seat: Q) -> QuerySet[Judgement]:
    seen, released = sight_of_release(gold.resource.created_by, campaign), gold.resource.created
    seated = Exists(seen.seats.filter(of_seat, item=OuterRef("item"), annotator=OuterRef("annotator")))
    return (
        seen.history.exclude(source__withdrawn__lte=released)
        # An import that was withdrawn after the release has lost its seats.
        .filter(seated | Q(source__withdrawn__isnull=False), item__round=Round.MAIN, created__lte=released)
        .exclude(item__origin=ItemOrigin.PROPOSED)
    )
