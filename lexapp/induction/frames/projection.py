"""From word links to candidates (Padó and Lapata 2005)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from lexapp.corpus.arrays import offsets
from lexapp.errors import InputError
from lexapp.induction.frames.candidates import candidate_table
from lexapp.induction.frames.dictionary import listed_pairs
from lexapp.induction.frames.evidence import Evidence, WordPairs
from lexapp.induction.frames.pairs import TranslationPairs
from lexapp.induction.frames.senses import EnglishSenses
from lexapp.induction.frames.words import WordTokens
from lexapp.lexicons.dictionaries import Translation
from lexapp.lexicons.framenet import FrameNet
from lexapp.progress import Progress, no_progress


@dataclass(frozen=True, eq=False)
class Projection:
    paper: pa.Table
    """NoF: single words with enough links."""
    ranked: pa.Table
    """With rare words and expressions, which take their uses away from their parts."""
    hits: pa.Table
    paper_hits: int

    @classmethod
    def of(
        cls,
        framenet: FrameNet,
        plain: TranslationPairs,
        with_expressions: WordTokens | None,
        senses: EnglishSenses | None,
        minimum_pairs: int,
        listed: list[Translation] | None,
        progress: Progress,
    ) -> Self:
        progress("Counting the links", 0)
        joined = plain.among(with_expressions) if with_expressions else plain
        first, second = (_evidence(framenet, *each) for each in ((plain, minimum_pairs), (joined, 1)))
        if not len(first.pair):
            raise InputError(
                f"No word is linked {minimum_pairs} times or more to FrameNet's lexical units. Check that "
                "the source text is the English one; for a small corpus, lower the minimum number of pairs."
            )
        if senses:
            senses.fill_in(first, plain.links, progress)
            senses.fill_in(second, joined.links, no_progress)
        progress("Ranking candidates", 0)
        in_paper = np.bincount(first.pair, minlength=len(plain.links.sizes)) > 0
        # A candidate of the paper's list keeps the paper's lines, so the others' alone are added.
        is_new = ~np.isin(_keys(second), _keys(first))
        added = np.bincount(second.pair[is_new], minlength=len(joined.links.sizes)) > 0
        sizes, more = plain.links.sizes * in_paper, joined.links.sizes * added
        confirmed = None if listed is None else listed_pairs(listed, second.pairs)
        added_hits = joined.hits(added)
        del joined  # It is as large as the hits that follow.
        return cls(
            candidate_table(first, framenet, offsets(sizes), sizes),
            candidate_table(second, framenet, offsets(more) + sizes.sum(), more, confirmed),
            pa.concat_tables([plain.hits(in_paper), added_hits]),
            int(sizes.sum()),
        )


def _evidence(framenet: FrameNet, found: TranslationPairs, minimum_pairs: int) -> Evidence:
    links = found.links
    bidirectional = np.add.reduceat(links.bidirectional, links.starts, dtype=np.int64)
    words = list(found.english.vocabulary), list(found.target.vocabulary)
    pairs = WordPairs(*words, links.source, links.target, links.sizes, bidirectional)
    return Evidence.of(pairs, framenet, minimum_pairs)


def _keys(evidence: Evidence) -> np.ndarray:
    return evidence.target.astype(np.int64) * len(evidence.frames) + evidence.frame
