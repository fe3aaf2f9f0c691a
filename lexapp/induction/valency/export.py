import pyarrow as pa
import pyarrow.compute as pc

from lexapp.induction.result import Induction

_COLUMNS = ("lemma", "frame", "count", "verb_count", "share", "score", "inferred")


def export_table(induction: Induction) -> pa.Table:
    """A row for each candidate, in their order, as the command line and the run's page write it."""
    columns = {name: induction.candidates[name] for name in _COLUMNS}
    return pa.table(columns | {name: pc.round(columns[name], 6) for name in ("share", "score")})
