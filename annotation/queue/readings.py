"""Who has been shown which version of the guidelines. An answer is stored under the one that its giver knew."""

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Max

from annotation.models import Campaign, Guidelines, Reading
from annotation.planning.progress import judges_of
from annotation.queue import statements
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.access import MEMBERS, require_role
from lexapp.transactions import record


def note_reading(user: User, guidelines: Guidelines) -> None:
    """Call it wherever their text is put before someone."""
    require_role(user, guidelines.campaign.project, MEMBERS)
    record(_record, user, guidelines.id)


class Readings:
    """The versions of a campaign's guidelines, and which of them one person has seen."""

    def __init__(self, user: User, campaign: Campaign) -> None:
        self._user = user
        versions = statements.guidelines_of(campaign.id, user.id)
        self._ids = {version: guidelines_id for version, guidelines_id, _ in versions}
        self._seen = {version for version, _, seen in versions if seen}

    @property
    def newest(self) -> int:
        return max(self._ids, default=0)

    @property
    def last_seen(self) -> int:
        """0 for none."""
        return max(self._seen, default=0)

    def behind_answer(self, named: int | None) -> Guidelines | None:
        """The version that the answer names, which is thereby seen, or else the last one seen. Without its text."""
        if named is None:
            return self._known(self.last_seen) if self._seen else None
        if named not in self._ids:
            raise InputError(f"The guidelines have no version {named}.")
        if named not in self._seen:
            _record(self._user, self._ids[named])
            self._seen.add(named)
        return self._known(named)

    def _known(self, version: int) -> Guidelines:
        return Guidelines.from_db(DEFAULT_DB_ALIAS, ["id", "version"], [self._ids[version], version])


def readers(campaign: Campaign) -> list[tuple[User, int | None]]:
    """Everyone who judges, with the newest version that they have seen."""
    readings = Reading.objects.filter(guidelines__campaign=campaign)
    seen = dict(readings.values_list("user").annotate(Max("guidelines__version")))
    return [(user, seen.get(user.id)) for user in judges_of(campaign)]


def _record(user: User, guidelines_id: int) -> None:
    Reading.objects.bulk_create([Reading(guidelines_id=guidelines_id, user=user)], ignore_conflicts=True)
