"""The default score, which needs no judgements."""

from typing import NamedTuple

import numpy as np

from lexapp.induction.frames.arrays import group_sum
from lexapp.induction.frames.evidence import Evidence
from lexapp.lexicons.framenet import FrameNet

DEFAULT_CUT_OFF = 0.15


class ScorePart(NamedTuple):
    column: str
    title: str
    description: str


SCORE_PARTS = (
    ScorePart(
        "translation",
        "Translation",
        "How regularly the word and the frame's English units translate each other.",
    ),
    ScorePart("reliability", "Reliability", "Near 1 with many translation pairs, lower with few."),
)


def score_columns(
    evidence: Evidence,
    candidate: np.ndarray,
    frame: np.ndarray,
    word: np.ndarray,
    framenet: FrameNet,
    in_dictionary: np.ndarray | None,
) -> dict[str, np.ndarray]:
    pairs = evidence.pairs
    strength = pairs.links / np.sqrt(
        group_sum(pairs.source, pairs.links) * group_sum(pairs.target, pairs.links)
    )
    translation = np.bincount(
        candidate, strength[evidence.pair] * np.sqrt(evidence.expected / evidence.links)
    )
    links = np.bincount(candidate, evidence.links)
    reliability = links / (links + 1)
    return {"score": translation * reliability, "translation": translation, "reliability": reliability}
