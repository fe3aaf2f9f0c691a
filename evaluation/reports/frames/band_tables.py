"""Padó and Lapata's Tables 4, 5 and 7: the frequency bands, the sample, and true positives per band."""

from collections import Counter
from functools import partial
from statistics import fmean, stdev

import numpy as np

from evaluation.reports import papers
from evaluation.reports.assessment import DEFAULT
from evaluation.reports.exhibits import Absent, Column, Line, Listing, Row, Table, Value
from evaluation.reports.frames.assessment import FrameAssessment
from evaluation.reports.frames.rankings import by_entropy, why_no_curve
from evaluation.reports.score_tables import setting_row
from lexapp.induction.frames.bands import BANDS, bands, frame_sizes
from lexapp.lexicons.lexicon import Entry
from lexapp.metrics.estimate import Estimate
from lexapp.metrics.student import critical_t
from lexapp.scoring.standard import Entries
from lexapp.scoring.wording import counted

_ENTROPY_ROW = "bd-pos-entropy_mod"
_ENTROPY_RECALL = 0.33
_FRAMES = Column("frames", "Frames")


def frequency_bands(assessment: FrameAssessment) -> Table:
    sizes, rows = frame_sizes(assessment.run.induction), []
    for band in BANDS:
        members = {frame: size for frame, size in sizes.items() if size.band == band}
        pairs = [size.pairs for size in members.values()]
        values = {
            "pairs": f"{min(pairs):,} to {max(pairs):,}" if members else None,
            "frames": len(members),
            "mean": fmean(size.candidates for size in members.values()) if members else None,
        }
        rows.append(Row(band, band.title(), values, listings={"frames": _frames(list(members))}))
    columns = [
        Column("pairs", "Pairs", "The fewest and the most translation pairs of a frame in the band."),
        _FRAMES,
        Column("mean", "Per frame", "The mean number of unfiltered candidates.", decimals=1),
    ]
    scope = f"“{assessment.run}”: thirds of all its {counted(len(sizes), 'frame')}, by translation pairs."
    return papers.bands(assessment.run.project.language).beside(
        Table("Frequency bands", scope, "Band", columns, rows)
    )


def sampled_frames(assessment: FrameAssessment) -> Table:
    rows = []
    for band, frames in _frames_by_band(assessment).items():
        candidates = {key for key in assessment.in_scope.keys if key.frame in frames}
        values: dict[str, Value] = {
            "frames": len(frames),
            "candidates": len(candidates),
            "names": ", ".join(sorted(frames)),
        }
        listings = {
            "frames": _frames(list(frames)),
            "candidates": assessment.listing("Candidates", candidates),
        }
        rows.append(Row(band, band.title(), values, listings=listings))
    columns = [_FRAMES, Column("candidates", "Candidates", "Unfiltered, and in scope.")]
    if len(assessment.standard.groups) <= 30:
        columns.append(Column("names", "Names", prose=True))
    table = Table(
        "The frames that are scored", assessment.scope, "Band", columns, rows, _band_notes(assessment)
    )
    return papers.sample(assessment.run.project.language).beside(table)


def true_positives_by_band(assessment: FrameAssessment) -> Table | Absent:
    title = "True positives per frame, by band"
    if assessment.claims.no_recall or (assessment.sample and assessment.sample.of_single_items):
        return Absent(
            title, "This needs frames whose candidates were all judged. Sample whole frames or bands."
        )
    frames, rows = _frames_by_band(assessment), []
    for setting in map(
        assessment.settings.__getitem__, ("nof", "bd-pos", "bd-pos-maxfr", _ENTROPY_ROW, DEFAULT)
    ):
        if setting.id == _ENTROPY_ROW and not setting.unavailable:
            kept = _at_recall(assessment)
            reason = (
                "" if kept else why_no_curve(assessment) or f"It never reaches a recall of {_ENTROPY_RECALL}."
            )
            setting = setting._replace(entries=partial(set, kept), unavailable=reason)
        if setting.unavailable:
            rows.append(setting_row(assessment, setting))
            continue
        row = Row(setting.id, setting.title, explanation=setting.explanation)
        rows.append(_with_means(assessment, row, setting.entries(), frames))
    columns = [Column(band, f"{band.title()} (n = {len(frames[band])})", decimals=1) for band in BANDS]
    notes = [
        "n counts the band’s frames in scope.",
        "" if assessment.claims.no_interval else "Brackets hold Student’s 95% intervals over frames.",
        f"As in the paper, the threshold of Entropy_mod is set on these data, for a recall of {_ENTROPY_RECALL}.",
        *_band_notes(assessment),
        *assessment.fitting,
    ]
    table = Table(title, assessment.scope, "Filters", columns, rows, notes)
    return (
        papers.true_positives_by_band(assessment.run.project.language).beside(table)
        if assessment.sample
        else table
    )


def _at_recall(assessment: FrameAssessment) -> set[Entry]:
    ranking = by_entropy(assessment, _ENTROPY_ROW)
    reached = [] if why_no_curve(assessment) else ranking.curve().points
    return next((ranking.passing(at.threshold) for at in reached if at.recall >= _ENTROPY_RECALL), set())


def _with_means(assessment: FrameAssessment, row: Row, entries: Entries, members: dict[str, set[str]]) -> Row:
    for band, frames in members.items():
        tally = assessment.standard.within(frames).tally(entries)
        found = Counter(entry.frame for entry in tally.judged.true_positives)
        mean = assessment.claims.limit(_mean([found[frame] for frame in sorted(frames)]))
        if tally.unjudged:
            mean = Estimate(None, reason="some candidates are unjudged")
        listing = assessment.listing(f"True positives, {band} band", tally.judged.true_positives)
        row = row.counting(band, mean, listing)
    return row


def _mean(counts: list[int]) -> Estimate:
    if not counts:
        return Estimate(None, reason="a band has no frame in scope")
    mean, size = fmean(counts), len(counts)
    if len(set(counts)) == 1:
        return Estimate(mean, n=size, reason="a band has one frame, or only frames with equal counts")
    reach = critical_t(np.array([size - 1.0])).item() * stdev(counts) / size**0.5
    return Estimate(mean, max(mean - reach, 0.0), mean + reach, size)


def _frames_by_band(assessment: FrameAssessment) -> dict[str, set[str]]:
    band_of = bands(assessment.run.induction)
    return {
        band: {frame for frame in assessment.standard.groups if band_of.get(frame) == band} for band in BANDS
    }


def _band_notes(assessment: FrameAssessment) -> list[str]:
    empty = len(assessment.standard.groups - bands(assessment.run.induction).keys())
    return [f"Frames in scope without a candidate, and so without a band: {empty:,}."] if empty else []


def _frames(names: list[str]) -> Listing:
    return Listing("Frames", lambda: (Line(Entry(name, "")) for name in names))
