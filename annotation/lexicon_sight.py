"""Who may see which entries. Every page, API view and export reads the lexicon through a `LexiconSight`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404

from annotation.models import Campaign, CampaignState, Item, Round, Seat
from lexapp.accounts.models import User
from lexapp.entries.differences import EntryDifference
from lexapp.entries.downloads import CITING, edition_file
from lexapp.entries.models import Edition, LexiconEntry, Look, Status
from lexapp.entries.records import IN_ORDER, ids_by_form, in_batches
from lexapp.errors import InputError
from lexapp.lexicons.headwords import search_key
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import is_valency_frame
from lexapp.projects.access import MEMBERS, READERS, require_role
from lexapp.projects.models import Project, Role
from lexapp.transactions import insert_rows, let_others_write, record

CONFLICTS = "conflicts"
LISTS = {
    Status.ACCEPTED.value: "Entries",
    CONFLICTS: "Conflicts",
    Status.REJECTED.value: "Rejected",
    Status.RETIRED.value: "Retired",
    Status.MERGED.value: "Merged or corrected",
}
SEARCH_CHARACTERS = 200


@dataclass(frozen=True)
class LexiconSight:
    user: User
    project: Project
    role: Role

    @classmethod
    def of(cls, user: User, project: Project, roles: tuple[Role, ...] = MEMBERS) -> Self:
        return cls(user, project, require_role(user, project, roles))

    @cached_property
    def judging_in(self) -> list[Campaign]:
        campaigns = self.project.campaigns.filter(state__in=[CampaignState.OPEN, CampaignState.DISCUSSION])
        if self.role == Role.LEAD:
            campaigns = campaigns.filter(involvements__user=self.user, involvements__is_judge=True)
        return [] if self.role == Role.VIEWER else list(campaigns.only("project", "name", "round"))

    @property
    def entries(self) -> QuerySet[LexiconEntry]:
        """Whatever their status, so that an absence tells nothing. Pass what you show to `note_looks`."""
        return self.project.entries.exclude(self._withheld) if self.judging_in else self.project.entries.all()

    def note_looks(self, entry_ids: Iterable[int]) -> None:
        """Ends this person's independence on these entries."""
        for batch in in_batches(entry_ids):
            seen = Look.objects.filter(user=self.user, entry__in=batch).values_list("entry", flat=True)
            if new := set(batch).difference(seen):
                rows = [(self.user.id, entry_id) for entry_id in sorted(new)]
                record(insert_rows, "entries_look", ("user_id", "entry_id"), rows, "ON CONFLICT DO NOTHING")
                let_others_write()

    def shown(self, entries: Iterable[LexiconEntry]) -> list[LexiconEntry]:
        listed = list(entries)
        self.note_looks(entry.id for entry in listed)
        return listed

    def entry(self, entry_id: int) -> LexiconEntry:
        [entry] = self.shown([get_object_or_404(self.entries, id=entry_id)])
        # A merged form tells of the entry that it is filed under.
        self.note_looks(filter(None, [entry.filed_under_id]))
        return entry

    def listed(self, show: str = Status.ACCEPTED, search: str = "", **exact: str) -> QuerySet[LexiconEntry]:
        """One of `LISTS`. `search` is the start of any word of the lemma, or of the frame."""
        entries = self.entries.filter(
            Q(conflict__isnull=False) if show == CONFLICTS else Q(status=show), **exact
        )
        search = search.replace("\0", "").strip()[:SEARCH_CHARACTERS]
        if not (key := search_key(search)):
            return entries.order_by(*IN_ORDER)
        of_lemma = Q(key__contains=key)
        # Or *su* would find every verb with a subject.
        may_be_frame = self.project.kind.has_senses or is_valency_frame(search)
        of_frame = (
            Q(frame__istartswith=search.replace(" ", "_" * self.project.kind.has_senses))
            if may_be_frame
            else Q()
        )
        closeness = Case(When(key__startswith=key, then=0), When(of_lemma, then=1), default=2)
        return entries.filter(of_lemma | of_frame).order_by(closeness, *IN_ORDER)

    def standings(self, forms: Sequence[Entry]) -> list[LexiconEntry | None]:
        ids = ids_by_form(self.entries, forms)
        found = {entry.id: entry for entry in self.shown(self.project.entries.in_bulk(ids.values()).values())}
        return [found.get(ids.get(form, 0)) for form in forms]

    def with_standings(self, candidates: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
        found = self.standings([Entry(*map(each.__getitem__, Entry._fields)) for each in candidates])
        return [{**each, "standing": entry} for each, entry in zip(candidates, found, strict=True)]

    def whole(self) -> QuerySet[LexiconEntry]:
        """The accepted entries, for a download. A lead's must not lack any without a word."""
        entries = (self.project.entries if self.role == Role.LEAD else self.entries).filter(
            status=Status.ACCEPTED
        )
        self._hand_out(entries.values_list("id", flat=True))
        return entries

    def edition_download(self, edition: Edition, name: str, ending: str) -> HttpResponseBase:
        response = edition_file(edition, name, ending)
        if f"{name}.{ending}" not in CITING:
            self._hand_out(edition.table["id"].to_pylist())
        return response

    def visible(self, differences: list[EntryDifference]) -> list[EntryDifference]:
        withheld = set(self._withheld_entries.values_list("id", flat=True))
        return [each for each in differences if each.id not in withheld]

    def _hand_out(self, entry_ids: Iterable[int]) -> None:
        """An entry that DV+ only copied from its reference holds nobody's label, and may pass."""
        ids = set(entry_ids)
        withheld = list(self._withheld_entries.values_list("id", "label", "edited"))
        if any(entry_id in ids and (label or edited) for entry_id, label, edited in withheld):
            names = ", ".join(f"“{campaign}”" for campaign in self.judging_in)
            raise InputError(
                f"The lexicon holds entries that you may still judge in {names}. "
                "Judge them first, or stop judging there."
            )
        self.note_looks(sorted(ids.difference(row[0] for row in withheld)))

    @property
    def _withheld_entries(self) -> QuerySet[LexiconEntry]:
        return self.project.entries.filter(self._withheld) if self.judging_in else self.project.entries.none()

    @property
    def _withheld(self) -> Q:
        """Also what gives such an entry away: the forms that are filed under it, and the one that it is filed under."""
        awaited = Exists(self._awaited)
        variants = self.project.entries.filter(awaited, status=Status.MERGED, filed_under__isnull=False)
        under_awaited = Exists(LexiconEntry.objects.filter(awaited, id=OuterRef("filed_under")))
        return Q(awaited) | Q(id__in=variants.values("filed_under")) | Q(under_awaited, status=Status.MERGED)

    @property
    def _awaited(self) -> QuerySet[Item]:
        """The items with the outer entry's frame and lemma, to which this person may yet give an answer."""
        rounds = Q()
        for campaign in self.judging_in:
            rounds |= Q(campaign=campaign, round__in={Round.PRACTICE, campaign.round, Round.MAIN})
        seats = Seat.objects.filter(item=OuterRef("pk"))
        done = Exists(seats.filter(annotator=self.user, due=False).exclude(label=""))
        room = Q(round=Round.PRACTICE) | Q(Exists(seats.filter(Q(label="") | Q(annotator=self.user))))
        return Item.objects.filter(rounds, ~done, room, frame=OuterRef("frame"), lemma=OuterRef("lemma"))


def lexicon_sight(user: User, project_id: int, roles: tuple[Role, ...] = MEMBERS) -> LexiconSight:
    return LexiconSight.of(user, get_object_or_404(Project, id=project_id), roles)


def entry_for(
    user: User, entry_id: int, roles: tuple[Role, ...] = MEMBERS
) -> tuple[LexiconSight, LexiconEntry]:
    project_id = get_object_or_404(LexiconEntry.objects.only("project"), id=entry_id).project_id
    seen = lexicon_sight(user, project_id, roles)
    return seen, seen.entry(entry_id)


def edition_for(user: User, edition_id: int) -> tuple[LexiconSight, Edition]:
    edition = get_object_or_404(Edition, id=edition_id)
    return lexicon_sight(user, edition.project_id, READERS), edition
