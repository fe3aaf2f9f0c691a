"""Valency extraction on real corpora: its speed, and P, R and F on the verbs that no setting was chosen on.

Parsing takes minutes. Give --cache a folder to keep the parses in, and later runs start from them.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lexapp.corpus.corpus import Corpus
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.monolingual import TextFiles, build_text
from lexapp.corpus.text import Text
from lexapp.induction.valency.extraction import Extraction, extract
from lexapp.induction.valency.pipeline import filter_frames
from lexapp.induction.valency.settings import ValencySettings, is_tuning_verb
from lexapp.lexicons.lexicon import Entry, Lexicon, table_entries
from lexapp.lexicons.valency_references import read_valency_reference
from lexapp.scoring.valency.scope import commonest_frames, for_every
from lexapp.scoring.valency.scorer import ValencyScorer

DATA = Path(os.environ["LEXAPP_TEST_DATA"])
TEXTS = {"europarl": "parallel/europarl.en-fr/ep-2000.fr", "novels": "text/eltec-fra/*.txt"}
CORPORA = [*TEXTS, "europarl+novels"]
REFERENCES = {
    "unfolded table": "references/merged-french-lexicons/dicovalence-unfolded.tsv",
    "Dicovalence": "references/dicovalence/dicovalence_100625_utf8.txt",
}


@cache
def treebanks() -> dict[str, Extraction]:
    folders = {name: DATA / f"treebanks/UD_French-{name}" for name in ("Sequoia", "GSD")}
    return {
        name: extract(Text.concatenate([read_conllu(path, "fr") for path in sorted(folder.glob("*.conllu"))]))
        for name, folder in folders.items()
    }


def covered(treebank: Extraction, lexicon: list[Entry], tuning: bool) -> float:
    """The share of its verbs' uses whose verb and frame the lexicon has."""
    listed = {(entry.lemma, entry.frame) for entry in lexicon}
    uses = {
        (verb, frame): seen.size
        for verb, frames in treebank.frames.items()
        if is_tuning_verb(verb) == tuning
        for frame, seen in frames.items()
    }
    return sum(uses[pair] for pair in uses.keys() & listed) / sum(uses.values())


def quality(extraction: Extraction, reference: Lexicon, method: str) -> dict[str, Any]:
    started = time.perf_counter()
    candidates = filter_frames(extraction, [reference], ValencySettings(method)).candidates
    row: dict[str, Any] = {"method": method, "filter_seconds": round(time.perf_counter() - started, 1)}
    kept = candidates.filter(candidates["kept"])
    attested = kept.filter(kept["count"].to_numpy() > 0)
    for half, tuning in (("held_out", False), ("tuning", True)):
        verbs = [verb for verb in extraction.frames if is_tuning_verb(verb) == tuning]
        scorer, of_attested = (
            ValencyScorer(table_entries(table), reference.entries) for table in (kept, attested)
        )
        standard = scorer.yardstick.standard(verbs)
        scores = standard.tally(scorer.listed)
        constant = for_every(verbs, commonest_frames(reference.entries, verbs, scorer.yardstick.detail))
        row[half] = {
            "verbs": len(standard.groups),
            "precision": scores.precision.value,
            "recall": scores.recall.value,
            "f1": scores.f1.value,
            "f1_interval": [scores.f1.low, scores.f1.high],
            "f1_without_inferred": of_attested.yardstick.standard(verbs).tally(of_attested.listed).f1.value,
            "uses_covered": {
                name: covered(each, table_entries(kept), tuning) for name, each in treebanks().items()
            },
            "baseline_f1": standard.tally(constant).f1.value,
        }
    return row


def measure(parses: Path, names: list[str], speed_only: bool) -> Iterator[dict[str, Any]]:
    for name in names:
        parts = (
            build_text(TextFiles("fr", sorted(DATA.glob(TEXTS[each]))), parses / each)
            for each in name.split("+")
        )
        text = Corpus.pooled(list(parts)).text
        started = time.perf_counter()
        extraction = extract(text)
        speed = round(len(text.heads) / (time.perf_counter() - started))
        yield {"corpus": name, "tokens": len(text.heads), "tokens_per_second": speed}
        for title, path in {} if speed_only else REFERENCES.items():
            reference = read_valency_reference(DATA / path)
            for method in ("easylex", "learned"):
                yield {"corpus": name, "reference": title, **quality(extraction, reference, method)}


def describe(row: dict[str, Any]) -> str:
    if "tokens" in row:
        return "{corpus}: {tokens:,} tokens, extracted at {tokens_per_second:,} a second".format_map(row)
    figures = (
        "{verbs} verbs, P {precision:.1%}, R {recall:.1%}, F {f1:.1%} [{f1_interval[0]:.1%}, {f1_interval[1]:.1%}], "
        "without inferred {f1_without_inferred:.1%}, baseline {baseline_f1:.1%}, "
        "uses covered {uses_covered[Sequoia]:.1%} and {uses_covered[GSD]:.1%}"
    ).format_map(row["held_out"])
    title = "{reference}, {method} ({filter_seconds} s)".format_map(row)
    return f"  {title}: {figures}; tuning half F {row['tuning']['f1']:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--corpus", choices=CORPORA, action="append")
    parser.add_argument("--speed-only", action="store_true")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    names = arguments.corpus or (list(TEXTS) if arguments.speed_only else CORPORA)
    with tempfile.TemporaryDirectory() as scratch:
        rows = measure(arguments.cache or Path(scratch), names, arguments.speed_only)
        if arguments.json:
            print(json.dumps(list(rows), indent=2))
        else:
            for row in rows:
                print(describe(row), flush=True)


if __name__ == "__main__":
    main()
