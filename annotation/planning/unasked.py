"""The candidates that nobody has been asked about."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from annotation.adjudication.consensus import UNSETTLED, with_states
from annotation.models import CampaignState, Item, Round
from annotation.planning.picks import Pick, entries_at
from lexapp.lexicons.entry_sets import EntrySet
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Project, Run

_ROWS_AT_A_TIME = 5000


def unasked(run: Run, rows: np.ndarray) -> Iterator[Pick]:
    """Of these rows, in their order."""
    asked = _asked(run.project)
    for start in range(0, len(rows), _ROWS_AT_A_TIME):
        own = rows[start : start + _ROWS_AT_A_TIME]
        for entry, row in zip(entries_at(run, own), own.tolist(), strict=True):
            if entry not in asked:
                yield Pick(entry, row)


def _asked(project: Project) -> EntrySet:
    """What the lexicon has, and what is on its way there. Closing a campaign frees its unsettled items."""
    items = Item.objects.filter(campaign__project=project, round=Round.MAIN)
    closed = items.filter(campaign__state=CampaignState.CLOSED)
    sources = (
        project.entries.all(),
        items.filter(campaign__state__in=[CampaignState.OPEN, CampaignState.DISCUSSION]),
        with_states(closed).exclude(state__in=UNSETTLED),
    )
    return EntrySet(chain.from_iterable(rows.values_list(*Entry._fields) for rows in sources))
