"""The sentences that a gold standard keeps for its items. Whole columns at a time, since there may be 100,000."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from annotation.adjudication.consensus import Outcome
from annotation.visibility import Sight
from evaluation.gold.settled import Sentence
from lexapp.corpus.arrays import offsets, ranges
from lexapp.corpus.text import Text
from lexapp.files.store import array, numbers
from lexapp.induction.result import Induction

_HITS_COMPARED = 20
_EASY_LENGTH = 12


def evidence(seen: Sight, outcomes: list[Outcome]) -> defaultdict[int, list[Sentence]]:
    """By item id: its pinned lines, or else one short sentence from among its hits."""
    found: defaultdict[int, list[Sentence]] = defaultdict(list)
    run = seen.campaign.run
    if run.corpus is None or not outcomes:
        return found
    corpus = run.corpus.analysed
    pins = sorted(set(seen.pins.values_list("item", "keyword")))
    pinned = {item_id for item_id, _ in pins}
    unpinned = [
        (each.item_id, each.entry.frame, each.candidate_row)
        for each in outcomes
        if each.item_id not in pinned and each.candidate_row is not None
    ]
    chosen = [*pins, *examples(run.induction, corpus.text, unpinned)]
    sentences = corpus.text.sentence_of(np.array([keyword for _, keyword in chosen], np.int64))
    english = printed(corpus.source, sentences) if corpus.source else [""] * len(chosen)
    for (item_id, _), text, source in zip(chosen, printed(corpus.text, sentences), english, strict=True):
        sentence = Sentence(text=text, english=source, pinned=item_id in pinned)
        if sentence not in found[item_id]:
            found[item_id].append(sentence)
    return found


def examples(induction: Induction, text: Text, items: list[tuple[int, str, int]]) -> list[tuple[int, int]]:
    """From item ids, each with its frame and its row among the candidates, to item ids with a keyword each."""
    rows = pa.array([row for _, _, row in items], pa.int64())
    spans = []
    for (item_id, frame, _), supports in zip(
        items, induction.candidates["supports"].take(rows).to_pylist(), strict=True
    ):
        # A valency frame is best shown by a sentence that has just that frame, and not a longer one.
        supports = [each for each in supports if each["name"] == frame] + supports
        spans += [(item_id, each["start"], each["size"]) for each in supports if each["size"]][:1]
    if not spans:
        return []
    item_ids, starts, sizes = np.array(spans).T
    hits = starts[:, None] + np.minimum(np.arange(_HITS_COMPARED), sizes[:, None] - 1)
    keywords = numbers(induction.hits, "keyword")[hits]
    best = np.abs(text.lengths[text.sentence_of(keywords)] - _EASY_LENGTH).argmin(axis=1)
    return list(zip(item_ids.tolist(), keywords[np.arange(len(best)), best].tolist(), strict=True))


def printed(text: Text, sentences: np.ndarray) -> list[str]:
    lengths = text.lengths[sentences]
    tokens = ranges(text.starts[sentences], lengths)
    surfaces = array(text.types, "surface").dictionary.take(text.codes("surface", tokens))
    return pc.utf8_trim_whitespace(
        pc.binary_join(pa.ListArray.from_arrays(offsets(lengths), surfaces), "")
    ).to_pylist()
