"""A round's independent labels as arrays, from which every agreement figure is computed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
import pandas as pd
from django.db import connection
from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast, Left

from annotation.exposure import OutOfKappa, out_of_kappa
from annotation.models import Campaign, ItemOrigin, Round
from annotation.visibility import Sight, sight
from lexapp.accounts.models import User
from lexapp.judgements.columns import label_key
from lexapp.metrics.agreement import MISSING, Agreement
from lexapp.projects.access import READERS, require_role

_DAYS_SHOWN = 21
_A_MONDAY = np.datetime64("1970-01-05")


@dataclass(frozen=True)
class Partition:
    """Items sorted into frames, bands or weeks."""

    names: list[str]
    codes: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> Self:
        codes, names = pd.factorize(values, sort=True)
        return cls(names.tolist(), codes)

    def holds(self, name: str) -> np.ndarray:
        return self.codes == (self.names.index(name) if name in self.names else -1)


@dataclass(frozen=True, eq=False)
class Ratings:
    """Rows are items, in order of id; columns are annotators."""

    seen: Sight
    round: str
    item_ids: np.ndarray
    proposed: np.ndarray
    groups: Partition
    strata: Partition
    annotators: list[User]
    labels: np.ndarray
    seconds: np.ndarray
    days: np.ndarray

    @cached_property
    def agreement(self) -> Agreement:
        # Whoever proposes an item has already said yes to it.
        counted = np.where(self.proposed[:, None], MISSING, self.labels)
        return Agreement(counted, self.groups.codes, len(self.seen.campaign.project.kind.labels))

    @cached_property
    def periods(self) -> tuple[str, Partition]:
        """`day` or `week`, and the one in which each item got its last independent label."""
        last = self.days.max(axis=1, initial=0)
        judged = last[last > 0]
        weekly = judged.size > 0 and np.ptp(judged) > _DAYS_SHOWN
        if weekly:
            last = last - (last - _A_MONDAY.astype(int)) % 7
        starts, codes = np.unique(last, return_inverse=True)
        return "week" if weekly else "day", Partition(
            starts.astype("datetime64[D]").astype(str).tolist(), codes
        )

    @cached_property
    def score_visitors(self) -> list[User]:
        """Those who had browsed the run's scores before they gave one of these labels."""
        visits = self.seen.campaign.run.visits.filter(user__in=self.annotators).select_related("user")
        seats = self.seen.seats.filter(round=self.round)
        return [
            visit.user
            for visit in visits.order_by("user")
            if seats.filter(annotator=visit.user, last_independent__created__gte=visit.first_seen).exists()
        ]

    @cached_property
    def out_of_kappa(self) -> list[OutOfKappa]:
        campaign = self.seen.campaign
        # The search goes through every seat, and mostly finds that all answers are here.
        if self.round == campaign.round and (self.labels != MISSING).sum() == campaign.answer_count:
            return []
        return out_of_kappa(self.seen.seats.filter(round=self.round))

    def without(self, people: list[User]) -> Self:
        kept = [column for column, user in enumerate(self.annotators) if user not in people]
        columns: dict[str, Any] = {
            name: getattr(self, name)[:, kept] for name in ("labels", "seconds", "days")
        }
        return replace(self, annotators=[self.annotators[column] for column in kept], **columns)


def ratings(user: User, campaign: Campaign, round: str = Round.MAIN) -> Ratings:
    require_role(user, campaign.project, READERS)
    seen = sight(user, campaign)
    seats = seen.seats.filter(round=round, last_independent__isnull=False).annotate(
        day=timestamp("last_independent__created", 10)
    )
    # The labels first: an item that appears between the two queries then does no harm.
    given = _records(
        seats,
        item=int,
        annotator=int,
        independent_label=object,
        last_independent__seconds=float,
        day="datetime64[D]",
    )
    items = _records(
        seen.items.filter(round=round).order_by("id"), id=int, group=object, stratum=object, origin=object
    )
    columns, people = pd.factorize(given["annotator"], sort=True)
    codes = pd.Index(campaign.project.kind.label_ids).get_indexer(pd.Index(given["independent_label"]))
    cells = np.searchsorted(items["id"], given["item"]), columns

    def matrix(values: np.ndarray, absent: float, dtype: type) -> np.ndarray:
        filled: np.ndarray = np.full((len(items), len(people)), absent, dtype)
        filled[cells] = values
        return filled

    return Ratings(
        seen,
        round,
        items["id"],
        items["origin"] == ItemOrigin.PROPOSED.value,
        Partition.of(items["group"]),
        Partition.of(items["stratum"]),
        list(User.objects.filter(id__in=people.tolist()).order_by("id")),
        matrix(codes, MISSING, np.int16),
        matrix(given["last_independent__seconds"], np.nan, np.float32),
        matrix(given["day"].astype(int), 0, np.int32),
    )


def timestamp(field: str, characters: int) -> Left:
    """The start of a time as text, in UTC. Making a datetime for each row would cost more than the query."""
    return Left(Cast(field, CharField()), characters)


def distinct_names(people: Iterable[User]) -> dict[int, str]:
    """Names by user id. Namesakes get their user name too, or a table would merge their judgements."""
    people = list(people)
    uses = Counter(label_key(str(person)) for person in people)
    return {
        person.id: str(person) if uses[label_key(str(person))] == 1 else f"{person} ({person.username})"
        for person in people
    }


def _records(rows: QuerySet[Any], **types: Any) -> np.ndarray:
    """Straight into an array: a list of all the rows would keep the garbage collector busy."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.values_list(*types).query.sql_with_params())
        return np.fromiter(chain.from_iterable(iter(lambda: cursor.fetchmany(500), [])), list(types.items()))
