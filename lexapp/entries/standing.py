"""What the lexicon has settled, for those who plan a campaign."""

from typing import NamedTuple

from lexapp.entries.models import Status
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Project


class Settled(NamedTuple):
    label: str
    corrected_lemma: str = ""
    corrected_pos: str = ""


def verdicts_to_take_over(project: Project) -> dict[Entry, Settled]:
    """Without the forms that are in doubt: retired, moved to another frame, or in conflict."""
    under = [f"filed_under__{name}" for name in (*Entry._fields, "status", "conflict")]
    rows = (
        project.entries.filter(conflict=None).exclude(label="").values_list(*Entry._fields, "label", *under)
    )
    found = {}
    for frame, lemma, pos, label, new_frame, new_lemma, new_pos, status, conflict in rows:
        if status is None or label != project.kind.accepting.id:
            found[Entry(frame, lemma, pos)] = Settled(label)
        elif status == Status.ACCEPTED and conflict is None:
            corrected = (
                (new_lemma * (new_lemma != lemma), new_pos * (new_pos != pos)) if new_frame == frame else ()
            )
            found[Entry(frame, lemma, pos)] = Settled(label, *corrected)
    return found
