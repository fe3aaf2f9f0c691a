import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.hits import USES
from lexapp.files.store import array
from lexapp.induction.frames import filters
from lexapp.induction.frames.score import LINK_PARTS, SOURCE_PARTS
from lexapp.induction.result import Induction, in_nof

_SUPPORTS_SHOWN = 5


def export_table(induction: Induction) -> pa.Table:
    """Every candidate in plain columns. A filter's column is 1, 0, or empty where the filter is unavailable."""
    table = induction.candidates
    unavailable = filters.unavailable(induction)
    verdicts = {
        f"filter_{rule.id}": pa.nulls(len(table), pa.int8())
        if rule.id in unavailable
        else filters.keep(induction, [rule.id]).astype("int8")
        for rule in filters.FILTERS
    }
    figures = ["entropy", "entropy_mod", *(part.column for part in LINK_PARTS)]
    supports = pc.list_slice(array(table, "supports"), 0, _SUPPORTS_SHOWN)
    names, _, sizes = supports.values.flatten()
    counted = pc.binary_join_element_wise(
        pc.if_else(pc.equal(names, USES), "(uses)", names), sizes.cast(pa.string()), " "
    )
    return pa.table(
        {
            **{name: table[name] for name in ("frame", "lemma", "pos")},
            "pairs": table["count"],
            "score": table["score"].to_numpy().round(6),
            "kept": table["kept"].cast(pa.int8()),
            **verdicts,
            **{name: table[name].to_numpy().round(4) for name in figures},
            "supports": pc.binary_join(pa.ListArray.from_arrays(supports.offsets, counted), ", "),
            "filter_nof": in_nof(table).astype("int8"),
            **{
                part.column: table[part.column].to_numpy().round(4)
                if part.column in table.column_names
                else pa.nulls(len(table), pa.float64())
                for part in SOURCE_PARTS
            },
        }
    )
