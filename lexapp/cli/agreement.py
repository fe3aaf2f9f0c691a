import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lexapp.metrics.agreement import Agreement
from lexapp.metrics.estimate import Estimate
from lexapp.metrics.judgement_table import JudgementTable, Layout, read_judgement_table

_TITLES = {
    "observed": "Observed agreement",
    "cohen_kappa": "Cohen's kappa",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
}
_PAIRS_SHOWN = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "table", type=Path, help="CSV, TSV or XLSX, with a column per annotator or a row per judgement"
    )
    parser.add_argument("--json", action="store_true", help="print every figure as JSON")
    parser.add_argument(
        "--no-answer", action="append", metavar="VALUE", help="a value that is no label; may be repeated"
    )
    columns = parser.add_argument_group("columns, where the table does not make them clear")
    for option, meaning in {
        "--item": "the columns that identify an item",
        "--annotators": "the annotators' columns, in a table with one for each",
        "--ignore": "columns to leave out",
    }.items():
        columns.add_argument(option, action="extend", type=_names, default=[], metavar="A,B", help=meaning)
    for option, meaning in {
        "--annotator": "who judged, in a table with a row per judgement",
        "--label": "their label, in such a table",
        "--group": "the frame or verb, or whatever else makes items alike",
    }.items():
        columns.add_argument(option, metavar="COLUMN", help=meaning)


def _names(text: str) -> list[str]:
    return text.split(",")


def run(arguments: argparse.Namespace) -> None:
    layout = Layout(
        arguments.item,
        arguments.annotators,
        arguments.annotator,
        arguments.label,
        arguments.group,
        arguments.ignore,
        arguments.no_answer,
    )
    table = read_judgement_table(arguments.table, layout)
    if arguments.json:
        print(json.dumps(_report(table, table.agreement()), indent=2))
    else:
        print("\n".join(_lines(table, table.agreement())))


def _headline(agreement: Agreement) -> dict[str, Estimate]:
    summary = agreement.overall()
    figures = summary.observed, agreement.cohen_kappa(), summary.fleiss_kappa, summary.krippendorff_alpha
    return dict(zip(_TITLES, figures, strict=True))


def _flat(**figures: Estimate) -> dict[str, Any]:
    return {name: figure.value for name, figure in figures.items()} | {
        "intervals": {
            name: None if figure.low is None else [figure.low, figure.high]
            for name, figure in figures.items()
        },
        "reasons": {name: figure.reason for name, figure in figures.items() if figure.reason},
    }


def _report(table: JudgementTable, agreement: Agreement) -> dict[str, Any]:
    summary = agreement.overall()
    return {
        "items": summary.items,
        "judgements": summary.judgements,
        **_flat(**_headline(agreement)),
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
            for name, annotator in zip(table.annotators, agreement.annotators(), strict=True)
        ],
        "pairs": [
            {
                "annotators": [table.annotators[pair.first], table.annotators[pair.second]],
                "items": pair.observed.n,
                **_flat(observed=pair.observed, cohen_kappa=pair.cohen_kappa),
                "confusion": pair.confusion,
            }
            for pair in agreement.pairs
        ],
        "table": {
            key: value for key, value in asdict(table.preview).items() if key not in ("header", "rows")
        },
    }


def _lines(table: JudgementTable, agreement: Agreement) -> Iterator[str]:
    counts = ", ".join(f"{name} {count:,}" for name, count in table.preview.counts.items())
    yield f"Read {table.preview.format}: {counts}."
    yield from table.preview.notes
    yield f"\nItems judged twice or more: {agreement.overall().items:,}. Brackets hold 95% intervals."
    yield from _aligned({_TITLES[name]: str(figure) for name, figure in _headline(agreement).items()})
    if table.labels:
        yield "\nKappa for each label against the rest"
        labels = zip(table.labels, agreement.labels(), strict=True)
        yield from _aligned(
            {name: f"{label.kappa}, given {label.judgements:,} times" for name, label in labels}
        )
    if len(agreement.pairs) > _PAIRS_SHOWN:
        yield "\nCohen's kappa of each annotator with the others (--json gives every pair)"
        annotators = zip(table.annotators, agreement.annotators(), strict=True)
        yield from _aligned({name: str(annotator.kappa) for name, annotator in annotators})
    elif len(agreement.pairs) > 1:
        yield "\nCohen's kappa for each pair"
        yield from _aligned(
            {
                f"{table.annotators[pair.first]} and {table.annotators[pair.second]}": (
                    f"{pair.cohen_kappa}, observed {pair.observed.value:.3f}"
                )
                for pair in agreement.pairs
            }
        )


def _aligned(figures: dict[str, str]) -> Iterator[str]:
    width = max(map(len, figures))
    return (f"  {name:{width}}  {figure}" for name, figure in figures.items())
