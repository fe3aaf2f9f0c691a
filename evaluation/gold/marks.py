"""Where the judged word stands in a gold standard's sentences. Its files keep their text, and the corpus the rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from annotation.adjudication.consensus import lineage
from annotation.models import Item, Round
from annotation.visibility import sight_of_release
from evaluation.gold.evidence import examples, printed
from evaluation.gold.reading import Attested
from evaluation.gold.settled import Sentence
from evaluation.models import GoldStandard
from lexapp.corpus.concordance.concordance import Concordance
from lexapp.corpus.concordance.lines import Segment
from lexapp.corpus.concordance.lookup import uses_of
from lexapp.files.store import numbers
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.runs.evidence import candidate_hits

_HITS_AT_A_TIME = 5_000


class MarkedSentence(NamedTuple):
    text: list[Segment]
    english: list[Segment]
    pinned: bool


def marked_evidence(gold: GoldStandard, entries: Sequence[Attested]) -> list[list[MarkedSentence]]:
    """For each entry its `evidence`. For a page of entries at a time."""
    wanted = {item.judged for each in entries for item in each.items if item.evidence}
    campaigns = [campaign for campaign in lineage(gold.campaign) if campaign.run.corpus]
    items: dict[Entry, Item] = {}
    pinned: list[tuple[int, int]] = []
    for seen in (sight_of_release(gold.resource.created_by, campaign) for campaign in campaigns):
        alike = seen.items.filter(round=Round.MAIN, lemma__in={entry.lemma for entry in wanted})
        items |= {item.entry: item for item in alike if item.entry in wanted}
        pinned += seen.pins.filter(item__in=alike).values_list("item", "keyword")
    pins = defaultdict(list)
    for item_id, keyword in pinned:
        pins[item_id].append(keyword)

    # For all at once, which takes little longer than for one.
    usual: dict[int, int] = {}
    for campaign in campaigns:
        own = (each for each in items.values() if each.campaign_id == campaign.id)
        rows = {each.id: each.candidate_row for each in own if each.candidate_row is not None}
        usual |= examples(campaign.run.induction, campaign.run.analysed.text, rows)

    def marked(entry: Attested, sentence: Sentence) -> MarkedSentence:
        judged = next(each.judged for each in entry.items if sentence in each.evidence)
        item = items.get(judged) or Item(campaign=campaigns[-1], **judged._asdict())
        likely = sorted(pins[item.id]) if sentence["pinned"] else []
        return _marked(item, sentence, [*likely, usual[item.id]] if item.id in usual else likely)

    return [[marked(each, sentence) for sentence in each.evidence] for each in entries]


def _marked(item: Item, sentence: Sentence, likely: list[int]) -> MarkedSentence:
    hits = candidate_hits(item.campaign.run, item.entry, item.candidate_row)
    text = hits.sides.text
    for keywords in _likeliest_first(item, hits, likely):
        texts = printed(text, text.sentence_of(keywords))
        if sentence["text"] in texts:
            [line] = hits.lines_at([int(keywords[texts.index(sentence["text"])])])
            segments = [*line.left, Segment(line.word, ""), *line.right]
            # A particle is a part of the word, but a verb's arguments are not.
            words = [Segment(each.text) if each.role else each for each in segments]
            return MarkedSentence(words, line.translation, sentence["pinned"])
    english = [Segment(sentence["english"])] if sentence["english"] else []
    return MarkedSentence([Segment(sentence["text"])], english, sentence["pinned"])


def _likeliest_first(item: Item, hits: Concordance, likely: list[int]) -> Iterator[np.ndarray]:
    """Keywords. The search goes past the likely ones only if a pin was taken off after the release."""
    if likely:
        yield np.array(likely)
    yield from _keywords(hits)
    yield from _keywords(uses_of(hits.sides, item.lemma))


def _keywords(concordance: Concordance) -> Iterator[np.ndarray]:
    for support in concordance.supports:
        keywords = numbers(concordance.hits, "keyword")[support.start : support.start + support.size]
        for start in range(0, len(keywords), _HITS_AT_A_TIME):
            yield keywords[start : start + _HITS_AT_A_TIME]
