"""Who the names in an imported table stand for."""

import hashlib
import re
from collections.abc import Mapping

from django.db.models import QuerySet

from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.judgements.columns import Column, Role, label_key
from lexapp.projects.access import JUDGES
from lexapp.projects.models import Project

NO_ACCOUNT = 0
_FILLERS = {"my", "your", "the", "mein", "meine", "mon", "ma", "votre"}
_HEADINGS = {
    *("labels", "judgements", "judgments", "category", "class", "tag", "code", "value", "score", "status"),
    *("result", "evaluation", "assessment", "ok", "valid", "kategorie", "ergebnis", "catégorie", "avis"),
}


def judging_members(project: Project) -> list[User]:
    """Removed ones too: their earlier work is still theirs."""
    return list(
        User.objects.filter(memberships__project=project, memberships__role__in=JUDGES).order_by("id")
    )


def stand_ins(project: Project) -> QuerySet[User]:
    return User.objects.filter(username__startswith=f"imported:{project.id}:")


def is_heading(name: str, project: Project) -> bool:
    """Whether it says what a column holds, and not whose it is."""
    labels = {label_key(each) for label in project.kind.labels for each in (label.id, label.name)}
    words = set(re.findall(r"\w+", fold(name))) - _FILLERS
    generic = words and all(
        Column(word, []).role in (Role.LABEL, Role.ANNOTATOR) or word in _HEADINGS for word in words
    )
    return bool(generic or label_key(name) in labels or re.fullmatch(r".*\?|column \d+", name))


def people_named(
    project: Project, names: set[str], given: Mapping[str, int], renamed: Mapping[str, str]
) -> dict[str, User]:
    members = judging_members(project)
    people: dict[str, User] = {}
    for name in sorted(names):
        own = " ".join(renamed.get(name, "").replace("\0", "").split()) or name
        if name in given:
            fitting = [member for member in members if member.id == given[name]]
            if given[name] != NO_ACCOUNT and not fitting:
                raise InputError(f"The person chosen for “{name}” is no lead or annotator of this project.")
        else:
            fitting = [member for member in members if label_key(own) in _spellings(member)]
        person = fitting[0] if len(fitting) == 1 else _stand_in(project, own)
        if any(person.username == other.username for other in people.values()):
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
