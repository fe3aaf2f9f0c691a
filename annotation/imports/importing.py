"""Importing judgements made elsewhere: upload, preview, confirm. No answer given in lexapp is replaced."""

import shutil
from collections.abc import Iterable
from pathlib import PurePath

from annotation.imports.answers import JudgementFile, read_judgement_file
from annotation.imports.entries import entries_of_table
from annotation.imports.people import is_heading
from annotation.imports.plan import ImportOptions, ImportPlan, ImportPreview
from annotation.imports.storing import store_answers
from annotation.models import Campaign, JudgementImport
from annotation.planning.campaigns import create_campaign
from annotation.planning.plans import Plan
from annotation.planning.sampling import Tabled
from annotation.queue import pool
from annotation.visibility import sight
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.files.store import checksum, new_path
from lexapp.judgements.columns import read_sheet
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Resource, Run
from lexapp.transactions import change


def upload_judgements(user: User, campaign: Campaign, name: str, chunks: Iterable[bytes]) -> JudgementImport:
    require_role(user, campaign.project, LEADS)
    _require_open(campaign)
    upload = _received(user, name, chunks)
    upload.campaign = campaign
    change(upload.save)()
    return upload


def upload_again(user: User, earlier: JudgementImport) -> JudgementImport:
    return upload_judgements(user, earlier.campaign, earlier.name, [earlier.path.read_bytes()])


def campaign_from_table(
    user: User, run: Run, name: str, chunks: Iterable[bytes], reference: Resource | None = None
) -> JudgementImport:
    """Starts a campaign on the table's items. Its judgements still wait for their preview to be confirmed."""
    require_role(user, run.project, LEADS)
    upload = _received(user, name, chunks)
    try:
        design = Tabled(entries_of_table(upload.path, run), reference)
        # One seat an item: the import adds one for each further person who judged it.
        upload.campaign = create_campaign(user, run, Plan(PurePath(upload.name).stem, design, judges=1))
    except BaseException:
        shutil.rmtree(upload.folder)
        raise
    change(upload.save)()
    return upload


def _received(user: User, name: str, chunks: Iterable[bytes]) -> JudgementImport:
    upload = JudgementImport(name=PurePath(name).name.lstrip(".")[-60:] or "judgements", created_by=user)
    with new_path(upload.path) as scratch, scratch.open("wb") as stream:
        stream.writelines(chunks)
    upload.checksum = checksum(upload.path)
    return upload


@change
def discard_import(user: User, upload: JudgementImport) -> None:
    require_role(user, upload.campaign.project, LEADS)
    pool.lock(upload.campaign)
    if not JudgementImport.objects.filter(id=upload.id, stored=None).delete()[0]:
        raise InputError("This table has been imported, so it stays on record. You can withdraw it.")


def column_names(user: User, upload: JudgementImport) -> list[str]:
    """Those that can be told apart by name; none if the file is no table."""
    require_role(user, upload.campaign.project, LEADS)
    try:
        names = [column.name for column in read_sheet(upload.path).columns]
    except InputError:
        return []
    return [name for name in names if names.count(name) == 1]


def preview_import(user: User, upload: JudgementImport, options: ImportOptions) -> ImportPreview:
    return ImportPlan(upload, _read(user, upload, options), options).preview(user)


def confirm_import(user: User, upload: JudgementImport, options: ImportOptions) -> int:
    """Returns how many judgements were stored."""
    count = _store(upload, _read(user, upload, options), options)
    # The lead has the table before them, which is a look at its labels.
    sight(user, upload.campaign)
    return count


def _read(user: User, upload: JudgementImport, options: ImportOptions) -> JudgementFile:
    require_role(user, upload.campaign.project, LEADS)
    _require_open(upload.campaign)
    return read_judgement_file(upload.path, upload.campaign, options.layout, options.is_label)


def _require_open(campaign: Campaign) -> None:
    if not campaign.takes_answers:
        raise InputError("The campaign is closed. Open it again to add judgements.")


@change
def _store(upload: JudgementImport, file: JudgementFile, options: ImportOptions) -> int:
    campaign = upload.campaign
    pool.lock(campaign)
    _require_open(campaign)
    plan = ImportPlan(upload, file, options)
    waiting = JudgementImport.objects.filter(id=upload.id, stored=None)
    if not waiting.exists():
        raise InputError("This table has already been imported or discarded.")
    if plan.unnamed:
        raise InputError(f"Say whose labels the column “{plan.unnamed[0]}” holds.")
    if unknown := [spelt for spelt, label in plan.labels.items() if not label]:
        raise InputError(f"Say which label “{unknown[0]}” stands for.")
    if not plan.new:
        raise InputError("The table has no judgement to add to this campaign.")
    people = {name: plan.people[name] for name in sorted({answer.annotator for answer in plan.new})}
    for person in people.values():
        if person.id is None:
            person.save()
    named = {name: each.id for name, each in people.items() if not is_heading(name, campaign.project)}
    waiting.update(stored=len(plan.new), people=named)
    upload.builds_on.set(plan.builds_on)
    store_answers(upload, plan.new, people, plan.labels, plan.seats)
    pool.recount(campaign)
    return len(plan.new)
