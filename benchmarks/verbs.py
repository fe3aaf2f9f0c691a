"""What becomes of the verbs in raw sentences, against the UD treebanks that those sentences come from."""

import argparse
import json
import os
from collections import Counter
from pathlib import Path

import numpy as np
import spacy

from lexapp.corpus.analysis.analyser import analyse_shard
from lexapp.corpus.analysis.languages import installed_model
from lexapp.corpus.arrays import offsets
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.text import Text
from lexapp.induction.valency.extraction import extract

VERBS = ("VERB", "AUX")
# FQB has one part only: rules were written on its odd sentences, and the even ones test them.
PARTS = {
    "test": {
        "French FQB": ("UD_French-FQB/fr_fqb-ud-test.conllu", slice(1, None, 2)),
        "French GSD": ("UD_French-GSD/fr_gsd-ud-test.conllu", slice(None)),
        "German GSD": ("UD_German-GSD/de_gsd-ud-test.conllu", slice(None)),
    },
    "development": {
        "French FQB": ("UD_French-FQB/fr_fqb-ud-test.conllu", slice(0, None, 2)),
        "French GSD": ("UD_French-GSD/fr_gsd-ud-dev.conllu", slice(None)),
        "German GSD": ("UD_German-GSD/de_gsd-ud-dev.conllu", slice(None)),
    },
}


def line_numbers(text: Text, lines: list[str]) -> np.ndarray:
    """For each token, the line that it stands in: the parser may have split a line in two."""
    letters = [len("".join(surface.split())) for surface in text.values("surface", slice(None))]
    bounds = offsets([len("".join(line.split())) for line in lines])
    return np.searchsorted(bounds, offsets(letters)[:-1], side="right") - 1


def lemmas(text: Text, numbers: np.ndarray, tags: tuple[str, ...]) -> Counter:
    words = zip(numbers, *(text.values(field, slice(None)) for field in ("lemma", "pos")), strict=True)
    return Counter((number, lemma.lower()) for number, lemma, pos in words if pos in tags)


def frames(text: Text, numbers: np.ndarray) -> Counter:
    found = extract(text)
    keywords = found.hits["keyword"].to_numpy()
    return Counter(
        (numbers[keyword], verb, frame)
        for verb, supports in found.frames.items()
        for frame, (_, start, size) in supports.items()
        for keyword in keywords[start : start + size]
    )


def f_score(found: Counter, gold: Counter) -> float:
    return round(200 * (found & gold).total() / (found.total() + gold.total()), 1)


def measure(file: str, chosen: slice) -> dict[str, float]:
    path = Path(os.environ["LEXAPP_TEST_DATA"], "treebanks", file)
    language = path.name[:2]
    whole = read_conllu(path, language)
    gold = Text.from_sentences(language, map(whole.sentence, range(len(whole))[chosen]))
    lines = [gold.printed(index) for index in range(len(gold))]
    gold_numbers = np.repeat(np.arange(len(gold)), gold.lengths)
    verbs = lemmas(gold, gold_numbers, VERBS)

    docs = spacy.load(installed_model(language), exclude=["ner"]).pipe(lines)
    plain = Counter(
        (number, word.lemma_.lower()) for number, doc in enumerate(docs) for word in doc if word.pos_ in VERBS
    )
    text = analyse_shard(language, True, True, lines)
    numbers = line_numbers(text, lines)
    return {
        "verbs": verbs.total(),
        "verb F, spaCy": f_score(plain, verbs),
        "verb F, lexapp": f_score(lemmas(text, numbers, VERBS), verbs),
        "verb and frame F, lexapp": f_score(frames(text, numbers), frames(gold, gold_numbers)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, default="test")
    part = PARTS[parser.parse_args().part]
    print(json.dumps({name: measure(*source) for name, source in part.items()}, indent=2))


if __name__ == "__main__":
    main()
