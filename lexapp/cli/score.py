import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from lexapp.errors import InputError
from lexapp.files.text import suffix
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.framenet import cached_framenet
from lexapp.lexicons.lexicon import Entry, Lexicon, Scope
from lexapp.lexicons.table import read_lexicon_table
from lexapp.lexicons.valency_references import as_valency_lexicon, has_valency_frames, read_native_format
from lexapp.lexicons.verdicts import judged_scope, read_verdicts
from lexapp.lexicons.xml_files import is_collection
from lexapp.metrics.scores import Scores, score_sets
from lexapp.scoring.frames.scope import frame_scope
from lexapp.scoring.valency.comparison import compare

_MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}


@dataclass(frozen=True)
class _Result:
    scope: Scope
    scores: Scores
    coverage: dict[str, int]
    omission: str
    """What the lexicon leaves out altogether, and how that is counted."""
    on_all_verbs: Scores | None = None
    baseline: Scores | None = None
    baseline_frames: list[str] | None = None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lexicon", type=Path, help="a lemma-frame table, or any format that a reference can have"
    )
    parser.add_argument(
        "--reference",
        required=True,
        type=Path,
        metavar="FILE",
        help="a table, Dicovalence, LexSchem, SALSA, ASFALDA, Berkeley XML, or a gold standard's settled items",
    )
    parser.add_argument(
        "--framenet",
        type=Path,
        metavar="DIR",
        help="leave out the reference's frames that this FrameNet lacks, as the reports do",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(arguments: Namespace) -> None:
    (kind, lexicon), (reference_kind, reference) = _read(arguments.lexicon), _read(arguments.reference)
    if kind != reference_kind:
        raise InputError(
            f"is a {kind} lexicon, but the reference is a {reference_kind} lexicon", arguments.lexicon
        )
    if kind == "valency":
        result = _score_valency(lexicon, reference)
    else:
        if verdicts := read_verdicts(arguments.reference):
            # The rows that are labelled wrong count here, so they are not skipped.
            reference = replace(reference, skipped=[])
        result = _score_frames(lexicon, reference, verdicts, arguments.framenet)
    skipped = {"lexicon": lexicon.skipped, "reference": reference.skipped}
    if arguments.json:
        report = {"kind": kind, **_report(result), "reference_entries": len(reference.entries)}
        print(json.dumps({**report, "skipped": skipped}, indent=2))
    else:
        print("\n".join(_lines(result, len(reference.entries), skipped)))


def _read(path: Path) -> tuple[str, Lexicon]:
    if not is_collection(path) and suffix(path) != ".xml":
        if native := read_native_format(path):
            return "valency", native
        table = read_lexicon_table(path)
        if has_valency_frames(table):
            return "valency", as_valency_lexicon(table, path)
    return "frame", read_frame_reference(path)


def _score_valency(lexicon: Lexicon, reference: Lexicon) -> _Result:
    found = compare(lexicon.entries, reference.entries)
    coverage = {
        "verbs": found.verbs,
        "reference_verbs": found.reference_verbs,
        "shared_verbs": found.shared_verbs,
    }
    lacking = found.reference_verbs - found.shared_verbs
    return _Result(
        found.scope,
        found.result.scores,
        coverage,
        f"It lacks {lacking:,} of the reference's verbs, which are left out." if lacking else "",
        found.on_all_verbs,
        found.baseline.scores,
        found.baseline_frames,
    )


def _score_frames(
    lexicon: Lexicon, reference: Lexicon, verdicts: dict[Entry, bool], framenet: Path | None
) -> _Result:
    if verdicts:
        scope = judged_scope(lexicon.entries, verdicts)
    else:
        scope = frame_scope(
            lexicon.entries, reference, cached_framenet(framenet).frames if framenet else None
        )
    scores = score_sets({key for key in scope.keys if key}, scope.reference, attrgetter("frame")).scores
    missed = sum(counts.misses == sum(counts) for counts in scores.by_group.values())
    coverage = {
        "frames": len({entry.frame for entry in lexicon.entries}),
        "reference_frames": len({entry.frame for entry in reference.entries}),
        "shared_frames": len(scores.by_group) - missed,
        "missed_frames": missed,
    }
    omission = (
        f"It has no entry in {missed:,} of the {len(scores.by_group):,} scored frames, which count as missed."
    )
    if not (framenet or verdicts):
        omission += " --framenet DIR leaves out those that FrameNet lacks."
    return _Result(scope, scores, coverage, omission if missed else "")


def _figures(scores: Scores) -> dict[str, Any]:
    estimates = {name: getattr(scores, name) for name in _MEASURES}
    return {
        **{name: estimate.value for name, estimate in estimates.items()},
        "intervals": {
            name: None if estimate.low is None else [estimate.low, estimate.high]
            for name, estimate in estimates.items()
        },
        "n": {name: estimate.n for name, estimate in estimates.items()},
        "reasons": {name: estimate.reason for name, estimate in estimates.items() if estimate.reason},
        **scores.total._asdict(),
    }


def _report(result: _Result) -> dict[str, Any]:
    return {
        **_figures(result.scores),
        "scope": result.scope.description,
        **result.coverage,
        "entries": len(result.scope.keys),
        "entries_out_of_scope": result.scope.keys.count(None),
        "unmatched_frames": result.scope.unmatched_frames,
        "on_all_verbs": result.on_all_verbs and _figures(result.on_all_verbs),
        "baseline": result.baseline and {**_figures(result.baseline), "frames": result.baseline_frames},
    }


def _lines(result: _Result, reference_entries: int, skipped: dict[str, list[str]]) -> Iterator[str]:
    scope, total = result.scope, result.scores.total
    yield f"Scope: {scope.description}."
    yield f"The reference's {reference_entries:,} entries give {len(scope.reference):,} within it."
    yield f"{scope.keys.count(None):,} of the lexicon's {len(scope.keys):,} entries lie outside it."
    if result.omission:
        yield result.omission
    if scope.unmatched_frames:
        yield f"Frames of the reference that are not in FrameNet, and left out: {len(scope.unmatched_frames):,}."
    for source, records in skipped.items():
        if records:
            yield f"Skipped in the {source}: {len(records):,} (--json lists them), first {records[0]}."
    yield "\n{:,} in both, {:,} only in the lexicon, {:,} only in the reference. Brackets hold 95% intervals.".format(
        *total
    )
    yield from _measures(result.scores)
    if result.on_all_verbs and result.omission:
        yield "\nOn all the reference's verbs, where those that the lexicon lacks are misses"
        yield from _measures(result.on_all_verbs)
    if result.baseline and result.baseline_frames:
        yield f"\nConstant baseline, which gives every verb {' and '.join(result.baseline_frames)}"
        yield from _measures(result.baseline)


def _measures(scores: Scores) -> Iterator[str]:
    return (f"  {title:11}{getattr(scores, name)}" for name, title in _MEASURES.items())
