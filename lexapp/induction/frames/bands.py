"""The paper's frequency bands (its Table 4): thirds of the frames, by their number of translation pairs."""

from typing import Literal, NamedTuple, get_args

from lexapp.files.store import numbers
from lexapp.induction.result import Induction, in_nof

Band = Literal["high", "medium", "low"]
BANDS: tuple[Band, ...] = get_args(Band)


class FrameSize(NamedTuple):
    band: Band
    pairs: int
    candidates: int


def frame_sizes(induction: Induction) -> dict[str, FrameSize]:
    """Each frame that has candidates, those with the most pairs first. Without links, candidates count instead."""
    has_pairs = numbers(induction.candidates, "count").any()
    totals = (
        induction.candidates.select(["frame", "count"])
        .filter(in_nof(induction.candidates))
        .group_by("frame")
        .aggregate([("count", "sum"), ("count", "count")])
        .sort_by([("count_sum" if has_pairs else "count_count", "descending"), ("frame", "ascending")])
    )
    return {
        row["frame"]: FrameSize(BANDS[rank * len(BANDS) // len(totals)], row["count_sum"], row["count_count"])
        for rank, row in enumerate(totals.to_pylist())
    }


def bands(induction: Induction) -> dict[str, Band]:
    return {frame: size.band for frame, size in frame_sizes(induction).items()}
