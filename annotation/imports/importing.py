"""Importing judgements made elsewhere: upload, preview, confirm. No answer given in lexapp is replaced."""

from collections.abc import Iterable
from functools import partial
from pathlib import PurePath

from django.urls import reverse

from annotation.access import lead_lock
from annotation.imports.answers import JudgementFile, read_judgement_file
from annotation.imports.entries import entries_of_table
from annotation.imports.people import is_heading
from annotation.imports.plan import ImportOptions, ImportPlan, ImportPreview
from annotation.imports.storing import store_answers
from annotation.imports.withdrawal import settle_interrupted_imports, take_out
from annotation.models import Campaign, JudgementImport
from annotation.planning.creation import store_campaign
from annotation.planning.plans import Plan
from annotation.planning.sampling import Tabled
from annotation.queue import pool
from annotation.visibility import sight
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.files.removal import remove_for_good
from lexapp.files.store import checksum, new_path
from lexapp.judgements.columns import read_sheet
from lexapp.progress import Progress
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.jobs.long_writes import Written, result_of, start_write
from lexapp.projects.models import LongWrite, Resource, Run
from lexapp.transactions import change

_BYTES_A_JUDGEMENT = 20
_READING = "Reading the table"


def upload_judgements(user: User, campaign: Campaign, name: str, chunks: Iterable[bytes]) -> JudgementImport:
    require_role(user, campaign.project, LEADS)
    _require_open(campaign)
    upload = _received(user, name, chunks)
    upload.campaign = campaign
    change(upload.save)()
    return upload


def upload_again(user: User, earlier: JudgementImport) -> JudgementImport:
    return upload_judgements(user, earlier.campaign, earlier.name, [earlier.path.read_bytes()])


def start_campaign_from_table(
    user: User, run: Run, name: str, chunks: Iterable[bytes], reference: Resource | None = None
) -> LongWrite:
    """On the table's items. Its judgements still wait for their preview to be confirmed."""
    require_role(user, run.project, LEADS)
    upload = _received(user, name, chunks)
    title, origin = f"Creating a campaign from {upload}", reverse("table_campaign", args=[run.project_id])
    work = partial(_campaign_from_table, upload, run, reference)
    return start_write(user, run.project, title, origin, _rows_in(upload), work)


def _campaign_from_table(
    upload: JudgementImport, run: Run, reference: Resource | None, write: LongWrite, progress: Progress
) -> Written:
    try:
        progress(_READING, 0)
        # One seat an item: the import adds one for each further person who judged it.
        plan = Plan(
            PurePath(upload.name).stem, Tabled(entries_of_table(upload.path, run), reference), judges=1
        )
        campaign_id = store_campaign(write.created_by, run, plan, write, progress).subject_id
    except BaseException:
        remove_for_good(upload.folder)
        raise
    upload.campaign = Campaign.objects.get(id=campaign_id)
    change(upload.save)()
    return Written(upload.id, upload.get_absolute_url())


def _rows_in(upload: JudgementImport) -> int:
    return upload.path.stat().st_size // _BYTES_A_JUDGEMENT


def _received(user: User, name: str, chunks: Iterable[bytes]) -> JudgementImport:
    upload = JudgementImport(name=PurePath(name).name.lstrip(".")[-60:] or "judgements", created_by=user)
    with new_path(upload.path) as scratch, scratch.open("wb") as stream:
        stream.writelines(chunks)
    upload.checksum = checksum(upload.path)
    return upload


@change
def discard_import(user: User, upload: JudgementImport) -> None:
    lead_lock(user, upload.campaign)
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
    file = _read(user, upload, options)
    upload.campaign.require_whole()
    return ImportPlan(upload, file, options).preview(user)


def start_import(user: User, upload: JudgementImport, options: ImportOptions) -> LongWrite:
    campaign = upload.campaign
    require_role(user, campaign.project, LEADS)
    _require_open(campaign)
    rows, work = max(_rows_in(upload), campaign.seat_count), partial(_import, upload, options)
    return start_write(user, campaign.project, f"Importing {upload}", upload.get_absolute_url(), rows, work)


def confirm_import(user: User, upload: JudgementImport, options: ImportOptions) -> int:
    """Waits, and returns how many judgements were stored."""
    result_of(start_import(user, upload, options))
    upload.refresh_from_db(fields=["stored", "people", "writing"])
    return upload.stored or 0


def _read(user: User, upload: JudgementImport, options: ImportOptions) -> JudgementFile:
    require_role(user, upload.campaign.project, LEADS)
    _require_open(upload.campaign)
    return read_judgement_file(upload.path, upload.campaign, options.layout, options.is_label)


def _require_open(campaign: Campaign) -> None:
    if not campaign.takes_answers:
        raise InputError("The campaign is closed. Open it again to add judgements.")


def _import(upload: JudgementImport, options: ImportOptions, write: LongWrite, progress: Progress) -> Written:
    progress(_READING, 0)
    file = _read(write.created_by, upload, options)
    settle_interrupted_imports()
    _begin(upload, write)
    try:
        progress("Comparing it with the campaign", 0)
        plan = ImportPlan(upload, file, options)
        _require_ready(plan)
        people = {name: plan.people[name] for name in sorted({answer.annotator for answer in plan.new})}
        for person in people.values():
            if person.id is None:
                change(person.save)()
        count = store_answers(upload, plan.new, people, plan.labels, progress)
        _finish(upload, write, count, people, plan.builds_on)
    except BaseException:
        take_out(upload, write.id)
        raise
    address = reverse("agreement", args=[upload.campaign_id])
    return Written(upload.id, address, f"Judgements added from {upload}: {count:,}.")


@change
def _begin(upload: JudgementImport, write: LongWrite) -> None:
    lead_lock(write.created_by, upload.campaign)
    _require_open(upload.campaign)
    if not JudgementImport.objects.filter(id=upload.id, stored=None).update(writing=write):
        raise InputError("This table has already been imported or discarded.")
    upload.writing = write


def _require_ready(plan: ImportPlan) -> None:
    if plan.unnamed:
        raise InputError(f"Say whose labels the column “{plan.unnamed[0]}” holds.")
    if unknown := [spelt for spelt, label in plan.labels.items() if not label]:
        raise InputError(f"Say which label “{unknown[0]}” stands for.")
    if not plan.new:
        raise InputError("The table has no judgement to add to this campaign.")


@change
def _finish(
    upload: JudgementImport, write: LongWrite, count: int, people: dict[str, User], builds_on: set[int]
) -> None:
    campaign = upload.campaign
    pool.lock(campaign)
    write.require_running()
    named = {name: each.id for name, each in people.items() if not is_heading(name, campaign.project)}
    JudgementImport.objects.filter(id=upload.id).update(stored=count, people=named, writing=None)
    upload.builds_on.set(builds_on)
    pool.recount(campaign)
    # The lead has the table before them, which is a look at its labels.
    sight(write.created_by, campaign)
