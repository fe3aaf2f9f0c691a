"""Where the judged word stands in a gold standard's sentences. Its files keep their text, and the corpus the rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from annotation.adjudication.consensus import lineage
from annotation.models import Round
from annotation.visibility import Sight, sight_of_release
from evaluation.gold.evidence import printed
from evaluation.gold.reading import Attested
from evaluation.gold.settled import Sentence
from evaluation.models import GoldStandard
from lexapp.corpus.concordance.concordance import Concordance
from lexapp.corpus.concordance.lines import Segment, marked_sentence
from lexapp.corpus.concordance.lookup import uses_of
from lexapp.corpus.hits import Hit, hits_at
from lexapp.files.store import numbers
from lexapp.induction.examples import NO_HIT, best_hits
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Run
from lexapp.projects.runs.evidence import candidate_hits

_HITS_AT_A_TIME = 5_000


class MarkedSentence(NamedTuple):
    text: list[Segment]
    english: list[Segment]
    pinned: bool


class _Judged(NamedTuple):
    run: Run
    entry: Entry
    row: int | None = None
    pins: Sequence[int] = ()
    usual: Hit | None = None
    """The line that a release takes where nobody has pinned any."""


def marked_evidence(gold: GoldStandard, entries: Sequence[Attested]) -> list[list[MarkedSentence]]:
    """For each entry its `evidence`. For a page of entries at a time."""
    wanted = {item.judged for each in entries for item in each.items if item.evidence}
    pinned = any(sentence["pinned"] for each in entries for sentence in each.evidence)
    campaigns = [campaign for campaign in lineage(gold.campaign) if campaign.run.corpus] if wanted else []
    judged: dict[Entry, _Judged] = {}
    for campaign in campaigns:
        judged |= _judged_in(sight_of_release(gold.resource.created_by, campaign), wanted, pinned)

    def marked(entry: Attested, sentence: Sentence) -> MarkedSentence:
        form = next(each.judged for each in entry.items if sentence in each.evidence)
        return _marked(judged.get(form) or _Judged(campaigns[-1].run, form), sentence)

    return [[marked(each, sentence) for sentence in each.evidence] for each in entries]


def _judged_in(seen: Sight, wanted: set[Entry], pinned: bool) -> dict[Entry, _Judged]:
    run, (frames, lemmas, _) = seen.campaign.run, map(set, zip(*wanted, strict=True))
    alike = seen.items.filter(round=Round.MAIN, frame__in=frames, lemma__in=lemmas)
    rows = {Entry(*form): row for *form, row in alike.values_list(*Entry._fields, "candidate_row")}
    pins = defaultdict(list)
    if pinned:
        own = seen.pins.filter(item__in=alike).order_by("keyword")
        for *form, keyword in own.values_list("item__frame", "item__lemma", "item__pos", "keyword"):
            pins[Entry(*form)].append(keyword)
    # For all at once, which takes little longer than for one.
    found = [row for entry, row in rows.items() if entry in wanted and row is not None]
    best = best_hits(run.induction, run.analysed.text, found)
    shown = best != NO_HIT
    usual = dict(zip(compress(found, shown), hits_at(run.induction.hits, best[shown]), strict=True))
    return {entry: _Judged(run, entry, row, pins[entry], usual.get(row)) for entry, row in rows.items()}


def _marked(judged: _Judged, sentence: Sentence) -> MarkedSentence:
    corpus = judged.run.analysed
    for hit in _likeliest_first(judged, sentence):
        number = corpus.text.sentence_at(hit.keyword)
        # A particle is a part of the word, but a verb's arguments are not.
        text = marked_sentence(corpus.text, number, hit.word)
        if "".join(each.text for each in text).strip() == sentence["text"]:
            english = marked_sentence(corpus.source, number, hit.source_marks) if corpus.source else []
            return MarkedSentence(text, english, sentence["pinned"])
    english = [Segment(sentence["english"])] if sentence["english"] else []
    return MarkedSentence([Segment(sentence["text"])], english, sentence["pinned"])


def _likeliest_first(judged: _Judged, sentence: Sentence) -> Iterator[Hit]:
    """The search goes past the pins only if one was taken off after the release."""
    if judged.usual and not sentence["pinned"]:
        yield judged.usual
    hits = candidate_hits(judged.run, judged.entry, judged.row)
    sides = hits.sides

    def batches() -> Iterator[np.ndarray]:
        yield np.array(judged.pins, np.int64)
        yield from _keywords(hits)
        yield from _keywords(uses_of(sides, judged.entry.lemma))

    for keywords in batches():
        texts = printed(sides.text, sides.text.sentence_of(keywords))
        if sentence["text"] in texts:
            keyword = int(keywords[texts.index(sentence["text"])])
            yield hits.hit_at(keyword) or Hit(keyword, source_marks=sides.linked_to(keyword))


def _keywords(concordance: Concordance) -> Iterator[np.ndarray]:
    for support in concordance.supports:
        keywords = numbers(concordance.hits, "keyword")[support.start : support.start + support.size]
        for start in range(0, len(keywords), _HITS_AT_A_TIME):
            yield keywords[start : start + _HITS_AT_A_TIME]
