"""Freezing the lexicon as an edition."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import quote

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.urls import reverse
from django.utils import timezone

import lexapp
from lexapp.accounts.models import User
from lexapp.entries.articles import illustrated
from lexapp.entries.credits import credits_of
from lexapp.entries.downloads import write_edition
from lexapp.entries.models import Edition, Status
from lexapp.errors import InputError
from lexapp.files.removal import remove_for_good
from lexapp.lexicons.citation import licence_name
from lexapp.lexicons.typed import clean_comment
from lexapp.progress import Progress
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.jobs.long_writes import Written, result_of, start_write
from lexapp.projects.models import LongWrite, Project, lock_project
from lexapp.transactions import change

MOST_AUTHORS, NAME_CHARACTERS = 100, 200
# A sense with its patterns takes as long as this many rows of other writes.
_ROWS_AN_ENTRY = 50


def start_edition(
    user: User,
    project: Project,
    title: str,
    authors: Sequence[str],
    licence: str,
    version: str,
    address: str = "",
    acknowledgements: str = "",
) -> LongWrite:
    require_role(user, project, LEADS)
    edition = Edition(
        project=project,
        title=_line(title, "title"),
        authors=_authors(authors),
        licence=licence_name(_line(licence, "licence")),
        version=_line(version, "version", 40),
        address=_address(address),
        acknowledgements=clean_comment(acknowledgements, "text of acknowledgements"),
        lexapp_version=lexapp.__version__,
        created_by=user,
        created=timezone.now(),
    )
    _require_new_version(edition)
    rows = _ROWS_AN_ENTRY * project.entries.filter(status=Status.ACCEPTED).count()
    origin = reverse("editions", args=[project.id])
    return start_write(user, project, f"Freezing {edition}"[:300], origin, rows, partial(_freeze, edition))


def publish(user: User, project: Project, *imprint: Any, **named: Any) -> Edition:
    """As `start_edition`, and waits for it."""
    return Edition.objects.get(id=result_of(start_edition(user, project, *imprint, **named)))


def _freeze(edition: Edition, write: LongWrite, progress: Progress) -> Written:
    progress("Gathering entries and examples", 0)
    project = edition.project
    entries = [
        each.with_sentences() for each in illustrated(project, project.entries.filter(status=Status.ACCEPTED))
    ]
    if not entries:
        raise InputError("The lexicon has no entries yet.")
    edition.entry_count = len(entries)
    edition.credits = [*credits_of(project, entries), *filter(None, [edition.acknowledgements])]
    # The files come first: writing them inside the transaction would hold up every annotator.
    try:
        write_edition(edition, entries, progress)
        _store(edition)
    except BaseException:
        remove_for_good(edition.folder)
        raise
    return Written(edition.id, edition.get_absolute_url(), f"{edition} is frozen, and ready to download.")


@change
def _store(edition: Edition) -> None:
    lock_project(edition.project_id)
    _require_new_version(edition)
    edition.save()


def _require_new_version(edition: Edition) -> None:
    if edition.project.editions.filter(version=edition.version).exists():
        raise InputError(f"Version {edition.version} is published already. Give this edition another.")


def _line(text: str, name: str, most: int = NAME_CHARACTERS) -> str:
    line = " ".join(re.sub("[\x00-\x1f\x7f-\x9f]", " ", text).split())
    if not 0 < len(line) <= most:
        raise InputError(f"Give the {name}, in {most} characters at most.")
    return line


def _authors(typed: Sequence[str]) -> list[str]:
    names = [_line(name, "name of an author") for line in typed for name in line.split(";") if name.strip()]
    if not 0 < len(names) <= MOST_AUTHORS:
        raise InputError(f"Name at least one author, and {MOST_AUTHORS} at most.")
    return list(dict.fromkeys(names))


def _address(typed: str) -> str:
    """It starts every IRI, and stands in BibTeX as it is."""
    address = quote(typed.strip().partition("#")[0], safe="%/:?&=@+,;()[]!$'*")
    try:
        if address:
            URLValidator(["http", "https"])(_line(address, "address", 500))
    except ValidationError as error:
        raise InputError("The address must be like https://example.org/lexicon/.") from error
    return address
