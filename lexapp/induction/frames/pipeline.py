"""From FrameNet and a corpus to ranked candidates, by word links, a dictionary and the encoder."""

from dataclasses import asdict

import numpy as np

from lexapp.corpus.arrays import counts_of, share
from lexapp.corpus.corpus import Corpus
from lexapp.errors import InputError
from lexapp.files.store import numbers
from lexapp.induction.expressions import find_expressions, with_expressions
from lexapp.induction.frames.candidates import RANKING, candidate_counts
from lexapp.induction.frames.closest import closest_lines
from lexapp.induction.frames.dictionary import dictionary_candidates, unit_translations
from lexapp.induction.frames.disambiguation import Disambiguator
from lexapp.induction.frames.english import frames_of_words
from lexapp.induction.frames.filters import BD, FILTERS, FRD, POS
from lexapp.induction.frames.meanings import Meanings
from lexapp.induction.frames.pairs import translation_pairs
from lexapp.induction.frames.projection import Projection
from lexapp.induction.frames.ranking import ranked_candidates
from lexapp.induction.frames.senses import EnglishSenses
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.frames.target import target_words
from lexapp.induction.frames.uses import WordUses
from lexapp.induction.frames.words import WordTokens
from lexapp.induction.meaning.choice import NO_ENCODER
from lexapp.induction.meaning.space import FrameSpace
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
    space: FrameSpace | None = None,
) -> Induction:
    """`space` is the encoder's. A corpus in one language needs it."""
    if corpus.links is None and space is None:
        raise InputError(NO_ENCODER)
    text, frames = corpus.text, list(framenet.frames)
    pairs = translation_pairs(framenet, corpus, settings, progress) if corpus.links else None
    plain = pairs.target if pairs else target_words(text, settings)
    expressions = find_expressions(text, plain) if settings.expressions else []
    words = with_expressions(plain, expressions)
    translations = unit_translations(dictionary, frames_of_words(framenet)) if dictionary else None
    counts = {"sentence pairs" if pairs else "sentences": len(text)}

    projection = senses = None
    if pairs:
        progress("Learning frames from FrameNet's examples", 0)
        disambiguator = Disambiguator.for_release(framenet)
        senses = EnglishSenses(framenet, disambiguator, pairs) if disambiguator else None
        joined = words if expressions else None
        projection = Projection.of(
            framenet, pairs, joined, senses, settings.minimum_pairs, translations, progress
        )
        counts |= {
            "repeated pairs": pairs.repeats,
            "one-to-one links": int(pairs.links.sizes.sum()),
            "supporting links": projection.paper_hits,
        }
    del pairs, plain  # Their arrays are as long as the corpus.
    in_corpus = len(words.vocabulary)
    listed = None if translations is None else dictionary_candidates(framenet, translations, words)
    meanings = None
    if space:
        absent = (
            []
            if listed is None
            else [word for word in np.unique(numbers(listed, "word")) if word >= in_corpus]
        )
        meanings = Meanings.of(space, WordUses.of(text, words), absent, progress)
    candidates, hits = ranked_candidates(
        framenet, words, projection, listed, meanings, _unaligned(corpus, words), text.language
    )
    if not len(candidates):
        raise InputError("The corpus has no word that the encoder can match with a frame.")
    del projection
    hits = hits.combine_chunks()
    closest = closest_lines(candidates, hits, frames, text, words, senses, meanings, progress)
    candidates = candidates.append_column("closest", closest).sort_by(RANKING)
    summary = {
        "counts": counts | {"expressions": len(expressions)} | candidate_counts(candidates),
        "settings": asdict(settings),
        "framenet": framenet.release,
        "encoder": space.description if space else "",
        "unavailable_filters": _unavailable(corpus, senses),
    }
    return Induction(candidates, hits, summary)


def _unaligned(corpus: Corpus, words: WordTokens) -> np.ndarray:
    size = len(words.vocabulary)
    if corpus.source is None:
        return np.ones(size)
    alone = words.of_token[np.repeat(corpus.source.lengths == 0, corpus.text.lengths)]
    return share(np.bincount(alone, minlength=size), counts_of(words.of_token, size))


def _unavailable(corpus: Corpus, senses: EnglishSenses | None) -> dict[str, str]:
    if corpus.links is None:
        return dict.fromkeys((rule.id for rule in FILTERS), "The paper's filters need a parallel corpus.")
    reasons = {}
    if not any(corpus.text.vocabulary("pos")):
        reasons[POS.id] = "The target text has no part-of-speech tags."
    if not corpus.links.directional:
        reasons[BD.id] = "The corpus came with one link file; BD needs the links of both directions."
    if senses is None:
        reasons[FRD.id] = "This FrameNet has no annotated examples to learn from (folders lu and fulltext)."
    return reasons
