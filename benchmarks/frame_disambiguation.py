"""FrD's accuracy on held-out full texts of FrameNet, beside the most frequent frame."""

import argparse
import json
import os
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.induction.frames.disambiguation import Context, Disambiguator, tokenise
from lexapp.induction.frames.english import frames_of_words, unit_word
from lexapp.lexicons.framenet import FrameNet, cached_framenet

SEED = 0
FOLDS = 4


def measure(framenet: FrameNet, held_out: list[str]) -> Counter[str]:
    """Counts only targets whose lemma and part of speech have several frames."""
    examples = framenet.examples
    test = examples.filter(pc.is_in(examples["document"], pa.array(held_out)))
    # A sentence of a full text can also stand in a unit's own file, or in a second text.
    training = examples.filter(pc.invert(pc.is_in(examples["text"], test["text"])))
    model = Disambiguator.train(framenet, training)
    assert model is not None
    senses = {
        unit.id: (unit_word(unit), name) for name, frame in framenet.frames.items() for unit in frame.units
    }
    seen = Counter(
        (*senses[unit_id], bool(document))
        for unit_id, document in zip(
            training["unit_id"].to_pylist(), training["document"].to_pylist(), strict=True
        )
    )
    forms, token_types, starts, targets = tokenise(test)
    context = Context.of(forms, token_types, starts, model.stems)
    by_word = defaultdict(list)
    for target, unit_id in zip(targets, test["unit_id"].to_pylist(), strict=True):
        by_word[senses[unit_id][0]].append((target, senses[unit_id][1]))
    frames_of = frames_of_words(framenet)
    counts: Counter[str] = Counter()
    for word, uses in by_word.items():
        frames = frames_of[word]
        if len(frames) > 1:
            tokens, gold = map(np.array, zip(*uses, strict=True))
            chosen = np.array(frames)[model.posteriors(context, tokens, word.lemma, frames).argmax(axis=1)]
            in_full_texts = max(frames, key=lambda frame: (seen[word, frame, True], seen[word, frame, False]))
            in_all = max(frames, key=lambda frame: seen[word, frame, True] + seen[word, frame, False])
            counts["targets"] += len(uses)
            counts["FrD"] += int((chosen == gold).sum())
            counts["most frequent frame in full texts"] += int((gold == in_full_texts).sum())
            counts["most frequent frame in all examples"] += int((gold == in_all).sum())
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    framenet = cached_framenet(Path(os.environ["LEXAPP_TEST_DATA"]) / "framenet")
    documents = sorted(set(framenet.examples["document"].to_pylist()) - {""})
    shuffled = np.random.default_rng(SEED).permutation(documents).tolist()
    counts = sum((measure(framenet, shuffled[fold::FOLDS]) for fold in range(FOLDS)), Counter())
    targets = counts.pop("targets")
    accuracy = {name: round(right / targets, 4) for name, right in counts.items()}
    if arguments.json:
        print(json.dumps({"documents": len(documents), "targets": targets, "accuracy": accuracy}, indent=2))
        return
    print(
        f"{targets:,} ambiguous targets in {len(documents)} full texts, each held out once in {FOLDS} folds"
    )
    for name, value in accuracy.items():
        print(f"  {name:38}{value:.1%}")


if __name__ == "__main__":
    main()
