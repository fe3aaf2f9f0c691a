"""Releasing a gold standard: a numbered version that never changes."""

import hashlib
import json
from collections import defaultdict
from dataclasses import asdict

import numpy as np
from django.db.models import Max
from django.utils import timezone

import lexapp
from annotation.consensus import Outcome, lineage, main_items, outcomes
from annotation.models import Campaign, Pin, Purpose, Seat
from evaluation.models import GoldStandard
from evaluation.settled import Sentence, SettledItem, write_settled
from lexapp.errors import InputError
from lexapp.files.store import numbers
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import JobState, Resource, ResourceType, Run, User
from lexapp.projects.transactions import change

FORMAT = "Gold standard"


def release(user: User, campaign: Campaign, note: str = "") -> GoldStandard:
    require_role(user, campaign.project, LEADS)
    campaigns = lineage(campaign)
    items, unsettled = _gather(campaigns)
    if not items:
        raise InputError("No item is settled yet, so there is nothing to release.")
    first = campaigns[0]
    harvest = any(each.purpose == Purpose.HARVEST for each in campaigns)
    accepted, rejected = _lexicons(items, campaign.project.kind.accepting.id, first.reference)
    resource = Resource(
        project=campaign.project,
        type=ResourceType.GOLD,
        created_by=user,
        state=JobState.DONE,
        finished=timezone.now(),
        confirmed=True,
        preview=asdict(accepted.preview()),
        checksum=hashlib.sha256(json.dumps([accepted.entries, items]).encode()).hexdigest(),
    )
    gold = GoldStandard(
        project=campaign.project,
        campaign=campaign,
        resource=resource,
        note=note.strip(),
        version=lexapp.__version__,
        harvest=harvest,
        is_estimate=first.random_sample and not harvest,
        strata=first.strata,
        reference=first.reference,
        unsettled=unsettled,
    )
    # The files come first: writing them inside the transaction would hold up every annotator.
    try:
        write_settled(gold.settled_path, items)
        accepted.save(resource.lexicon_path)
        rejected.save(resource.rejected_path)
        _publish(gold)
    except BaseException:
        resource.clean_up()
        raise
    return gold


@change
def _publish(gold: GoldStandard) -> None:
    gold.number = gold.project.gold_standards.aggregate(last=Max("number", default=0))["last"] + 1
    gold.resource.name = f"{gold} ({gold.campaign})"[:200]
    gold.resource.save()
    gold.save()


def _gather(campaigns: list[Campaign]) -> tuple[list[SettledItem], int]:
    """The settled items, and how many are not. Where two campaigns settled an item, the later one holds."""
    settled: dict[Entry, SettledItem] = {}
    open_groups: dict[Entry, str] = {}
    for campaign in campaigns:
        found = outcomes(main_items(campaign))
        open_groups |= {outcome.entry: outcome.group for outcome in found if not outcome.label}
        settled |= {item.judged: item for item in _settled(campaign, [each for each in found if each.label])}
    open_groups = {entry: group for entry, group in open_groups.items() if entry not in settled}
    unfinished = set(open_groups.values())
    items = [item._replace(group_settled=item.group not in unfinished) for item in settled.values()]
    return sorted(items, key=lambda item: (item.group, item.judged)), len(open_groups)


def _settled(campaign: Campaign, found: list[Outcome]) -> list[SettledItem]:
    votes, comments, pins = defaultdict(list), defaultdict(list), defaultdict(set)
    seats = Seat.objects.filter(campaign=campaign).exclude(label="")
    for item_id, label, comment in seats.values_list("item_id", "label", "latest__comment"):
        votes[item_id].append(label)
        if comment:
            comments[item_id].append(comment)
    for item_id, keyword in Pin.objects.filter(item__campaign=campaign).values_list("item_id", "keyword"):
        pins[item_id].add(keyword)
    return [
        SettledItem(
            *outcome.entry,
            *outcome.correction,
            label=outcome.label,
            origin=outcome.origin,
            item_origin=outcome.item_origin,
            group=outcome.group,
            stratum=outcome.stratum,
            group_settled=False,
            cause=outcome.cause,
            votes=sorted(votes[outcome.item_id]),
            comments=sorted(comments[outcome.item_id]),
            evidence=_evidence(campaign.run, outcome.candidate_row, pins[outcome.item_id]),
        )
        for outcome in found
    ]


def _evidence(run: Run, row: int | None, pinned: set[int]) -> list[Sentence]:
    if run.corpus is None:
        return []
    keywords = sorted(pinned)
    if not keywords and row is not None:
        starts = [support.start for support in run.induction.supports(row) if support.size]
        keywords = numbers(run.induction.hits, "keyword")[starts[:1]].tolist()
    corpus = run.corpus.corpus
    return [
        Sentence(
            text=corpus.text.printed(sentence),
            english=corpus.source.printed(sentence) if corpus.source else "",
            pinned=bool(pinned),
        )
        for sentence in dict.fromkeys(corpus.text.sentence_of(np.array(keywords)).tolist())
    ]


def _lexicons(
    items: list[SettledItem], accepting: str, reference: Resource | None
) -> tuple[Lexicon, Lexicon]:
    rejected = {item.judged for item in items if item.label != accepting}
    # A correction cannot bring in an entry that was itself judged wrong.
    accepted = {item.entry for item in items if item.label == accepting} - rejected
    if reference:
        verbs = {item.lemma for item in items}
        accepted |= {entry for entry in reference.lexicon.entries if entry.lemma in verbs} - rejected
    return Lexicon(sorted(accepted), FORMAT, len(accepted)), Lexicon(sorted(rejected), FORMAT, len(rejected))
