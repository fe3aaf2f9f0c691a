"""What a table leaves open. Commands, pages and the API each say in their own terms where to answer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lexapp.errors import InputError


class Remedy(NamedTuple):
    action: str
    settings: Sequence[str] = ()
    """The fields of `Layout` that do it; none if the file has to change."""
    values: Sequence[str] = ()


Place = Callable[[Remedy], str | None]
"""Where an interface offers a remedy; None if it does not."""


class Question(InputError):
    def __init__(self, doubt: str, path: Path, line: int, *remedies: Remedy) -> None:
        self.doubt, self.remedies = doubt, remedies
        super().__init__(self.worded(lambda remedy: ""), path, line)

    def worded(self, place: Place) -> str:
        places = ((remedy.action, place(remedy) if remedy.settings else "") for remedy in self.remedies)
        ways = (f"{action} ({where})" if where else action for action, where in places if where is not None)
        return f"{self.doubt}; {', or '.join(ways)}"


@contextmanager
def answered_at(place: Place) -> Iterator[None]:
    try:
        yield
    except Question as question:
        raise InputError(question.worded(place), question.path, question.line) from question


NAME_ANNOTATORS = Remedy("name the annotators' columns", ["annotators"])
NAME_ANNOTATOR_AND_LABEL = Remedy("name the columns of annotator and label", ["annotator", "label"])
NAME_ITEM = Remedy("name all the columns that identify an item", ["item"])
NAME_VOTES = Remedy("name the columns that count votes", ["votes"])
SAY_ROWS = Remedy("say that each row is an annotator", ["annotators_in_rows"])


def leave_out(*names: str) -> Remedy:
    return Remedy("leave it out" if names else "leave out columns that hold no labels", ["ignore"], names)
