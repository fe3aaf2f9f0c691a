"""Where the evidence for candidates stands in a corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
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


class Hit(NamedTuple):
    """A row of `HITS`."""

    keyword: int
    marks: Sequence[int] = ()
    roles: Sequence[str] = ()
    source_marks: Sequence[int] = ()

    @property
    def word(self) -> list[int]:
        """The tokens of the word itself, in order."""
        return sorted(
            [self.keyword, *(mark for mark, role in zip(self.marks, self.roles, strict=True) if not role)]
        )


def hits_at(hits: pa.Table, rows: np.ndarray) -> list[Hit]:
    taken = hits.take(rows)
    # Plain strings become Python's many times faster.
    roles = taken["roles"].cast(pa.list_(pa.string()))
    columns = taken["keyword"], taken["marks"], roles, taken["source_marks"]
    return list(map(Hit, *(column.to_pylist() for column in columns)))


class Support(NamedTuple):
    """One reason for a candidate, with its rows of hits.

    An English unit (`promise.v`), or a valency frame as it was observed, before any shortening.
    """

    name: str
    start: int
    size: int


USES = ""
"""The name of a support that is just the word's own uses."""
SUPPORTS = pa.list_(pa.struct({"name": pa.string(), "start": pa.int32(), "size": pa.int32()}))
