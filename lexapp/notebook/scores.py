from typing import TYPE_CHECKING

from lexapp.errors import InputError
from lexapp.lexicons.framenet import cached_framenet
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.notebook.tables import File, Tabular, as_file, estimates_frame, path_of
from lexapp.scoring.files import (
    beyond_samples,
    read_any_lexicon,
    read_reference,
    require_kind,
    score_frames,
    score_valency,
)
from lexapp.scoring.report import MEASURES, FileReport, FrameFileReport, ValencyFileReport

if TYPE_CHECKING:
    import pandas as pd


def score(
    lexicon: Tabular, reference: Tabular, *, framenet: File | None = None, candidates: "Tabular | None" = None
) -> "pd.DataFrame":
    """Precision, recall and F of a lexicon, as `lexapp score` gives them. Each table is a file or a pandas frame.

    Returns the rows `precision`, `recall` and `f1`, with `value`, the 95% interval from `low` to `high`, `n`, and
    the `reason` for any gap. `attrs` has all that `--json` prints, the `scope` among it.
    """
    report = score_report(lexicon, reference, framenet, candidates)
    return estimates_frame({name: getattr(report.main, name) for name in MEASURES}, **report.as_json())


def score_report(
    lexicon: Tabular, against: Tabular, framenet: File | None, unfiltered: "Tabular | None"
) -> FileReport:
    with as_file(against, "reference") as path:
        reference = read_reference(path)

    def read(table: Tabular, name: str) -> Lexicon:
        with as_file(table, name) as path:
            kind, found = read_any_lexicon(path)
            require_kind(kind, reference, path)
        return found

    if unfiltered is not None and not reference.items:
        raise InputError(
            "candidates go with a gold standard's settled items as the reference", option="--candidates"
        )
    scored = read(lexicon, "lexicon")
    candidates = None if unfiltered is None else _sampled(unfiltered, read(unfiltered, "candidates").entries)
    if reference.kind == "valency":
        return ValencyFileReport(scored, reference, score_valency(scored.entries, reference, candidates))
    frames = cached_framenet(path_of(framenet)).frames if framenet else None
    result = score_frames(scored.entries, reference, frames, candidates)
    return FrameFileReport(scored, reference, result, knows_frames=bool(frames or reference.items))


def _sampled(table: Tabular, entries: list[Entry]) -> list[Entry]:
    with as_file(table, "candidates") as path:
        beyond = beyond_samples(path)
    return [entry for entry in entries if entry not in beyond]
