"""An entry's history, with the people and comments behind each verdict as they stood at its release."""

from datetime import datetime
from typing import NamedTuple

from annotation.adjudication.consensus import lineage
from annotation.adjudication.decisions import names_hidden
from annotation.lexicon_sight import LexiconSight
from annotation.models import Item, Round
from annotation.pseudonyms import Pseudonyms
from annotation.visibility import sight_of_release
from evaluation.models import GoldStandard
from lexapp.accounts.models import User
from lexapp.entries.models import Change, LexiconEntry
from lexapp.lexicons.lexicon import table_entries
from lexapp.projects.models import Role


class Voice(NamedTuple):
    name: str
    role: str
    """judged, remarked or decided."""
    label: str
    comment: str
    created: datetime
    unlinked: bool = False
    """The label `alignment` then meant unrelated."""


class Revision(NamedTuple):
    field: str
    before: str
    after: str


class HistoryStep(NamedTuple):
    id: int
    action: str
    name: str
    """Of whoever edited, or released the verdict."""
    created: datetime
    comment: str
    revisions: list[Revision]
    other: LexiconEntry | None
    gold: GoldStandard | None
    status: str
    label: str
    origin: str
    voices: list[Voice]


def history(seen: LexiconSight, entry: LexiconEntry) -> list[HistoryStep]:
    """The newest first."""
    changes = list(entry.changes.select_related("user").order_by("-id"))
    released = GoldStandard.objects.filter(resource__in={each.source_id for each in changes})
    golds = {gold.resource_id: gold for gold in released.select_related("resource", "campaign")}
    other_ids = {each.other_id for each in changes if each.other_id}
    others = {each.id: each for each in seen.shown(seen.entries.filter(id__in=other_ids))}

    def step(change: Change) -> HistoryStep:
        gold = golds.get(change.source_id or 0)
        voices = _voices(seen, gold, change.row) if gold and change.row is not None else []
        return HistoryStep(
            *(change.id, change.action, str(change.user), change.created, change.comment),
            revisions=[Revision(name, *values) for name, values in (change.texts or {}).items()],
            other=others.get(change.other_id or 0),
            gold=gold,
            status=change.status,
            label=change.label,
            # That it was unanimous would tell an annotator what the others said.
            origin=change.origin if voices or seen.role != Role.ANNOTATOR else "",
            voices=voices,
        )

    return list(map(step, changes))


def _voices(seen: LexiconSight, gold: GoldStandard, row: int) -> list[Voice]:
    [form] = table_entries(gold.table.slice(row, 1))
    released = gold.resource.created
    items = Item.objects.filter(campaign__in=lineage(gold.campaign), round=Round.MAIN, **form._asdict())
    item = items.select_related("campaign").order_by("campaign").last()
    # Annotators see each other's labels only once a lead has opened the discussion.
    if item is None or (seen.role == Role.ANNOTATOR and not item.campaign.discussion_opened):
        return []
    given = (
        sight_of_release(seen.user, item.campaign)
        .history.filter(item=item, created__lte=released)
        .exclude(source__withdrawn__lte=released)
    )
    latest = {each.annotator_id: each for each in given.select_related("annotator").order_by("id")}
    remarks = item.remarks.filter(created__lte=released).select_related("author")
    decisions = item.decisions.filter(created__lte=released).select_related("decided_by").order_by("-id")[:1]
    hidden = names_hidden(item.campaign)
    said = Pseudonyms(seen.project).in_text if hidden else str

    def name(user: User) -> str:
        return "Someone" if hidden and user != seen.user else str(user)

    return [
        *(
            Voice(name(each.annotator), "judged", each.label, said(each.comment), each.created, item.unlinked)
            for each in latest.values()
        ),
        *(Voice(name(each.author), "remarked", "", said(each.text), each.created) for each in remarks),
        *(
            Voice(
                str(each.decided_by),
                "decided",
                each.label,
                each.get_cause_display(),
                each.created,
                item.unlinked,
            )
            for each in decisions
        ),
    ]
