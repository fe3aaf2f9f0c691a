"""The data on which frame induction is measured, and its split into a tuning part and a held-out part."""

import os
import zlib
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np
import simplemma

from lexapp.corpus.parallel import ParallelFiles
from lexapp.files.store import numbers
from lexapp.induction.result import Induction
from lexapp.lexicons.frame_names import match_frames
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.lexicon import Lexicon

SEED = 0
DATA = Path(os.environ["LEXAPP_TEST_DATA"])
FRENCH, GERMAN = DATA / "parallel/europarl.en-fr", DATA / "parallel/europarl-sample.en-de"


class Study(NamedTuple):
    files: ParallelFiles
    reference: str
    dictionary: list[str]


STUDIES = {
    "french": Study(
        ParallelFiles("fr", FRENCH / "ep-2000.en", FRENCH / "ep-2000.fr"),
        "asfalda",
        ["freedict/freedict-eng-fra.index", "freedict/freedict-eng-fra.dict.dz"],
    ),
    "german": Study(
        ParallelFiles("de", *(GERMAN / f"comtrans.de-en.{ending}" for ending in ("en", "de", "align"))),
        "salsa/lemma-frames.model-transcribed.tsv",
        ["ding/de-en.txt"],
    ),
}


def halves(reference: Lexicon, framenet: FrameNet) -> dict[str, set[str]]:
    shared = set(match_frames({entry.frame for entry in reference.entries}, framenet.frames, {}).values())
    shuffled = np.random.default_rng(SEED).permutation(sorted(shared)).tolist()
    return {
        "all": shared,
        "tuning": set(shuffled[: len(shared) // 2]),
        "held out": set(shuffled[len(shared) // 2 :]),
    }


class Use(NamedTuple):
    frame: str
    lemma: str
    sentence: str


def wikipedia_uses(language: str) -> list[Use]:
    """Labelled by the annotators of Johannsen, Martínez Alonso and Søgaard (2015)."""
    lines = (DATA / f"labelled/wikipedia.{language}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    rows = (line.split("\t") for line in lines)
    return [
        Use(frame, simplemma.lemmatize(sentence[int(start) : int(end)], language).lower(), sentence)
        for frame, _, sentence, start, end, _ in rows
    ]


def first_frame(induction: Induction, uses: list[Use], frames: Collection[str]) -> dict[str, float]:
    """The percentage of uses whose frame is their lemma's best-scored. The lemmas are split by a hash."""
    entries = induction.entries()
    order = np.argsort(numbers(induction.candidates, "score"), kind="stable").tolist()
    best = {entries[row].lemma.lower(): entries[row].frame for row in order}
    right = defaultdict(list)
    for use in (use for use in uses if use.frame in frames):
        for part in ("all", "held out" if zlib.crc32(use.lemma.encode()) % 2 else "tuning"):
            right[part].append(best.get(use.lemma) == use.frame)
    return {part: 100 * float(np.mean(right[part])) for part in ("all", "tuning", "held out")}
