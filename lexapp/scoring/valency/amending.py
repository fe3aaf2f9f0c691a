"""What a kind of lexicon needs for its gold standards to amend a reference, as DV+ does Dicovalence."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from lexapp.lexicons.detail import common_detail
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail
from lexapp.scoring.valency.dvplus import DVPlus, dv_plus
from lexapp.scoring.valency.scope import constant_baseline
from lexapp.scoring.valency.vague_frames import in_terms_of


class Amending(NamedTuple):
    restate: Callable[[list[Entry], list[Entry]], dict[Entry, Entry | None]]
    """Accepted entries that are too vague for the reference, and what they enter it as."""
    amend: Callable[[Collection[Entry], Collection[str], Mapping[Entry, bool]], DVPlus]
    baseline: Callable[[Sequence[Entry], Collection[Entry]], set[Entry]]
    """The constant answer for a lexicon and a reference. It is scored, so it is judged too."""
    detail: Callable[[Collection[Entry]], Detail]


DV_PLUS = Amending(in_terms_of, dv_plus, constant_baseline, common_detail)
