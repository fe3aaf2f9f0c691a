"""The default score and the paper's filters against ASFALDA (French) and a list from SALSA (German).

ASFALDA's frames are split by seed. The score's formula and cut-off were chosen on the first half only.
"""

import argparse
import json
import os
from collections.abc import Collection
from pathlib import Path

import numpy as np

from lexapp.cli.progress import progress_bars
from lexapp.corpus.parallel import ParallelFiles, build_parallel
from lexapp.files.store import numbers
from lexapp.induction.frames import filters
from lexapp.induction.frames.dictionary import induce_from_dictionary
from lexapp.induction.frames.learned import learned_scores
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import TUNING_FRAMES, FrameSettings
from lexapp.induction.result import Induction
from lexapp.lexicons.dictionaries import read_dictionary
from lexapp.lexicons.frame_names import match_frames
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.framenet import cached_framenet
from lexapp.lexicons.lexicon import Entry
from lexapp.metrics.curve import precision_recall_curve
from lexapp.metrics.scores import score_sets
from lexapp.paths import data_folder
from lexapp.scoring.frames.scope import Scope, frame_scope

SEED = 0
DATA = Path(os.environ["LEXAPP_TEST_DATA"])
FRENCH, GERMAN = DATA / "parallel/europarl.en-fr", DATA / "parallel/europarl-sample.en-de"
STUDIES = {
    "french": (
        ParallelFiles("fr", FRENCH / "ep-2000.en", FRENCH / "ep-2000.fr"),
        "asfalda",
        ["freedict/freedict-eng-fra.index", "freedict/freedict-eng-fra.dict.dz"],
    ),
    "german": (
        ParallelFiles("de", *(GERMAN / f"comtrans.de-en.{ending}" for ending in ("en", "de", "align"))),
        "salsa/lemma-frames.model-transcribed.tsv",
        ["ding/de-en.txt"],
    ),
}
COMBINATIONS = [
    "",
    "pos",
    "bd",
    "frd",
    "maxfr",
    "bd pos",
    "bd pos frd",
    "pos frd maxfr",
    "bd pos maxfr",
    "bd pos frd maxfr",
]


def halves(frames: Collection[str]) -> dict[str, list[str]]:
    shuffled = np.random.default_rng(SEED).permutation(sorted(frames)).tolist()
    assert set(shuffled[: len(frames) // 2]) == TUNING_FRAMES
    return {"tuning half": shuffled[: len(frames) // 2], "held-out half": shuffled[len(frames) // 2 :]}


def of_list(scope: Scope, frames: Collection[str], kept: np.ndarray) -> dict[str, float | None]:
    found = {
        key for key, passes in zip(scope.keys, kept, strict=True) if passes and key and key.frame in frames
    }
    reference = {entry for entry in scope.reference if entry.frame in frames}
    scores = score_sets(found, reference, group=lambda entry: entry.frame).scores
    figures = {"P": scores.precision.value, "R": scores.recall.value, "F": scores.f1.value}
    return figures | {"F from": scores.f1.low, "F to": scores.f1.high}


def of_ranking(scope: Scope, frames: Collection[str], scores: np.ndarray) -> dict[str, float | None]:
    """At the best point along the ranking."""
    best: dict[Entry, float] = {}
    for key, score in zip(scope.keys, scores.tolist(), strict=True):
        if key and key.frame in frames:
            best[key] = max(score, best.get(key, -np.inf))
    size = sum(entry.frame in frames for entry in scope.reference)
    point = precision_recall_curve(list(best.values()), [key in scope.reference for key in best], size).best
    assert point is not None
    return {"P": point.precision, "R": point.recall, "F": point.f1, "at": point.threshold}


def study(name: str, settings: FrameSettings) -> dict[str, dict]:
    files, reference_path, dictionary_paths = STUDIES[name]
    dictionary = read_dictionary([DATA / "references" / path for path in dictionary_paths])
    with progress_bars() as progress:
        framenet = cached_framenet(DATA / "framenet", progress)
        corpus = build_parallel(files, data_folder() / "cache" / f"benchmark-{name}", progress)
        run = induce_frames(framenet, corpus, settings, progress)
        helped = induce_frames(framenet, corpus, settings, progress, dictionary)
    looked_up = induce_from_dictionary(framenet, dictionary, corpus)
    reference = read_frame_reference(DATA / "references" / reference_path)

    def scope_of(induction: Induction) -> Scope:
        return frame_scope(induction.entries(), reference, framenet.frames, {})

    scope, helped_scope, dictionary_scope = scope_of(run), scope_of(helped), scope_of(looked_up)
    labels = {
        entry: key in scope.reference for entry, key in zip(run.entries(), scope.keys, strict=True) if key
    }
    lists = {
        " ".join(rule.name for word in ids.split() for rule in filters.FILTERS if rule.id == word) or "NoF": (
            scope,
            filters.keep(run, ids.split()),
        )
        for ids in COMBINATIONS
        if not set(ids.split()) & filters.unavailable(run).keys()
    } | {
        "dictionary alone": (dictionary_scope, numbers(looked_up.candidates, "kept")),
        "default cut-off": (scope, numbers(run.candidates, "kept")),
        "default cut-off, with dictionary": (helped_scope, numbers(helped.candidates, "kept")),
    }
    rankings = {
        "best by Entropy": (scope, -filters.values(run, "entropy")),
        "best by Entropy_mod": (scope, -filters.values(run, "entropy_mod")),
        "best by p(f|t)": (scope, filters.frame_probability(run)),
        "best by default score": (scope, numbers(run.candidates, "score")),
        "best by default score, with dictionary": (helped_scope, numbers(helped.candidates, "score")),
        "best by learned score, out of fold": (scope, learned_scores(run, labels, SEED)),
    }
    shared = set(match_frames({entry.frame for entry in reference.entries}, framenet.frames, {}).values())
    parts = {"all": shared} | (halves(shared) if name == "french" else {})
    return {
        f"{name}, {part}: {len(frames)} frames, {sum(entry.frame in frames for entry in scope.reference)} senses": {
            **{title: of_list(within, frames, kept) for title, (within, kept) in lists.items()},
            **{title: of_ranking(within, frames, scores) for title, (within, scores) in rankings.items()},
        }
        for part, frames in parts.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--only", choices=STUDIES)
    parser.add_argument("--minimum-pairs", type=int, default=FrameSettings().minimum_pairs)
    arguments = parser.parse_args()
    settings = FrameSettings(arguments.minimum_pairs)
    results = {
        title: rows
        for name in STUDIES
        if arguments.only in (None, name)
        for title, rows in study(name, settings).items()
    }
    if arguments.json:
        print(json.dumps(results, indent=2))
        return
    for title, rows in results.items():
        print(f"\n{title}")
        for name, figures in rows.items():
            print(
                f"  {name:42}",
                *(f"{label} {value:.3f} " for label, value in figures.items() if value is not None),
            )


if __name__ == "__main__":
    main()
