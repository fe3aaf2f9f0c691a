"""The corpus lines behind a candidate. Any member may read them: they tell no score and no verdict."""

import pyarrow.compute as pc

from lexapp.corpus.concordance.concordance import Concordance
from lexapp.corpus.concordance.lookup import uses_of
from lexapp.corpus.concordance.sides import Sides
from lexapp.files.removal import mapping_cache
from lexapp.induction.result import Induction
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Run


def sides_of(run: Run, english: bool = False) -> Sides:
    corpus = run.analysed
    return Sides(corpus, english and corpus.source is not None)


def candidate_hits(run: Run, entry: Entry, row: int | None = None) -> Concordance:
    """Empty for an entry that the run did not find. Give its `row` where you know it, to save the search."""
    induction = run.induction
    if row is None:
        row = _row_of(induction, Entry(entry.frame, entry.lemma, entry.pos))
    if row is None:
        return Concordance(sides_of(run), induction.hits, [])
    return Concordance(sides_of(run), induction.hits, induction.supports(row), induction.closest(row))


def evidence(run: Run, entry: Entry, row: int | None = None) -> Concordance:
    """The candidate's hits or, where it has none, every use of its lemma."""
    return candidate_hits(run, entry, row) or uses_of(sides_of(run), entry.lemma)


@mapping_cache(256)
def _row_of(induction: Induction, entry: Entry) -> int | None:
    candidates = induction.candidates
    rows = pc.indices_nonzero(pc.equal(candidates["lemma"], entry.lemma)).to_pylist()
    for row in rows:
        if candidates["frame"][row].as_py() == entry.frame and entry.pos in (
            "",
            candidates["pos"][row].as_py(),
        ):
            return row
    return None
