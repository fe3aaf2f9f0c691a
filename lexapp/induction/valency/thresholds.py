"""The lexicon that a finished run would have kept at other thresholds."""

from collections import defaultdict

from lexapp.corpus.hits import Support
from lexapp.induction.result import Induction
from lexapp.induction.valency.easylex import statistical_filter
from lexapp.lexicons.lexicon import Entry

_THRESHOLDS = {
    "easylex": (0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5),
    "learned": (0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
}


def threshold_steps(induction: Induction) -> list[float]:
    """From the most lenient to the strictest, the run's own among them."""
    return sorted({*_THRESHOLDS[induction.summary["method"]], induction.summary["threshold"]})


def along_threshold(induction: Induction) -> dict[float, list[Entry]]:
    thresholds = threshold_steps(induction)
    entries, table = induction.entries(), induction.candidates
    if induction.summary["method"] == "learned":
        scores = table["score"].to_pylist()
        return {
            threshold: [entry for entry, score in zip(entries, scores, strict=True) if score >= threshold]
            for threshold in thresholds
        }
    # What a frame inherits depends on the threshold, so the filter must run again.
    observed: defaultdict[tuple[str, int], set[Support]] = defaultdict(set)
    for entry, count, supports in zip(
        entries, table["verb_count"].to_pylist(), table["supports"].to_pylist(), strict=True
    ):
        observed[entry.lemma, count].update(Support(**support) for support in supports)
    return {
        threshold: [
            Entry(candidate.frame, verb, "v")
            for (verb, count), supports in observed.items()
            for candidate in statistical_filter(sorted(supports), count, threshold)
            if candidate.kept
        ]
        for threshold in thresholds
    }
