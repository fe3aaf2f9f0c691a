"""English FrameNet's valence tables: read once for each release, and kept beside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import pandas as pd
import pyarrow as pa

from lexapp.corpus.shards import map_shards
from lexapp.errors import InputError
from lexapp.files.store import read_arrow, write_arrow
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.framenet_roles import (
    ATTRIBUTE,
    CLAUSE,
    INFINITIVE,
    OBJECT,
    OBJECT_BESIDE_CLAUSE,
    PREPOSITIONAL,
    SECOND_NOUN,
    Elements,
    Realisation,
    elements_of,
    read_realisations,
    valences_path,
)
from lexapp.lexicons.xml_files import xml_files
from lexapp.progress import Progress, no_progress

_STAGE = "Reading FrameNet’s valence tables, once"
_UNITS_A_SHARD = 1_000
_SCHEMA = pa.schema(
    dict.fromkeys(["frame", "unit", "pos"], pa.string())
    | {"sentence": pa.int32()}
    | dict.fromkeys(Realisation._fields, pa.string())
)
Units = Mapping[str, tuple[str, str, str]]
"""For the name of a unit's file: its frame, name and part of speech."""


@dataclass(frozen=True, eq=False)
class Valences:
    realisations: pd.DataFrame
    """A row for each frame element in each sentence. Sentences are numbered within their unit."""
    elements: Elements
    path: Path

    @classmethod
    def of(cls, framenet: FrameNet, release: Path, progress: Progress = no_progress) -> Self:
        path, elements = valences_path(framenet), elements_of(framenet, release)
        if not path.exists():
            write_arrow(path, _realisations(framenet, release, elements, progress))
        table, _ = read_arrow(path)
        if not len(table):
            raise InputError("Roles need FrameNet’s annotated sentences, and this one has none (folder lu).")
        return cls(table.to_pandas(), elements, path)


def _realisations(framenet: FrameNet, release: Path, elements: Elements, progress: Progress) -> pa.Table:
    progress(_STAGE, 0)
    units = [
        (f"lu{unit.id}", (frame.name, unit.name, unit.pos))
        for frame in framenet.frames.values()
        for unit in frame.units
        if unit.pos in ("v", "n", "a")
    ]
    shards = [dict(units[start : start + _UNITS_A_SHARD]) for start in range(0, len(units), _UNITS_A_SHARD)]
    parts = [_SCHEMA.empty_table()]
    for part in map_shards(partial(_read, release), shards):
        progress(_STAGE, len(parts) / len(shards))
        parts.append(part)
    rows = pa.concat_tables(parts).to_pandas()
    known = [role in elements.get(frame, ()) for frame, role in zip(rows["frame"], rows["role"], strict=True)]
    return pa.Table.from_pandas(_with_objects_told_apart(rows.loc[known]), _SCHEMA, preserve_index=False)


def _read(release: Path, units: Units) -> pa.Table:
    with xml_files(release) as files:
        own = {
            file.path.stem: file
            for file in files
            if file.path.parent.name == "lu" and file.path.stem in units
        }
        rows = [
            (*units[name], number, *realisation)
            for name, file in own.items()
            for number, sentence in enumerate(read_realisations(file, units[name][2]))
            for realisation in sentence
        ]
    return pa.table([[row[index] for row in rows] for index in range(len(_SCHEMA))], schema=_SCHEMA)


def _with_objects_told_apart(rows: pd.DataFrame) -> pd.DataFrame:
    """*Give her a book* counts as *give a book to her*, but in *call her a liar* the second noun is an attribute.

    It is the first kind where the second noun's role is also a plain object in this frame.
    """
    sentence = [rows[name] for name in ("frame", "unit", "sentence")]
    is_object, is_second = rows["position"] == OBJECT, rows["position"] == SECOND_NOUN
    plain = is_object & ~is_second.groupby(sentence).transform("any")
    role = [rows["frame"], rows["role"]]
    is_theme = is_second & (
        plain.groupby(role).transform("sum") > is_second.groupby(role).transform("sum") / 2
    )
    position = rows["position"].mask(is_second, ATTRIBUTE).mask(is_theme, OBJECT)
    is_dative = is_object & is_theme.groupby(sentence).transform("any")
    position = position.mask(is_dative, f"{PREPOSITIONAL}to")
    has_clause = position.isin([CLAUSE, INFINITIVE]).groupby(sentence).transform("any")
    return rows.assign(position=position.mask((position == OBJECT) & has_clause, OBJECT_BESIDE_CLAUSE))
