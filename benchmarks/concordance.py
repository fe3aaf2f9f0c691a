"""Times the concordance on a generated corpus: 25 million tokens a side, and a candidate with 500,000 hits."""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa

from lexapp.corpus.concordance.concordance import Concordance, Query
from lexapp.corpus.concordance.lookup import look_up
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import HITS, Support
from lexapp.corpus.links import FORWARD, SYMMETRIC, Links
from lexapp.corpus.text import FIELDS, NO_HEAD, Text

TYPES, SENTENCE_TOKENS, SUPPORTS, LINES = 200_000, 27, 20, 8


def generated_text(language: str, tokens: int, random: np.random.Generator) -> Text:
    """Word number n is about 1/n as frequent as the first."""
    words = pa.array([f"w{number}" for number in range(TYPES)]).dictionary_encode()
    empty = pa.array([""] * TYPES).dictionary_encode()
    types = pa.table({field: words if field in ("form", "lemma", "surface") else empty for field in FIELDS})
    token_types = (TYPES ** random.random(tokens)).astype(np.int32) - 1
    starts = np.append(np.arange(0, tokens, SENTENCE_TOKENS), tokens)
    return Text(language, types, token_types, np.full(tokens, NO_HEAD, np.int16), starts)


def generated_concordance(tokens: int, hits: int) -> Concordance:
    random = np.random.default_rng(0)
    every = np.arange(tokens, dtype=np.int32)
    links = Links(every, every, np.full(tokens, FORWARD | SYMMETRIC, np.uint8), np.ones(tokens, "f2"), True)
    corpus = Corpus(generated_text("fr", tokens, random), generated_text("en", tokens, random), links)
    size = hits // SUPPORTS
    keywords = np.sort(random.choice(tokens, (SUPPORTS, size), replace=False)).ravel()
    nothing = pa.array([[]] * len(keywords))
    linked = pa.ListArray.from_arrays(np.arange(len(keywords) + 1), keywords)
    table = pa.table([keywords, nothing, nothing, linked], HITS.names).cast(HITS)
    supports = [Support(f"unit{number}", number * size, size) for number in range(SUPPORTS)]
    return Concordance(Sides(corpus), table, supports)


def milliseconds(action: Callable[[], object]) -> dict[str, float]:
    times = []
    for _ in range(6):
        start = time.process_time()
        action()
        times.append(1000 * (time.process_time() - start))
    return {"first_ms": round(times[0], 1), "again_ms": round(statistics.median(times[1:]), 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", type=int, default=25_000_000)
    parser.add_argument("--hits", type=int, default=500_000)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    hits = generated_concordance(options.tokens, options.hits)
    queries = {
        "random page": Query(),
        "clear page": Query("clear"),
        "sort left": Query("left"),
        "sort right": Query("right"),
        "filter by a rare word": Query(words="w5000"),
        "filter by the commonest word": Query(words="w0"),
        "filter and sort": Query("right", words="w1"),
    }
    figures = {name: milliseconds(partial(hits.page, query, 0, LINES)) for name, query in queries.items()}
    for name, word in {"look up a rare lemma": "w5000", "look up the commonest lemma": "w0"}.items():
        figures[name] = milliseconds(partial(look_up, hits.sides, word))
    if options.json:
        print(json.dumps(figures))
    else:
        for name, times in figures.items():
            print(f"{name:30}{times['first_ms']:8} ms of CPU, then{times['again_ms']:8}")


if __name__ == "__main__":
    main()
