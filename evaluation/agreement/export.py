"""Judgements as tables. `lexapp agreement` gives the dashboard's figures for either of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.db.models import Case, F, FilteredRelation, Min, Q, Value, When

from annotation.models import Campaign, ItemOrigin, Round
from annotation.pseudonyms import Pseudonyms
from annotation.visibility import Sight, sight
from evaluation.agreement.ratings import Ratings, distinct_names, timestamp
from lexapp.accounts.models import User
from lexapp.files.export import Rows
from lexapp.judgements.layout import ITEM_COLUMNS
from lexapp.metrics.agreement import MISSING
from lexapp.projects.access import READERS, require_role

Table = tuple[Sequence[str], Rows]

JUDGEMENT_COLUMNS = (
    *("frame", "lemma", "pos", "group", "band", "round", "item_origin", "annotator", "label"),
    *("counted", "current", "independent", "unsure", "corrected_lemma", "corrected_pos", "comment"),
    *("seconds", "guidelines_version", "time", "seen_in", "withdrawn"),
)


class _Naming:
    """What a download calls people, in its columns and wherever someone has written of them."""

    def __init__(self, seen: Sight, anonymised: bool) -> None:
        if anonymised:
            # Pseudonyms go by who judged first, so that they stay the same from one download to the next.
            first = seen.history.values_list("annotator").annotate(first=Min("id")).order_by("first")
            self.names = {user_id: f"annotator {number}" for number, (user_id, _) in enumerate(first, 1)}
        else:
            self.names = distinct_names(User.objects.filter(id__in=seen.history.values("annotator")))
        self.in_text: Callable[[str], str] = (
            Pseudonyms(seen.campaign.project, self.names).in_text if anonymised else str
        )


def judgement_download(user: User, campaign: Campaign, anonymised: bool = False) -> tuple[str, Table]:
    """Its title, and a row for every answer that was ever given, drawn from the database as it is written."""
    require_role(user, campaign.project, READERS)
    seen = sight(user, campaign)
    naming = _Naming(seen, anonymised)
    return f"{naming.in_text(campaign.name)} judgements", (JUDGEMENT_COLUMNS, _judgement_rows(seen, naming))


def item_download(ratings: Ratings, anonymised: bool = False) -> tuple[str, Table]:
    """Its title, and a row for each item, with its independent labels and whether it entered the figures."""
    naming = _Naming(ratings.seen, anonymised)
    heads = [naming.names[annotator.id] for annotator in ratings.annotators]
    heads = [f"{head} (annotator)" if head.casefold() in ITEM_COLUMNS else head for head in heads]
    title = f"{naming.in_text(ratings.seen.campaign.name)} items"
    return title, ((*ITEM_COLUMNS, *heads), _item_rows(ratings))


def _judgement_rows(seen: Sight, naming: _Naming) -> Iterator[Sequence[Any]]:
    seat = FilteredRelation("item__seats", condition=Q(item__seats__annotator=F("annotator")))
    reported = Q(seat__last_independent=F("id"), item__round=Round.MAIN) & ~Q(
        item__origin=ItemOrigin.PROPOSED
    )
    rows = (
        # Someone whose first answer arrives during the download has no name in it yet.
        seen.history.filter(annotator__in=naming.names)
        .alias(seat=seat)
        .order_by("item__position", "item__id", "id")
        .values_list(
            *("item__frame", "item__lemma", "item__pos", "item__group", "item__stratum", "item__round"),
            *("item__origin", "annotator", "label"),
            *map(_flag, [reported, Q(seat__latest=F("id")), Q(independent=True), Q(unsure=True)]),
            *("corrected_lemma", "corrected_pos", "comment", "seconds", "guidelines__version"),
            *(timestamp("created", 19), "seen_in", _flag(Q(source__withdrawn__isnull=False))),
        )
    )
    annotator, lemma, comment, seen_in = map(
        JUDGEMENT_COLUMNS.index, ("annotator", "corrected_lemma", "comment", "seen_in")
    )
    for row in map(list, rows.iterator()):
        row[annotator] = naming.names[row[annotator]]
        if row[comment] or row[seen_in]:
            row[comment], row[seen_in] = naming.in_text(row[comment]), naming.in_text(row[seen_in])
        # The verb *mark* is no name, but people also write remarks into this field.
        if row[lemma] and not (row[lemma].islower() and row[lemma].isalpha()):
            row[lemma] = naming.in_text(row[lemma])
        yield row


def _flag(condition: Q) -> Case:
    return Case(When(condition, then=Value("yes")), default=Value("no"))


def _item_rows(ratings: Ratings) -> Iterator[Sequence[Any]]:
    spelt = {MISSING: ""} | dict(enumerate(ratings.seen.campaign.project.kind.label_ids))
    items = ratings.seen.campaign.items.filter(round=ratings.round).order_by("id")
    rows = {item_id: row for row, item_id in enumerate(ratings.item_ids.tolist())}
    for item_id, *item in items.values_list("id", "frame", "lemma", "pos", "group", "stratum").iterator():
        if (row := rows.get(item_id)) is not None:
            reason = (
                "proposed by an annotator" if ratings.proposed[row] else "fewer than two independent labels"
            )
            counted = ("yes", "") if ratings.agreement.entered[row] else ("no", reason)
            yield *item, *counted, *map(spelt.get, ratings.labels[row].tolist())
