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
from evaluation.agreement.ratings import Partition
from evaluation.models import GoldStandard
from lexapp.metrics.agreement import MISSING, Agreement


class Staffing(NamedTuple):
    annotators: int
    items_by_labels: Counter[int]
    """How many items had one label, how many two, and so on."""


def staffing_at_release(gold: GoldStandard, campaign: Campaign) -> Staffing:
    answers = _table(_judgements(gold, campaign, ~Q(label="")), "item", "annotator")
    labels_an_item = answers.groupby("item")["annotator"].nunique()
    return Staffing(answers["annotator"].nunique(), Counter(labels_an_item.tolist()))


def agreement_at_release(gold: GoldStandard, campaign: Campaign) -> Agreement:
    judgements = _judgements(gold, campaign, Q(last_independent__isnull=False)).filter(independent=True)
    given = _table(judgements.order_by("id"), "item", "annotator", "label", "item__group")
    given["code"] = given["label"].map(
        {label: code for code, label in enumerate(gold.project.kind.label_ids)}
    )
    last = given.groupby(["item", "annotator"])["code"].last().unstack(fill_value=MISSING)
    groups = Partition.of(given.groupby("item")["item__group"].first().to_numpy())
    return Agreement(last.to_numpy(np.int16), groups.codes, len(gold.project.kind.labels))


def _table(rows: QuerySet[Judgement], *columns: str) -> pd.DataFrame:
    return pd.DataFrame(rows.values_list(*columns).iterator(), columns=columns, dtype=object).infer_objects()


def _judgements(gold: GoldStandard, campaign: Campaign, of_seat: Q) -> QuerySet[Judgement]:
    seen, released = sight_of_release(gold.resource.created_by, campaign), gold.resource.created
    seated = Exists(seen.seats.filter(of_seat, item=OuterRef("item"), annotator=OuterRef("annotator")))
    return (
        seen.history.exclude(source__withdrawn__lte=released)
        # An import that was withdrawn after the release has lost its seats.
        .filter(seated | Q(source__withdrawn__isnull=False), item__round=Round.MAIN, created__lte=released)
        .exclude(item__origin=ItemOrigin.PROPOSED)
    )
