"""The default score and the paper's filters against ASFALDA, a list from SALSA, and labelled Wikipedia sentences.

Every ruler is split by seed. The score's constants and cut-off were chosen on the tuning parts only.
It needs `lexapp fetch encoder`, and takes about 20 minutes on two cores.
"""

import argparse
import json
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np
from frame_studies import DATA, SEED, STUDIES, first_frame, halves, wikipedia_uses

from lexapp.cli.progress import progress_bars
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.monolingual import TextFiles, build_text
from lexapp.corpus.parallel import build_parallel
from lexapp.errors import InputError
from lexapp.files.store import numbers
from lexapp.induction.frames import filters
from lexapp.induction.frames.dictionary import induce_from_dictionary
from lexapp.induction.frames.learned import learned_scores
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.meaning.choice import NO_ENCODER, fetched_model
from lexapp.induction.meaning.space import FrameSpace
from lexapp.induction.result import Induction, in_nof
from lexapp.lexicons.dictionaries import read_dictionary
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.framenet import FrameNet, cached_framenet
from lexapp.lexicons.lexicon import Entry
from lexapp.metrics.curve import precision_recall_curve
from lexapp.metrics.scores import score_sets
from lexapp.paths import data_folder
from lexapp.progress import Progress
from lexapp.scoring.frames.scope import Scope, frame_scope

Table = tuple[str, dict[str, dict]]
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


def study(name: str, framenet: FrameNet, space: FrameSpace, progress: Progress) -> Iterator[Table]:
    files, reference_path, dictionary_paths = STUDIES[name]
    dictionary = read_dictionary([DATA / "references" / path for path in dictionary_paths])
    reference = read_frame_reference(DATA / "references" / reference_path)
    corpus = build_parallel(files, data_folder() / "cache" / f"benchmark-{name}", progress)
    runs = {
        title: induce_frames(framenet, text, FrameSettings(), progress, *sources)
        for title, (text, *sources) in {
            "links": (corpus,),
            "links and dictionary": (corpus, dictionary),
            "links and encoder": (corpus, None, space),
            "links, dictionary and encoder": (corpus, dictionary, space),
            "encoder alone": (Corpus(corpus.text), None, space),
        }.items()
    }

    def scope_of(induction: Induction) -> Scope:
        return frame_scope(induction.entries(), reference, framenet.frames, {})

    scopes = {title: scope_of(run) for title, run in runs.items()}
    run, scope = runs["links"], scopes["links"]
    looked_up, in_paper = induce_from_dictionary(framenet, dictionary, corpus), in_nof(run.candidates)
    of_paper = replace(
        scope, keys=[key if wanted else None for key, wanted in zip(scope.keys, in_paper, strict=True)]
    )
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
    }
    lists["dictionary baseline"] = scope_of(looked_up), numbers(looked_up.candidates, "kept")
    rankings = {
        f"best by {title}": (of_paper, values)
        for title, values in {
            "Entropy": -filters.values(run, "entropy"),
            "Entropy_mod": -filters.values(run, "entropy_mod"),
            "p(f|t)": filters.frame_probability(run),
        }.items()
    }
    rankings["best by learned score, out of fold"] = scope, learned_scores(run, labels, SEED)
    for title, each in runs.items():
        lists[f"cut-off: {title}"] = scopes[title], numbers(each.candidates, "kept")
        rankings[f"best: {title}"] = scopes[title], numbers(each.candidates, "score")
    for part, frames in halves(reference, framenet).items():
        senses = sum(entry.frame in frames for entry in scope.reference)
        yield (
            f"{name}, {part}: {len(frames)} frames, {senses} senses",
            {title: of_list(within, frames, kept) for title, (within, kept) in lists.items()}
            | {title: of_ranking(within, frames, scores) for title, (within, scores) in rankings.items()},
        )
    if name == "german":
        uses = wikipedia_uses("de")
        yield (
            "first frame, german",
            {title: first_frame(each, uses, framenet.frames) for title, each in runs.items()},
        )


def own_text(language: str, framenet: FrameNet, space: FrameSpace, progress: Progress) -> dict[str, float]:
    """From the labelled sentences themselves, without their labels."""
    uses, folder = wikipedia_uses(language), data_folder() / "cache" / f"benchmark-wikipedia-{language}"
    path = folder.with_suffix(".txt")
    path.write_text("\n".join(dict.fromkeys(use.sentence for use in uses)), encoding="utf-8")
    corpus = build_text(TextFiles(language, [path], parsed=False), folder, progress)
    run = induce_frames(framenet, corpus, FrameSettings(), progress, None, space)
    return first_frame(run, uses, framenet.frames)


def measure(names: Collection[str], progress: Progress) -> Iterator[Table]:
    if not (model := fetched_model()):
        raise InputError(NO_ENCODER)
    framenet = cached_framenet(DATA / "framenet", progress)
    space = FrameSpace.of(framenet, DATA / "framenet", model, progress)
    for name in names:
        if name in STUDIES:
            yield from study(name, framenet, space, progress)
        else:
            figures = {language: own_text(language, framenet, space, progress) for language in ("de", "es")}
            yield "first frame, encoder alone on the sentences' own text", figures


def main() -> None:
    names = [*STUDIES, "wikipedia"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--only", choices=names)
    arguments = parser.parse_args()
    with progress_bars() as progress:
        results = dict(measure([arguments.only] if arguments.only else names, progress))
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
