"""From FrameNet and a word-aligned corpus to ranked candidates (Padó and Lapata 2005)."""

from dataclasses import asdict

import numpy as np

from lexapp.corpus.arrays import offsets, ranges, run_starts
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.text import Text
from lexapp.errors import InputError
from lexapp.induction.frames.candidates import candidate_counts, candidate_table
from lexapp.induction.frames.dictionary import listed_pairs
from lexapp.induction.frames.disambiguation import Disambiguator
from lexapp.induction.frames.evidence import Evidence, WordPairs
from lexapp.induction.frames.filters import BD, FRD, POS
from lexapp.induction.frames.pairs import WordLinks, translation_pairs
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.result import Induction
from lexapp.lexicons.dictionaries import Dictionary
from lexapp.lexicons.framenet import FrameNet
from lexapp.progress import Progress, no_progress


def induce_frames(
    framenet: FrameNet,
    corpus: Corpus,
    settings: FrameSettings,
    progress: Progress = no_progress,
    dictionary: Dictionary | None = None,
) -> Induction:
    """A dictionary adds no candidates here; it raises the score of those that it confirms."""
    progress("Learning frames from FrameNet's examples", 0)
    disambiguator = Disambiguator.for_release(framenet)
    found = translation_pairs(framenet, corpus, settings, progress)
    links = found.links
    bidirectional = np.add.reduceat(links.bidirectional, links.starts, dtype=np.int64)
    pairs = WordPairs(
        list(found.english.vocabulary),
        list(found.target.vocabulary),
        links.source,
        links.target,
        links.sizes,
        bidirectional,
    )
    evidence = Evidence.of(pairs, framenet, settings.minimum_pairs)
    if not len(evidence.pair):
        raise InputError(
            f"No word is linked {settings.minimum_pairs} times or more to FrameNet's lexical units. Check that "
            "the source text is the English one; for a small corpus, lower the minimum number of pairs."
        )
    if disambiguator is not None:
        _disambiguate(evidence, links, disambiguator, found.english_text, progress)

    progress("Ranking candidates", 0)
    supports = np.bincount(evidence.pair, minlength=len(links.sizes)) > 0
    hit_counts = links.sizes * supports
    in_dictionary = None if dictionary is None else listed_pairs(dictionary, pairs, framenet)
    candidates = candidate_table(evidence, framenet, offsets(hit_counts), hit_counts, in_dictionary)
    hits = found.hits(supports)
    progress("Ranking candidates", 1)

    unavailable = {}
    if not any(corpus.text.vocabulary("pos")):
        unavailable[POS.id] = "The target text has no part-of-speech tags."
    if not found.directional:
        unavailable[BD.id] = "The corpus came with one link file; BD needs the links of both directions."
    if disambiguator is None:
        unavailable[FRD.id] = (
            "This FrameNet has no annotated examples to learn from (folders lu and fulltext)."
        )
    counts = {
        "sentence pairs": len(corpus.text),
        "repeated pairs": found.repeats,
        "one-to-one links": int(links.sizes.sum()),
        "supporting links": len(hits),
    }
    summary = {
        "counts": counts | candidate_counts(candidates),
        "settings": asdict(settings),
        "framenet": framenet.release,
        "unavailable_filters": unavailable,
    }
    return Induction(candidates, hits, summary)


def _disambiguate(
    evidence: Evidence, links: WordLinks, disambiguator: Disambiguator, english: Text, progress: Progress
) -> None:
    """Fills in the evidence of each English word that has several frames."""
    context = disambiguator.context(english)
    source, starts = evidence.source, links.starts
    firsts = run_starts(source)
    for first, end in zip(firsts.tolist(), [*firsts[1:].tolist(), len(source)], strict=True):
        rows = slice(first, end)
        pairs = np.unique(evidence.pair[rows])
        frames = [
            evidence.frames[frame] for frame in evidence.frame[first : first + (end - first) // len(pairs)]
        ]
        if len(frames) == 1:
            continue
        progress("Disambiguating English frames", first / len(source))
        members = ranges(starts[pairs], links.sizes[pairs])
        lemma = evidence.pairs.english[source[first]].lemma
        posteriors = disambiguator.posteriors(context, links.source_tokens[members], lemma, frames)
        chosen = posteriors.argmax(axis=1)[:, None] == np.arange(len(frames))
        bounds = offsets(links.sizes[pairs])[:-1]
        evidence.expected[rows] = np.add.reduceat(posteriors, bounds, dtype=float).ravel()
        evidence.chosen[rows] = np.add.reduceat(chosen, bounds, dtype=int).ravel()
        chosen &= links.bidirectional[members, None]
        evidence.chosen_bidirectional[rows] = np.add.reduceat(chosen, bounds, dtype=int).ravel()
