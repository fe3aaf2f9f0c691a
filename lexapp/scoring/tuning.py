"""Recognises the references on which lexapp's defaults were chosen, in whatever format they come.

tuning.json holds digests of some of their entries. benchmarks/tuning_digests.py writes it.
"""

import hashlib
import json
from collections.abc import Collection
from functools import cache
from importlib.resources import files

from lexapp.files.tables import fold
from lexapp.induction.frames.settings import TUNING_FRAMES
from lexapp.induction.valency.settings import is_tuning_verb
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail, at_detail

SALSA_FRAMES = "tuning frames of SALSA"
_LEAST_SHARED = 20
_LEAST_SHARE = 0.8


def tuned_frames(reference: Collection[Entry]) -> tuple[str, frozenset[str]]:
    """Which tuning data it is, and the frames on which the defaults were chosen; nothing for any other."""
    for name, frames in {"ASFALDA": TUNING_FRAMES, "SALSA": frozenset(_known()[SALSA_FRAMES])}.items():
        if _resembles(frame_digests(reference, frames), name):
            return name, frames
    return "", frozenset()


def is_dicovalence(reference: Collection[Entry]) -> bool:
    return _resembles(valency_digests(reference), "Dicovalence")


def frame_digests(reference: Collection[Entry], frames: Collection[str]) -> set[str]:
    tuning = set(map(fold, frames))
    return {_digest(fold(frame), fold(lemma)) for frame, lemma, _ in reference if fold(frame) in tuning}


def valency_digests(reference: Collection[Entry]) -> set[str]:
    """Of a sixteenth of the tuning verbs, at the detail that every format keeps."""
    verbs = {
        verb
        for verb in {entry.lemma for entry in reference}
        if _digest(verb)[0] == "0" and is_tuning_verb(verb)
    }
    return {_digest(at_detail(frame, Detail.COARSE), verb) for frame, verb, _ in reference if verb in verbs}


def _resembles(own: set[str], name: str) -> bool:
    """Also a part of it, or a lexicon that takes it in."""
    known = _known()[name]
    return len(own & known) >= max(_LEAST_SHARED, _LEAST_SHARE * min(len(own), len(known)))


@cache
def _known() -> dict[str, set[str]]:
    stored = json.loads((files("lexapp.scoring") / "tuning.json").read_bytes())
    return {name: set(digests.split()) for name, digests in stored.items()}


def _digest(*parts: str) -> str:
    return hashlib.sha256("\t".join(parts).encode()).hexdigest()[:6]
