"""The figures of the agreement dashboard, and the items behind each."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Max

from annotation.models import Campaign
from evaluation.agreement.ratings import Partition, Ratings, distinct_names
from lexapp.induction.frames.bands import BANDS
from lexapp.induction.valency.cells import CELLS
from lexapp.metrics.agreement import MISSING, Agreement, Summary
from lexapp.metrics.estimate import Estimate


@dataclass(frozen=True)
class Headline:
    summary: Summary
    cohen_kappa: Estimate
    why_low: str | None
    """Says so if one label dominates, and keeps kappa and alpha low."""


@dataclass(frozen=True)
class Part:
    """One band, frame, verb, day or week."""

    name: str
    summary: Summary


@dataclass(frozen=True)
class LabelFigures:
    label: str
    judgements: int
    specific: Estimate
    kappa: Estimate


@dataclass(frozen=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True)
class AnnotatorFigures:
    person: Person
    judgements: int
    median_seconds: float | None
    label_shares: dict[str, float | None]
    observed: Estimate
    kappa: Estimate


@dataclass(frozen=True)
class PairFigures:
    first: Person
    second: Person
    observed: Estimate
    cohen_kappa: Estimate
    confusion: list[list[int]]


@dataclass(frozen=True)
class AgreementReport:
    round: str
    labels: list[str]
    items: int
    """All that the reader may see, whether they entered the figures or not."""
    proposed_items: int
    overall: Headline
    accepted_or_not: Headline | None
    """The first label against all the others, where there are several."""
    score_visitors: list[Person]
    without_visitors: Headline | None
    confusion: list[list[int]]
    """Pairs of judgements on one item."""
    confusion_items: list[list[int]]
    """The items that those pairs are on."""
    by_label: list[LabelFigures]
    by_stratum: list[Part]
    by_group: list[Part]
    period: str
    by_period: list[Part]
    pairs: list[PairFigures]
    annotators: list[AnnotatorFigures]


@dataclass(frozen=True)
class ItemSelection:
    """Which items lie behind a number. Each field that is set narrows them down."""

    first_label: str = ""
    second_label: str = ""
    first: int | None = None
    """A user's id. With `second` and both labels, this is a cell of their confusion matrix."""
    second: int | None = None
    group: str = ""
    stratum: str = ""
    period: str = ""
    left_out: bool = False
    """The items that did not enter the figures, in place of those that did."""


def agreement_report(ratings: Ratings) -> AgreementReport:
    agreement, labels = ratings.agreement, ratings.seen.campaign.project.kind.label_ids
    people = [Person(*named) for named in distinct_names(ratings.annotators).items()]
    names = [label.name for label in ratings.seen.campaign.project.kind.labels]
    visitors = ratings.score_visitors
    period, periods = ratings.periods
    strata = {part.name: part for part in _parts(agreement, ratings.strata)}
    return AgreementReport(
        round=ratings.round,
        labels=labels,
        items=len(ratings.item_ids),
        proposed_items=int(ratings.proposed.sum()),
        overall=_headline(agreement, names),
        accepted_or_not=(
            _headline(agreement.collapsed([0] + [1] * (len(labels) - 1)), [names[0], "Spurious"])
            if len(labels) > 2
            else None
        ),
        score_visitors=[people[ratings.annotators.index(visitor)] for visitor in visitors],
        without_visitors=_headline(ratings.without(visitors).agreement, names) if visitors else None,
        confusion=agreement.confusion(),
        confusion_items=agreement.confused_items(),
        by_label=[
            LabelFigures(label, each.judgements, each.specific, each.kappa)
            for label, each in zip(labels, agreement.labels(), strict=True)
        ],
        by_stratum=[strata[name] for name in (*BANDS, *CELLS) if name in strata],
        by_group=_parts(agreement, ratings.groups),
        period=period,
        by_period=[part for part in _parts(agreement, periods) if part.summary.items],
        pairs=[
            PairFigures(
                people[each.first], people[each.second], each.observed, each.cohen_kappa, each.confusion
            )
            for each in agreement.pairs
        ],
        annotators=[
            AnnotatorFigures(
                person,
                each.judgements,
                _median(seconds),
                dict(zip(labels, each.label_shares, strict=True)),
                each.observed,
                each.kappa,
            )
            for person, each, seconds in zip(people, agreement.annotators(), ratings.seconds.T, strict=True)
        ],
    )


def selected_items(ratings: Ratings, selection: ItemSelection) -> list[int]:
    agreement, labels = ratings.agreement, ratings.seen.campaign.project.kind.label_ids
    chosen = agreement.entered != selection.left_out
    for partition, name in [
        (ratings.groups, selection.group),
        (ratings.strata, selection.stratum),
        (ratings.periods[1], selection.period),
    ]:
        if name:
            chosen &= partition.holds(name)
    ids = [annotator.id for annotator in ratings.annotators]
    given = [label for label in (selection.first_label, selection.second_label) if label]
    if not {selection.first, selection.second} <= {None, *ids} or not set(given) <= set(labels):
        return []
    for user_id, label in [
        (selection.first, selection.first_label),
        (selection.second, selection.second_label),
    ]:
        if user_id is not None:
            column = ratings.labels[:, ids.index(user_id)]
            chosen &= column == labels.index(label) if label else column != MISSING
    for label in given:
        chosen &= (ratings.labels == labels.index(label)).sum(axis=1) >= given.count(label)
    return ratings.item_ids[chosen].tolist()


def pairs_behind(ratings: Ratings, selection: ItemSelection) -> int | None:
    """For a cell of everybody's confusion matrix, its count. It has more pairs of judgements than items."""
    labels = ratings.seen.campaign.project.kind.label_ids
    cell = selection.first_label, selection.second_label
    if selection != ItemSelection(*cell) or not set(cell) <= set(labels):
        return None
    return ratings.agreement.confusion()[labels.index(cell[0])][labels.index(cell[1])]


def last_judgement(campaign: Campaign) -> str:
    """Changes whenever a figure may have, and shows no label."""
    last = campaign.seats.aggregate(last=Max("latest", default=0))["last"]
    return f"{last}-{campaign.imports.exclude(withdrawn=None).count()}-{campaign.item_count}"


def _headline(agreement: Agreement, label_names: list[str]) -> Headline:
    return Headline(agreement.overall(), agreement.cohen_kappa(), agreement.why_low(label_names))


def _parts(agreement: Agreement, partition: Partition) -> list[Part]:
    return [Part(partition.names[code], summary) for code, summary in agreement.by(partition.codes).items()]


def _median(seconds: np.ndarray) -> float | None:
    timed = seconds[~np.isnan(seconds)]
    return round(float(np.median(timed)), 2) if timed.size else None
