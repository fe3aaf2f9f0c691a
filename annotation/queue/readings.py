"""Who has been shown which version of the guidelines. An answer is stored under the one that its giver knew."""

from django.db.models import Max

from annotation.models import Campaign, Guidelines, Reading
from annotation.planning.progress import judges_of
from annotation.queue import statements
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.access import MEMBERS, require_role
from lexapp.transactions import change


@change
def note_reading(user: User, guidelines: Guidelines) -> None:
    """Call it wherever their text is put before someone."""
    require_role(user, guidelines.campaign.project, MEMBERS)
    _record(user, guidelines.id)


def versions_for(user: User, campaign: Campaign) -> tuple[int, int]:
    """The newest version, and the newest that this person has seen; 0 for none."""
    versions = statements.guidelines_of(campaign.id, user.id)
    return len(versions), max((number for number, (_, seen) in enumerate(versions, 1) if seen), default=0)


def guidelines_behind(user: User, campaign: Campaign, named: int | None) -> int | None:
    """The id of the version for an answer: the one that it names, which is thereby seen, or else the last seen."""
    versions = statements.guidelines_of(campaign.id, user.id)
    if named is None:
        return next((guidelines_id for guidelines_id, seen in reversed(versions) if seen), None)
    if not 1 <= named <= len(versions):
        raise InputError(f"The guidelines have no version {named}.")
    guidelines_id, seen = versions[named - 1]
    if not seen:
        _record(user, guidelines_id)
    return guidelines_id


def readers(campaign: Campaign) -> list[tuple[User, int | None]]:
    """Everyone who judges, with the newest version that they have seen."""
    readings = Reading.objects.filter(guidelines__campaign=campaign)
    seen = dict(readings.values_list("user").annotate(Max("guidelines__version")))
    return [(user, seen.get(user.id)) for user in judges_of(campaign)]


def _record(user: User, guidelines_id: int) -> None:
    Reading.objects.bulk_create([Reading(guidelines_id=guidelines_id, user=user)], ignore_conflicts=True)
