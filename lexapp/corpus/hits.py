"""Where the evidence for candidates stands in a corpus."""

from typing import NamedTuple

import pyarrow as pa

HITS = pa.schema(
    {
        # The judged word, and the tokens to mark beside it: a separated particle, or the verb's arguments.
        "keyword": pa.int32(),
        "marks": pa.list_(pa.int32()),
        # For each mark its function (`OBJ`), or "" for a part of the keyword.
        "roles": pa.list_(pa.dictionary(pa.int8(), pa.string())),
        # The tokens of the English unit; empty in a corpus of one language.
        "source_marks": pa.list_(pa.int32()),
    }
)


class Support(NamedTuple):
    """One reason for a candidate, with its rows of hits.

    An English unit (`promise.v`), or a valency frame as it was observed, before any shortening.
    """

    name: str
    start: int
    size: int


SUPPORTS = pa.list_(pa.struct({"name": pa.string(), "start": pa.int32(), "size": pa.int32()}))
