from contextlib import suppress

import pandas as pd
import pyarrow as pa

from lexapp.files.tables import find_header
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.table import COLUMNS, TABLE_FORMAT, table_rows
from lexapp.notebook.tables import File, as_frame, path_of
from lexapp.scoring.files import read_any_lexicon

_NUMBERS = ("id", "frequency", "count", "pairs", "score", "kept")


def read_lexicon(file: File) -> pd.DataFrame:
    """A lexicon in any format that lexapp reads: a table, FrameNet XML, SALSA, ASFALDA, Dicovalence or LexSchem.

    Returns a row for each entry, with `frame`, `lemma` and `pos`. A table whose every row is an entry, such as
    an edition's, keeps its other columns. `attrs` has the `kind`, the `format` and what was `skipped`.
    """
    path = path_of(file)
    kind, lexicon = read_any_lexicon(path)
    columns = {name: [entry[place] for entry in lexicon.entries] for place, name in enumerate(Entry._fields)}
    if lexicon.format == TABLE_FORMAT and lexicon.records == len(lexicon.entries):
        rows = table_rows(path)
        if table := find_header(rows, COLUMNS, ("lemma", "frame")):
            header, known = rows[-len(table.rows) - 1].cells, table.columns.values()
            columns |= {
                name: [row.cells[place] if place < len(row.cells) else "" for row in table.rows]
                for place, name in enumerate(header)
                if name and place not in known
            }
    frame = as_frame(pa.table(columns), kind=kind, format=lexicon.format, skipped=lexicon.skipped)
    for name in frame.columns.intersection(list(_NUMBERS)):
        with suppress(ValueError):
            frame[name] = pd.to_numeric(frame[name])
    return frame
