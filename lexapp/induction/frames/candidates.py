"""The table of candidates (eq. 3), with all that any combination of filters needs."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import entr

from lexapp.corpus.arrays import offsets, share
from lexapp.corpus.hits import SUPPORTS
from lexapp.induction.frames.evidence import Evidence
from lexapp.induction.frames.score import score_columns
from lexapp.induction.result import in_nof
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.parts_of_speech import unit_name

RANKING = [("frame", "ascending"), ("score", "descending"), ("lemma", "ascending"), ("pos", "ascending")]


def candidate_table(
    evidence: Evidence,
    framenet: FrameNet,
    hit_starts: np.ndarray,
    hit_counts: np.ndarray,
    in_dictionary: np.ndarray | None = None,
) -> pa.Table:
    """Ordered by frame and then by score. The three arrays have a value for each pair of words."""
    pairs = evidence.pairs
    keys, candidate = np.unique(evidence.frame * len(pairs.targets) + evidence.target, return_inverse=True)
    frame, word = np.divmod(keys, max(len(pairs.targets), 1))
    counts = {
        "count": evidence.links,
        "count_bd": pairs.bidirectional[evidence.pair],
        "count_frd": evidence.chosen,
        "count_bd_frd": evidence.chosen_bidirectional,
    }
    scores = score_columns(evidence, candidate, frame, word, framenet, in_dictionary)
    table = pa.table(
        {
            "frame": pa.array(evidence.frames, pa.string()).take(frame),
            "lemma": pa.array([target.lemma for target in pairs.targets], pa.string()).take(word),
            "pos": pa.array([target.pos for target in pairs.targets], pa.string()).take(word),
            **{name: np.bincount(candidate, values).astype(np.int32) for name, values in counts.items()},
            **scores,
            "supports": _supports(evidence, candidate, hit_starts, hit_counts),
            "word": word.astype(np.int32),
            **_entropies(evidence, candidate, word, pairs.links, ""),
            **_entropies(evidence, candidate, word, pairs.bidirectional, "_bd"),
        }
    )
    return table.sort_by(RANKING)


def with_columns(candidates: pa.Table, **columns: np.ndarray) -> pa.Table:
    return pa.table({name: columns.get(name, candidates[name]) for name in candidates.column_names})


def candidate_counts(candidates: pa.Table) -> dict[str, int]:
    in_paper = int(in_nof(candidates).sum())
    return {
        "candidates": len(candidates),
        **({"candidates in the paper’s list": in_paper} if in_paper < len(candidates) else {}),
        "frames": pc.count_distinct(candidates["frame"]).as_py(),
        "target words": pc.count_distinct(candidates["word"]).as_py(),
        "candidates above the cut-off": pc.sum(candidates["kept"]).as_py(),
    }


def _entropies(
    evidence: Evidence, candidate: np.ndarray, word: np.ndarray, links: np.ndarray, suffix: str
) -> dict[str, np.ndarray]:
    """Eq. 8 and eq. 9, in bits. Eq. 9 replaces the terms of the frame's units by one for their sum."""
    target = evidence.pairs.target
    probability = share(links, np.bincount(target, links)[target])
    entropy = np.bincount(target, entr(probability))[word]
    of_units = probability[evidence.pair]
    merged = entropy - np.bincount(candidate, entr(of_units)) + entr(np.bincount(candidate, of_units))
    # Rounding keeps values that are equal on paper equal here, and zero from turning negative.
    return {
        f"{name}{suffix}": np.abs(np.round(nats / np.log(2), 9))
        for name, nats in (("entropy", entropy), ("entropy_mod", merged))
    }


def _supports(evidence: Evidence, candidate: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> pa.Array:
    pair = evidence.pair[np.lexsort((-sizes[evidence.pair], candidate))]
    names = pa.array([unit_name(*word) for word in evidence.pairs.english], pa.string())
    fields = [
        names.take(evidence.pairs.source[pair]),
        starts[pair].astype(np.int32),
        sizes[pair].astype(np.int32),
    ]
    supports = pa.StructArray.from_arrays(fields, fields=list(SUPPORTS.value_type))
    return pa.ListArray.from_arrays(offsets(np.bincount(candidate)).astype(np.int32), supports)
