"""What is known of the senses' roles: the last run's lines, under the leads' corrections and verdicts."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from django.db.models import F, Q, QuerySet

from lexapp.corpus.arrays import ranges
from lexapp.corpus.hits import Hit
from lexapp.entries.attesting import quotation
from lexapp.entries.models import Correction, LexiconEntry, PatternRun, PatternVerdict
from lexapp.files.store import numbers, read_arrow
from lexapp.lexicons.articles import Pattern, Quotation, Spans
from lexapp.lexicons.patterns import (
    AUTOMATIC,
    CONFIRMED,
    CORRECTED,
    REJECTED,
    RoleSpan,
    pattern_of,
    valences_of,
)
from lexapp.projects.models import JobState, Project, Run
from lexapp.projects.stored import opened

_TOKENS = pa.list_(pa.int32())
LINES = pa.schema(
    {
        **{"entry": pa.int64(), "frame": pa.string(), "run": pa.string(), "line": pa.string()},
        "hit": pa.struct(
            {"keyword": pa.int32(), "marks": _TOKENS, "roles": pa.list_(pa.string()), "source_marks": _TOKENS}
        ),
        "pattern": pa.string(),
        "labels": pa.list_(
            pa.struct({"role": pa.string(), "start": pa.int32(), "end": pa.int32(), "slot": pa.string()})
        ),
    }
)
"""By entry. No text, so that nothing of a corpus stays here when its run is deleted."""


class _Stored(NamedTuple):
    """A row that is read only if its sentence is shown."""

    table: pa.Table
    row: int

    def read(self) -> tuple[Hit, list[RoleSpan]]:
        hit, labels = (self.table[name][self.row].as_py() for name in ("hit", "labels"))
        return Hit(**hit), [RoleSpan(**each) for each in labels]


class Line(NamedTuple):
    run: Run
    pattern: str
    source: _Stored | Correction

    @property
    def corrected(self) -> bool:
        return isinstance(self.source, Correction)

    def read(self) -> tuple[Hit, list[RoleSpan]]:
        if isinstance(self.source, Correction):
            return Hit(*self.source.hit), self.source.given
        return self.source.read()

    def quoted(self) -> tuple[Quotation, Run, Hit]:
        hit, labels = self.read()
        bare = quotation(self.run, hit, automatic=True)
        return bare._replace(labels=labels, corrected=self.corrected), self.run, hit


@dataclass
class SenseRoles:
    lines: dict[str, Line] = field(default_factory=dict)
    """By `line_key`."""
    verdicts: dict[str, bool] = field(default_factory=dict)

    @cached_property
    def patterns(self) -> list[Pattern]:
        """The commonest first. One that a lead has judged stays, even when no line shows it any more."""
        counts = Counter(line.pattern for line in self.lines.values() if line.pattern)
        corrected = {line.pattern for line in self.lines.values() if line.corrected}

        def standing(name: str) -> str:
            if name in self.verdicts:
                return CONFIRMED if self.verdicts[name] else REJECTED
            return CORRECTED if name in corrected else AUTOMATIC

        names = sorted({*counts, *self.verdicts}, key=lambda name: (-counts[name], name))
        return [Pattern(name, counts[name], standing(name)) for name in names]

    def quoted(self, pattern: str = "", role: str = "", slot: str = "") -> list[tuple[Quotation, Run, Hit]]:
        """A pattern's lines, or those that count for a role, or else all. The shortest first."""

        def is_wanted(line: Line) -> bool:
            if role:
                ways = [str(each.slot) for each in valences_of(line.pattern) if each.role == role]
                return self.verdicts.get(line.pattern, True) and (slot in ways if slot else bool(ways))
            return pattern in ("", line.pattern)

        return sorted(
            (line.quoted() for line in self.lines.values() if is_wanted(line)),
            key=lambda each: len(each[0].text),
        )

    def stands(self, line: Line) -> bool:
        """A rejected pattern takes its automatic lines with it."""
        return line.corrected or self.verdicts.get(line.pattern, True)

    def with_roles(self, example: Quotation) -> Quotation:
        line = self.lines.get(line_key(example.text, example.spans)) if self.lines else None
        if line is None or not self.stands(line):
            return example
        return example._replace(labels=line.read()[1], corrected=line.corrected)


def line_key(sentence: str, spans: Spans) -> str:
    return hashlib.sha256(f"{list(spans)}{sentence}".encode()).hexdigest()[:16]


def current_run(project: Project) -> PatternRun | None:
    return project.pattern_runs.filter(state=JobState.DONE).first()


def roles_of(
    project: Project,
    entries: QuerySet[LexiconEntry],
    homes: Mapping[int, tuple[int, str]],
    runs: Mapping[int, Run],
) -> dict[int, SenseRoles]:
    """`homes` gives, for each of the entries and each form filed under one, that entry's id and frame."""
    found: defaultdict[int, SenseRoles] = defaultdict(SenseRoles)
    if job := current_run(project):
        table = opened(read_arrow, job.lines_path)[0]
        stored, wanted = numbers(table, "entry"), np.array(sorted(homes), np.int64)
        starts = stored.searchsorted(wanted)
        rows = ranges(starts, stored.searchsorted(wanted, "right") - starts)
        columns = table.select(["entry", "frame", "run", "line", "pattern"]).take(rows).to_pydict().values()
        # A restored database can reuse a run's id, but not its storage.
        by_storage = {run.storage.hex: run for run in runs.values()}
        for row, owner, frame, storage, key, pattern in zip(rows.tolist(), *columns, strict=True):
            if frame == homes[owner][1] and storage in by_storage:
                found[homes[owner][0]].lines[key] = Line(by_storage[storage], pattern, _Stored(table, row))
    owned = Q(entry__in=entries.values("id")) | Q(entry__filed_under__in=entries.values("id"))
    # What a lead said of the entry itself comes last, and so replaces what was said of a merged form.
    own_last = F("entry__filed_under").asc(nulls_last=True)
    for verdict in PatternVerdict.objects.filter(owned).order_by(own_last):
        if (home := homes.get(verdict.entry_id)) and verdict.frame == home[1]:
            found[home[0]].verdicts[verdict.pattern] = verdict.confirmed
    corrections = Correction.objects.filter(owned, labels__isnull=False, run__in=runs)
    for each in corrections.order_by(own_last):
        if (home := homes.get(each.entry_id)) and each.frame == home[1]:
            pattern = pattern_of(each.given)
            found[home[0]].lines[each.line] = Line(runs[each.run_id], pattern, each)
    return dict(found)
