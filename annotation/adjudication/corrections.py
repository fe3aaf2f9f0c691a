"""Corrections that keep an accepted item out of the gold standard."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from annotation.adjudication.consensus import Outcome, lineage, offered_corrections, outcomes
from annotation.models import Campaign, Decision, Item, Round, Seat
from annotation.visibility import Sight, sight
from lexapp.lexicons.lexicon import Entry


class LeftOut(NamedTuple):
    judged: Entry
    corrected: Entry
    explanation: str


def left_out(
    accepted: Iterable[tuple[Entry, Entry]], rejected: Container[Entry], verbs: Container[str] | None
) -> list[LeftOut]:
    """`accepted` are as judged and as corrected. `verbs` are those that DV+ covers, or None if it is no DV+."""
    found = []
    for judged, corrected in accepted:
        if corrected in rejected:
            cause = "was judged wrong in this frame"
        elif verbs is not None and corrected.lemma not in verbs:
            cause = "is outside the sample of verbs that DV+ covers"
        else:
            continue
        before, after = (
            each.lemma if judged.pos == corrected.pos else f"{each.lemma} ({each.pos or 'untagged'})"
            for each in (judged, corrected)
        )
        explanation = (
            f"“{before}” is left out of the gold standard: it is corrected to “{after}”, which {cause}."
        )
        found.append(LeftOut(judged, corrected, explanation))
    return found


def left_out_by(seen: Sight, asked: Iterable[Outcome]) -> defaultdict[int, list[LeftOut]]:
    """By item id: the item itself, or those that are corrected to it. It tells of no label that is hidden."""
    accepting, found = seen.campaign.project.kind.accepting.id, defaultdict[int, list[LeftOut]](list)
    suspects = [each for each in asked if each.label and (each.label != accepting or any(each.correction))]
    if not suspects:
        return found
    campaigns = {campaign.id: campaign for campaign in lineage(seen.campaign)}
    related = _settled_around(campaigns.values(), suspects)
    rejected = {entry: each for entry, each in related.items() if each.label != accepting}
    accepted = [(entry, each.corrected) for entry, each in related.items() if each.label == accepting]
    verbs = None
    if seen.campaign.reference_id:
        items = Item.objects.filter(campaign__in=campaigns, round=Round.MAIN)
        verbs = set(
            items.filter(lemma__in={each.lemma for _, each in accepted}).values_list("lemma", flat=True)
        )

    def is_shown(outcome: Outcome) -> bool:
        own = outcome.campaign_id == seen.campaign.id
        view = seen if own else sight(seen.user, campaigns[outcome.campaign_id])
        return view.items.filter(id=outcome.item_id).exists()

    for each in left_out(accepted, rejected, verbs):
        involved = list(filter(None, [related[each.judged], rejected.get(each.corrected)]))
        if set(involved).intersection(suspects) and all(map(is_shown, involved)):
            for outcome in involved:
                found[outcome.item_id].append(each)
    return found


def all_left_out(seen: Sight, round: str) -> list[LeftOut]:
    items = seen.items.filter(round=round)
    decided = Decision.objects.exclude(corrected_lemma="", corrected_pos="").values("item")
    corrected = outcomes(items.filter(Q(id__in=list(offered_corrections(items))) | Q(id__in=decided)))
    return sorted(set().union(*left_out_by(seen, corrected).values()))


def _settled_around(campaigns: Collection[Campaign], centres: list[Outcome]) -> dict[Entry, Outcome]:
    """What shares a frame and a lemma with one of them, as judged or as corrected. A later campaign holds."""
    lemmas = {entry.lemma for each in centres for entry in (each.entry, each.corrected)}
    items = Item.objects.filter(
        Q(lemma__in=lemmas)
        | Exists(Decision.objects.filter(item=OuterRef("pk"), corrected_lemma__in=lemmas))
        | Exists(Seat.objects.filter(item=OuterRef("pk"), latest__corrected_lemma__in=lemmas)),
        campaign__in=campaigns,
        round=Round.MAIN,
        frame__in={each.entry.frame for each in centres},
    )
    found = outcomes(Item.objects.filter(id__in=list(items.values_list("id", flat=True))))
    return {each.entry: each for each in sorted(found) if each.label}
