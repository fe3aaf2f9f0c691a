"""A table's agreement, as lines of text and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from lexapp.judgements.table import JudgementTable
from lexapp.metrics.agreement import Agreement, AnnotatorAgreement, PairAgreement
from lexapp.metrics.estimate import Estimate

_TITLES = {
    "observed": "Observed agreement",
    "cohen_kappa": "Cohen's kappa",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
}
_PAIRS_SHOWN = 15


def headline(table: JudgementTable, agreement: Agreement) -> dict[str, Estimate]:
    summary = agreement.overall()
    nameless = Estimate(None, n=summary.items, reason="counts of votes do not say who gave them")
    cohen_kappa = agreement.cohen_kappa() if table.names_annotators else nameless
    figures = summary.observed, cohen_kappa, summary.fleiss_kappa, summary.krippendorff_alpha
    return dict(zip(_TITLES, figures, strict=True))


def _annotators(table: JudgementTable, agreement: Agreement) -> list[tuple[str, AnnotatorAgreement]]:
    return list(zip(table.annotators, agreement.annotators(), strict=True)) if table.names_annotators else []


def _pairs(table: JudgementTable, agreement: Agreement) -> list[PairAgreement]:
    return agreement.pairs if table.names_annotators else []


def _flat(**figures: Estimate) -> dict[str, Any]:
    return {name: figure.value for name, figure in figures.items()} | {
        "intervals": {
            name: None if figure.low is None else [figure.low, figure.high]
            for name, figure in figures.items()
        },
        "reasons": {name: figure.reason for name, figure in figures.items() if figure.reason},
    }


def as_json(table: JudgementTable, agreement: Agreement) -> dict[str, Any]:
    summary = agreement.overall()
    return {
        "items": summary.items,
        "judgements": summary.judgements,
        **_flat(**headline(table, agreement)),
        "why_low": agreement.why_low(table.labels),
        "annotator_columns": table.annotator_columns,
        "labels": [
            {
                "label": name,
                "judgements": label.judgements,
                **_flat(specific=label.specific, kappa=label.kappa),
            }
            for name, label in zip(table.labels, agreement.labels(), strict=False)
        ],
        "annotators": [
            {
                "annotator": name,
                "label_counts": dict(zip(table.labels, annotator.label_counts, strict=True)),
                "items": annotator.observed.n,
                **_flat(observed=annotator.observed, kappa=annotator.kappa),
            }
            for name, annotator in _annotators(table, agreement)
        ],
        "pairs": [
            {
                "annotators": [table.annotators[pair.first], table.annotators[pair.second]],
                "items": pair.observed.n,
                **_flat(observed=pair.observed, cohen_kappa=pair.cohen_kappa),
                "confusion": pair.confusion,
            }
            for pair in _pairs(table, agreement)
        ],
        "table": {
            key: value for key, value in asdict(table.preview).items() if key not in ("header", "rows")
        },
    }


def as_lines(table: JudgementTable, agreement: Agreement) -> Iterator[str]:
    counts = ", ".join(f"{name} {count:,}" for name, count in table.preview.counts.items())
    yield f"Read {table.preview.format}: {counts}."
    yield from table.preview.notes
    yield f"\nItems judged twice or more: {agreement.overall().items:,}. Brackets hold 95% intervals."
    yield from _aligned({_TITLES[name]: str(figure) for name, figure in headline(table, agreement).items()})
    if why_low := agreement.why_low(table.labels):
        yield f"\n{why_low}"
    if table.labels:
        yield "\nKappa for each label against the rest"
        labels = zip(table.labels, agreement.labels(), strict=True)
        yield from _aligned(
            {name: f"{label.kappa}, given {label.judgements:,} times" for name, label in labels}
        )
    pairs = _pairs(table, agreement)
    if len(pairs) > _PAIRS_SHOWN:
        yield "\nCohen's kappa of each annotator with the others (--json gives every pair)"
        yield from _aligned({name: str(each.kappa) for name, each in _annotators(table, agreement)})
    elif len(pairs) > 1:
        yield "\nCohen's kappa for each pair"
        yield from _aligned(
            {
                f"{table.annotators[pair.first]} and {table.annotators[pair.second]}": (
                    f"{pair.cohen_kappa}, observed {pair.observed.value:.3f}"
                )
                for pair in pairs
            }
        )


def _aligned(figures: dict[str, str]) -> Iterator[str]:
    width = max(map(len, figures))
    return (f"  {name:{width}}  {figure}" for name, figure in figures.items())
