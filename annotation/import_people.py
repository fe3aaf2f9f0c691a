"""Who the names in an imported table stand for."""

import hashlib
from collections.abc import Mapping

from django.db.models import QuerySet

from lexapp.errors import InputError
from lexapp.metrics.columns import label_key
from lexapp.projects.access import JUDGES
from lexapp.projects.models import Project, User

NO_ACCOUNT = 0


def judging_members(project: Project) -> list[User]:
    """Removed ones too: their earlier work is still theirs."""
    return list(
        User.objects.filter(memberships__project=project, memberships__role__in=JUDGES).order_by("id")
    )


def stand_ins(project: Project) -> QuerySet[User]:
    return User.objects.filter(username__startswith=f"imported:{project.id}:")


def people_named(project: Project, names: set[str], given: Mapping[str, int]) -> dict[str, User]:
    members = judging_members(project)
    people: dict[str, User] = {}
    for name in sorted(names):
        if name in given:
            fitting = [member for member in members if member.id == given[name]]
            if given[name] != NO_ACCOUNT and not fitting:
                raise InputError(f"The person chosen for “{name}” is no lead or annotator of this project.")
        else:
            fitting = [member for member in members if label_key(name) in _spellings(member)]
        person = fitting[0] if len(fitting) == 1 else _stand_in(project, name)
        if person.id and person in people.values():
            raise InputError(f"Two of the table's names stand for {person}. Give each person one name.")
        people[name] = person
    return people


def _spellings(member: User) -> set[str]:
    return set(map(label_key, [member.username, str(member), f"{member} ({member.username})"]))


def _stand_in(project: Project, name: str) -> User:
    """Holds the judgements of someone without an account. No account can have a colon in its user name."""
    username = f"imported:{project.id}:{hashlib.sha256(label_key(name).encode()).hexdigest()[:12]}"
    person = User.objects.filter(username=username).first()
    if person is None:
        person = User(username=username, name=name[:150], is_active=False)
        person.set_unusable_password()
    return person


def stands_in(person: User) -> bool:
    return person.username.startswith("imported:")
