"""A run's candidates, by row and by frame or verb."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from annotation.models import ItemOrigin
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.projects.models import Run


class Pick(NamedTuple):
    entry: Entry
    row: int | None
    stratum: str = ""
    origin: ItemOrigin = ItemOrigin.RUN
    tier: int = 0
    """Lower tiers are judged first."""


def group_column(run: Run) -> pa.ChunkedArray:
    return run.induction.candidates[run.project.kind.group_field]


def rows_of_groups(run: Run, groups: Iterable[str]) -> np.ndarray:
    wanted = pa.array(list(groups), pa.string())
    return np.flatnonzero(pc.is_in(group_column(run), wanted).to_numpy())


def entries_at(run: Run, rows: Sequence[int] | np.ndarray) -> list[Entry]:
    return table_entries(run.induction.candidates.select(Entry._fields).take(pa.array(rows, pa.int64())))


def picks_at(run: Run, rows: Sequence[int] | np.ndarray) -> list[Pick]:
    return list(map(Pick, entries_at(run, rows), map(int, rows)))


def picks_of_groups(run: Run, groups: Iterable[str]) -> list[Pick]:
    return picks_at(run, rows_of_groups(run, groups))
