"""The sentences that a gold standard keeps for its items. Whole columns at a time, since there may be 100,000."""

from collections import defaultdict
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from annotation.adjudication.consensus import Outcome
from annotation.visibility import Sight
from evaluation.gold.settled import Sentence
from lexapp.corpus.arrays import offsets, ranges
from lexapp.corpus.text import Text
from lexapp.files.store import array, numbers
from lexapp.induction.examples import NO_HIT, best_hits
from lexapp.induction.result import Induction


def evidence(seen: Sight, outcomes: list[Outcome]) -> defaultdict[int, list[Sentence]]:
    """By item id: its pinned lines, or else one short sentence from among its hits."""
    found: defaultdict[int, list[Sentence]] = defaultdict(list)
    run = seen.campaign.run
    if run.corpus is None or not outcomes:
        return found
    corpus = run.analysed
    pins = sorted(set(seen.pins.values_list("item", "keyword")))
    pinned = {item_id for item_id, _ in pins}
    unpinned = {
        each.item_id: each.candidate_row
        for each in outcomes
        if each.item_id not in pinned and each.candidate_row is not None
    }
    chosen = [*pins, *_examples(run.induction, corpus.text, unpinned)]
    sentences = corpus.text.sentence_of(np.array([keyword for _, keyword in chosen], np.int64))
    english = printed(corpus.source, sentences) if corpus.source else [""] * len(chosen)
    for (item_id, _), text, source in zip(chosen, printed(corpus.text, sentences), english, strict=True):
        sentence = Sentence(text=text, english=source, pinned=item_id in pinned)
        if sentence not in found[item_id]:
            found[item_id].append(sentence)
    return found


def _examples(induction: Induction, text: Text, rows: dict[int, int]) -> list[tuple[int, int]]:
    """From item ids, each with its row among the candidates, to item ids with a keyword each."""
    hits = best_hits(induction, text, list(rows.values()))
    keywords = numbers(induction.hits, "keyword")[hits[hits != NO_HIT]]
    return list(zip(compress(rows, hits != NO_HIT), keywords.tolist(), strict=True))


def printed(text: Text, sentences: np.ndarray) -> list[str]:
    lengths = text.lengths_of(sentences)
    tokens = ranges(text.starts[sentences], lengths)
    surfaces = array(text.types, "surface").dictionary.take(text.codes("surface", tokens))
    return pc.utf8_trim_whitespace(
        pc.binary_join(pa.ListArray.from_arrays(offsets(lengths), surfaces), "")
    ).to_pylist()
