"""For each candidate the lines that fit its frame best: a harvest opens on them, and the first is its example."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.arrays import best_of_groups, group_max, offsets, share, spread
from lexapp.corpus.text import Text
from lexapp.files.store import array, numbers
from lexapp.induction.examples import awkwardness
from lexapp.induction.frames.meanings import Meanings
from lexapp.induction.frames.score import CUT_OFF
from lexapp.induction.frames.senses import EnglishSenses
from lexapp.induction.frames.words import WordTokens
from lexapp.progress import Progress

CLOSEST_LINES = 6
_LINES_A_SUPPORT = 48
# Further down, few candidates are ever harvested.
_LEAST_SCORE = CUT_OFF / 10
# Nearly any use of a word shows a frame that is this likely.
_ONLY_SENSE = 0.7
# In tokens: a sentence that is this much too long counts half.
_HALVING = 30


def closest_lines(
    candidates: pa.Table,
    hits: pa.Table,
    frames: Sequence[str],
    text: Text,
    words: WordTokens,
    senses: EnglishSenses | None,
    meanings: Meanings | None,
    progress: Progress,
) -> pa.Array:
    """Rows of `hits`, the best first."""
    frame = pc.index_in(candidates["frame"], pa.array(frames, pa.string())).to_numpy()
    keywords = numbers(hits, "keyword")
    owners, rows, fit = _linked_lines(candidates, hits, frame, words, senses)
    merit = fit / (_HALVING + awkwardness(text, keywords[rows]))
    best = best_of_groups(owners, merit, CLOSEST_LINES)
    owners, rows, merit = owners[best], rows[best], merit[best]
    if meanings:
        in_doubt = numbers(candidates, "kept") & (numbers(candidates, "encoder") < _ONLY_SENSE)
        read = np.flatnonzero(in_doubt[owners] & (np.bincount(owners)[owners] > 1))
        report = partial(progress, "Choosing examples")
        merit[read] *= 0.001 + meanings.fit(keywords[rows[read]], frame[owners[read]], report)
        unlinked = np.flatnonzero(numbers(candidates, "count") == 0)
        pairs, used, fit = meanings.read_uses(numbers(candidates, "word")[unlinked], frame[unlinked])
        # The words' own uses are the last of the hits.
        used += len(hits) - len(meanings.uses.tokens)
        own = unlinked[pairs], used, (0.001 + fit) / (_HALVING + awkwardness(text, keywords[used]))
        owners, rows, merit = map(np.concatenate, zip((owners, rows, merit), own, strict=True))
    best = best_of_groups(owners, merit, CLOSEST_LINES)
    bounds = offsets(np.bincount(owners[best], minlength=len(candidates)))
    return pa.ListArray.from_arrays(bounds.astype(np.int32), rows[best].astype(np.int32))


def _linked_lines(
    candidates: pa.Table, hits: pa.Table, frame: np.ndarray, words: WordTokens, senses: EnglishSenses | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Some lines of each support: the candidate, the row, and how well the English side speaks for the frame."""
    supports = array(candidates, "supports")
    of_support = pc.list_parent_indices(supports).to_numpy()
    _, starts, sizes = supports.flatten().flatten()
    wanted = (numbers(candidates, "count") > 0) & (numbers(candidates, "score") >= _LEAST_SCORE)
    sizes = sizes.to_numpy().astype(np.int64) * wanted[of_support]
    chosen, rows = spread(starts.to_numpy(), sizes, _LINES_A_SUPPORT)
    owners, keywords = of_support[chosen], numbers(hits, "keyword")[rows]
    # A rare support is more often a wrong link.
    fit = np.sqrt(share(sizes, group_max(of_support, sizes)))[chosen]
    # The *ordre* of *ordre du jour* is no use of that word.
    is_own = words.of_token[keywords] == numbers(candidates, "word")[owners]
    fit *= np.where(is_own & ~np.isin(keywords, words.parts, kind="table"), 1, 0.001)
    if senses:
        english = array(hits, "source_marks")
        fit *= senses.probability(english.values.to_numpy()[english.offsets.to_numpy()[rows]], frame[owners])
    return owners, rows, fit
