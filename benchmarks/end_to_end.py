"""Raw Europarl to ranked candidates: lexapp beside spaCy on all cores, eflomal and pandas.

Each row's F is the best along its ranking, against ASFALDA. The last row ranks the baseline's tags and
links by lexapp's score, and so shows what the faster analysis and alignment alone gain or lose.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import eflomal
import numpy as np
import pandas as pd
import spacy
from frame_ranking import of_ranking

from lexapp.corpus.analysis.languages import installed_model
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.formats.link_files import read_links
from lexapp.corpus.formats.side import Side
from lexapp.corpus.links import SYMMETRIC
from lexapp.corpus.parallel import ParallelFiles, build_parallel
from lexapp.corpus.shards import cores
from lexapp.corpus.text import Text, Token
from lexapp.files.store import numbers
from lexapp.files.text import read_lines
from lexapp.induction.frames.disambiguation import Disambiguator
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.framenet import FrameNet, cached_framenet
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.parts_of_speech import framenet_pos
from lexapp.scoring.frames.scope import frame_scope

DATA = Path(os.environ["LEXAPP_TEST_DATA"])


@contextmanager
def timed(row: dict[str, float], stage: str) -> Iterator[None]:
    start, cpu_start = time.perf_counter(), sum(os.times()[:4])
    yield
    seconds = time.perf_counter() - start
    row[f"{stage} seconds"] = seconds
    row["seconds"] = row.get("seconds", 0) + seconds
    row["cpu seconds"] = row.get("cpu seconds", 0) + sum(os.times()[:4]) - cpu_start


def spacy_tagged(path: Path, language: str) -> Text:
    nlp = spacy.load(installed_model(language), exclude=["parser", "ner"])
    docs = nlp.pipe(read_lines(path), n_process=cores())
    return Text.from_sentences(
        language,
        (
            [Token(t.text, t.lemma_.lower(), t.pos_, "", "", t.text_with_ws) for t in doc if not t.is_space]
            for doc in docs
        ),
    )


def eflomal_aligned(source: Text, target: Text, folder: Path) -> Corpus:
    def lines(text: Text) -> list[str]:
        forms = text.values("form", slice(None))
        return [" ".join(forms[start:stop]).lower() + "\n" for start, stop in pairwise(text.starts)]

    forward, reverse = folder / "forward", folder / "reverse"
    eflomal.Aligner().align(lines(source), lines(target), str(forward), str(reverse))
    sides = (Side.from_text(folder, "", text) for text in (source, target))
    return Corpus(target, source, read_links(forward, reverse, "source-first", *sides)[0])


def pandas_ranked(corpus: Corpus, framenet: FrameNet) -> pd.Series:
    """The sum over a frame's units s of √(p(s|t) · p(t|s) / frames of s), on links in both directions."""
    both = corpus.links.flags & SYMMETRIC > 0

    def column(text: Text, field: str, tokens: np.ndarray) -> pd.Categorical:
        return pd.Categorical.from_codes(text.codes(field, tokens[both]), text.vocabulary(field))

    source, target = ["unit", "unit_pos"], ["lemma", "pos"]
    sides = (corpus.source, corpus.links.source), (corpus.text, corpus.links.target)
    columns = [column(text, field, tokens) for text, tokens in sides for field in target]
    links = pd.DataFrame(dict(zip(source + target, columns, strict=True)))
    pairs = links.groupby(source + target, observed=True).size().reset_index(name="n")
    pairs[source + target] = pairs[source + target].astype(str)
    pairs[["unit_pos", "pos"]] = pairs[["unit_pos", "pos"]].map(framenet_pos)
    pairs["weight"] = (
        pairs.n**2 / pairs.groupby(source).n.transform("sum") / pairs.groupby(target).n.transform("sum")
    )
    units = pd.DataFrame(
        [
            (name, unit.lemma.lower(), unit.pos)
            for name, frame in framenet.frames.items()
            for unit in frame.units
        ],
        columns=["frame", *source],
    )
    pairs = pairs.merge(units.assign(senses=units.groupby(source).frame.transform("size")), on=source)
    return pairs.assign(score=np.sqrt(pairs.weight / pairs.senses)).groupby(["frame", *target]).score.sum()


def best_f(entries: list[Entry], scores: np.ndarray, framenet: FrameNet) -> float:
    scope = frame_scope(entries, read_frame_reference(DATA / "references/asfalda"), framenet.frames, {})
    return of_ranking(scope, framenet.frames, scores)["F"]


def compare(pairs: int | None, folder: Path) -> dict[str, dict[str, float]]:
    for code in ("en", "fr"):
        lines = read_lines(DATA / f"parallel/europarl.en-fr/ep-2000.{code}")[:pairs]
        (folder / code).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    # Both sides find FrameNet imported. Its classifier, like the import, is made once for an installation.
    framenet = cached_framenet(DATA / "framenet")
    Disambiguator.for_release(framenet)
    ours: dict[str, float] = {}
    with timed(ours, "tagging and alignment"):
        corpus = build_parallel(ParallelFiles("fr", folder / "en", folder / "fr"), folder / "corpus")
    with timed(ours, "induction"):
        run = induce_frames(framenet, corpus, FrameSettings())
    ours["F"] = best_f(run.entries(), numbers(run.candidates, "score"), framenet)

    baseline: dict[str, float] = {}
    with timed(baseline, "tagging"):
        source, target = (spacy_tagged(folder / code, code) for code in ("en", "fr"))
    with timed(baseline, "alignment"):
        corpus = eflomal_aligned(source, target, folder)
    with timed(baseline, "induction"):
        ranking = pandas_ranked(corpus, framenet)
    baseline["F"] = best_f(list(map(Entry._make, ranking.index)), ranking.to_numpy(), framenet)
    ours["times as fast"] = baseline["seconds"] / ours["seconds"]

    run = induce_frames(framenet, corpus, FrameSettings())
    mixed = {"F": best_f(run.entries(), numbers(run.candidates, "score"), framenet)}
    return {"lexapp": ours, "spaCy, eflomal, pandas": baseline, "spaCy, eflomal, lexapp's score": mixed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--pairs", type=int, help="use only the first so many")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = compare(arguments.pairs, Path(folder))
    if arguments.json:
        print(json.dumps(results, indent=2))
        return
    for name, row in results.items():
        print(f"{name:32}", ", ".join(f"{label} {value:.3g}" for label, value in row.items()))


if __name__ == "__main__":
    main()
