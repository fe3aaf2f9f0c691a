"""Releasing a gold standard: a numbered version that never changes."""

import hashlib
import json
from dataclasses import asdict
from functools import partial

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

import lexapp
from annotation.adjudication.consensus import lineage
from annotation.imports.withdrawal import settle_interrupted_imports
from annotation.models import Campaign, Purpose
from evaluation.gold.draft import GoldDraft
from evaluation.gold.feeding import fill_lexicons
from evaluation.gold.settled import GoldEntry, write_entries, write_settled
from evaluation.models import GoldStandard
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Lexicon
from lexapp.progress import Progress
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.jobs.long_writes import Written, result_of, start_write
from lexapp.projects.models import JobState, LongWrite, Resource, ResourceType, lock_project
from lexapp.transactions import change


def start_release(user: User, campaign: Campaign, note: str = "") -> LongWrite:
    require_role(user, campaign.project, LEADS)
    rows = sum(each.items.count() for each in lineage(campaign))
    rows += len(campaign.reference.lexicon.entries) if campaign.reference else 0
    title, origin = f"Releasing “{campaign}”", reverse("gold_release", args=[campaign.id])
    return start_write(user, campaign.project, title, origin, rows, partial(_release, campaign, note))


def release(user: User, campaign: Campaign, note: str = "") -> GoldStandard:
    """Waits for it."""
    return GoldStandard.objects.get(id=result_of(start_release(user, campaign, note)))


def _release(campaign: Campaign, note: str, write: LongWrite, progress: Progress) -> Written:
    user = write.created_by
    progress("Gathering the verdicts", 0)
    settle_interrupted_imports()
    draft = GoldDraft.of(user, campaign)
    items, entries = draft.items, draft.entries
    if not items:
        raise InputError("No item is settled yet, so there is nothing to release.")
    accepted = _lexicon(entries, accepted=True)
    resource = Resource(
        project=campaign.project,
        type=ResourceType.GOLD,
        created_by=user,
        state=JobState.DONE,
        finished=timezone.now(),
        confirmed=True,
        preview=asdict(accepted.preview()),
        checksum=hashlib.sha256(json.dumps([entries, items], check_circular=False).encode()).hexdigest(),
    )
    harvest = any(each.purpose == Purpose.HARVEST for each in draft.campaigns)
    gold = GoldStandard(
        project=campaign.project,
        campaign=campaign,
        resource=resource,
        note=note.replace("\0", "").strip(),
        version=lexapp.__version__,
        harvest=harvest,
        is_estimate=all(each.random_sample for each in draft.campaigns) and not harvest,
        strata=draft.campaigns[0].strata,
        reference=campaign.reference,
        unsettled=len(draft.unsettled),
    )
    progress("Writing the files", 0)
    # The files come first: writing them inside the transaction would hold up every annotator.
    try:
        write_settled(gold.settled_path, items)
        write_entries(gold.entries_path, entries)
        accepted.save(resource.lexicon_path)
        _lexicon(entries, accepted=False).save(resource.rejected_path)
        _publish(gold)
    except BaseException:
        resource.clean_up()
        raise
    fill_lexicons(campaign.project, progress)
    return Written(gold.id, "gold", f"{gold} is released.")


@change
def _publish(gold: GoldStandard) -> None:
    # On PostgreSQL, two releases would otherwise take the same number.
    lock_project(gold.project_id)
    last = gold.campaign.gold_standards.select_related("resource").first()
    if last and (last.resource.checksum, last.note) == (gold.resource.checksum, gold.note):
        raise InputError(f"Nothing has changed since {str(last).lower()}.")
    gold.number = gold.project.gold_standards.aggregate(last=Max("number", default=0))["last"] + 1
    gold.resource.name = f"{gold} ({gold.campaign.name[:170]})"
    gold.resource.save()
    gold.save()


def _lexicon(entries: list[GoldEntry], accepted: bool) -> Lexicon:
    chosen = [each.entry for each in entries if each.accepted == accepted]
    return Lexicon(chosen, "Gold standard", len(chosen))
