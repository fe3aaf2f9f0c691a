"""From a parsed corpus to a valency lexicon (Gardent 2009)."""

from collections.abc import Iterator, Mapping, Sequence

import pyarrow as pa

from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import SUPPORTS
from lexapp.errors import InputError
from lexapp.induction.result import Induction
from lexapp.induction.valency.easylex import Candidate, statistical_filter
from lexapp.induction.valency.extraction import Extraction, extract
from lexapp.induction.valency.frame_filter import FrameFilter
from lexapp.induction.valency.settings import DEFAULT_THRESHOLDS, LEAST_TRAINING_VERBS, ValencySettings
from lexapp.lexicons.detail import common_detail, frames_by_verb
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.notation import at_detail
from lexapp.progress import Progress, no_progress

CANDIDATES = pa.schema(
    {
        **dict.fromkeys(["frame", "lemma", "pos"], pa.string()),
        "count": pa.int32(),
        "score": pa.float64(),
        "kept": pa.bool_(),
        "supports": SUPPORTS,
        # The verb's usable occurrences, and the entry's share of them.
        "verb_count": pa.int32(),
        "share": pa.float64(),
        # No sentence of the corpus shows the frame.
        "inferred": pa.bool_(),
    }
)


def induce_valency(
    corpus: Corpus,
    references: Sequence[Lexicon],
    settings: ValencySettings,
    progress: Progress = no_progress,
    judged: Mapping[Entry, bool] | None = None,
) -> Induction:
    """All references feed the frame filter. The first trains the learned one, amended by what was `judged`."""
    extraction = extract(corpus.text, settings.obliques, progress, settings.idioms)
    return filter_frames(extraction, references, settings, progress, judged)


def filter_frames(
    extraction: Extraction,
    references: Sequence[Lexicon],
    settings: ValencySettings,
    progress: Progress = no_progress,
    judged: Mapping[Entry, bool] | None = None,
) -> Induction:
    totals = {verb: extraction.total(verb) for verb in extraction.frames}
    verbs = {verb: total for verb, total in totals.items() if total >= settings.minimum_count}
    if not verbs:
        often = f" {settings.minimum_count} times or more" if totals else ""
        raise InputError(f"no verb occurs in this corpus{often}; check its language, lemmas and tags")
    method = _method(settings.method, verbs, references)
    threshold = DEFAULT_THRESHOLDS[method] if settings.threshold is None else settings.threshold
    frame_filter = FrameFilter(references)
    if method == "learned":
        found = _learned(
            extraction,
            list(verbs),
            references[0],
            judged or {},
            frame_filter,
            threshold,
            settings.seed,
            progress,
        )
    else:
        found = _easylex(extraction, verbs, frame_filter, threshold)
    table = _table(dict(found), verbs)
    kept = table.filter(table["kept"])
    unknown = (
        seen.size
        for verb in verbs
        for seen in extraction.frames[verb].values()
        if not frame_filter.knows(seen.name)
    )
    counts = {
        "verbs": len(kept["lemma"].unique()),
        "idioms": len(extraction.idioms.intersection(kept["lemma"].to_pylist())),
        "entries": len(kept),
        "inferred entries": sum(kept["inferred"].to_pylist()),
        "candidates": len(table),
        "verb occurrences": sum(verbs.values()),
        "occurrences of frames that no reference lists": sum(unknown),
        "verbs below the minimum count": len(totals) - len(verbs),
        **{f"skipped {reason}": count for reason, count in sorted(extraction.skipped.items())},
    }
    summary = {
        "method": method,
        "threshold": threshold,
        "obliques": extraction.obliques,
        "scheme": extraction.scheme,
    }
    return Induction(table, extraction.hits, {"counts": counts, **summary})


def _method(wanted: str, verbs: Mapping[str, int], references: Sequence[Lexicon]) -> str:
    shared = len(verbs.keys() & {entry.lemma for reference in references[:1] for entry in reference.entries})
    if wanted == "learned" and shared < LEAST_TRAINING_VERBS:
        raise InputError(
            f"the learned filter needs a reference that shares at least {LEAST_TRAINING_VERBS} verbs with the "
            f"corpus{f', and this one shares {shared}' if references else ''}; give one, or choose easylex"
        )
    return "learned" if wanted != "easylex" and shared >= LEAST_TRAINING_VERBS else "easylex"


def _easylex(
    extraction: Extraction, verbs: Mapping[str, int], frame_filter: FrameFilter, threshold: float
) -> Iterator[tuple[str, list[Candidate]]]:
    for verb, total in verbs.items():
        known = [seen for seen in extraction.frames[verb].values() if frame_filter.knows(seen.name)]
        yield verb, statistical_filter(known, total, threshold)


def _learned(
    extraction: Extraction,
    verbs: list[str],
    reference: Lexicon,
    judged: Mapping[Entry, bool],
    frame_filter: FrameFilter,
    threshold: float,
    seed: int,
    progress: Progress,
) -> Iterator[tuple[str, list[Candidate]]]:
    # scikit-learn takes a second to import, which easylex need not wait for.
    from lexapp.induction.valency.attestation import Attestation
    from lexapp.induction.valency.features import Evidence
    from lexapp.induction.valency.learned import probabilities
    from lexapp.induction.valency.realisation import realise

    detail = common_detail(reference.entries)
    listed, attestation = frames_by_verb(reference.entries, detail), Attestation(extraction)
    for (frame, verb, _), is_present in sorted(judged.items(), key=lambda each: each[1]):
        if is_present:
            listed.setdefault(verb, set()).add(at_detail(frame, detail))
        elif verb in listed:
            listed[verb].discard(at_detail(frame, detail))
    for verb, frames in probabilities(Evidence(extraction, verbs, detail), listed, seed, progress).items():
        known = {
            frame: value for frame, value in frames.items() if frame_filter.knows(frame, apart_from=verb)
        }
        yield verb, realise(known, extraction, attestation, verb, detail, threshold)


def _table(candidates: Mapping[str, list[Candidate]], totals: Mapping[str, int]) -> pa.Table:
    rows = []
    for verb, found in candidates.items():
        for frame, score, kept, supports in sorted(
            found,
            key=lambda candidate: (
                not candidate.kept,
                not candidate.supports,
                -candidate.score,
                candidate.frame,
            ),
        ):
            count = sum(support.size for support in supports)
            largest_first = sorted(supports, key=lambda support: (-support.size, support.name))
            values = (
                frame,
                verb,
                "v",
                count,
                score,
                kept,
                largest_first,
                totals[verb],
                count / totals[verb],
                not count,
            )
            rows.append(dict(zip(CANDIDATES.names, values, strict=True)))
    return pa.Table.from_pylist(rows, CANDIDATES)
