import argparse
import json
import shlex
from collections.abc import Iterator
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from lexapp.judgements.questions import Remedy, answered_at
from lexapp.judgements.table import JudgementTable, Layout, read_judgement_table
from lexapp.metrics.agreement import Agreement, AnnotatorAgreement, PairAgreement
from lexapp.metrics.estimate import Estimate

_TITLES = {
    "observed": "Observed agreement",
    "cohen_kappa": "Cohen's kappa",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
}
_PAIRS_SHOWN = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", type=Path, help="CSV, TSV or XLSX, with judgements or counts of votes")
    parser.add_argument("--json", action="store_true", help="print every figure as JSON")
    parser.add_argument(
        "--no-answer", action="append", metavar="VALUE", help="a value that is no label; may be repeated"
    )
    columns = parser.add_argument_group("columns, where the table does not make them clear")
    for option, meaning in {
        "--item": "the columns that identify an item",
        "--annotators": "the annotators' columns, in a table with one for each",
        "--votes": "the labels' columns, in a table whose cells count votes",
        "--ignore": "columns to leave out",
    }.items():
        columns.add_argument(option, action="extend", type=_names, default=[], metavar="A,B", help=meaning)
    for option, meaning in {
        "--annotator": "who judged, in a table with a row per judgement",
        "--label": "their label, in such a table",
        "--group": "the frame or verb, or whatever else makes items alike",
    }.items():
        columns.add_argument(option, metavar="COLUMN", help=meaning)
    columns.add_argument(
        "--annotators-in-rows", action="store_true", help="each row is an annotator, and each column an item"
    )


def _names(text: str) -> list[str]:
    return text.split(",")


def run(arguments: argparse.Namespace) -> None:
    given = {each.name: getattr(arguments, each.name) for each in fields(Layout) if each.name in arguments}
    with answered_at(_options):
        table = read_judgement_table(arguments.table, Layout(**given))
    if arguments.json:
        print(json.dumps(_report(table, table.agreement()), indent=2))
    else:
        print("\n".join(_lines(table, table.agreement())))


def _options(remedy: Remedy) -> str:
    options = [f"--{setting.replace('_', '-')}" for setting in remedy.settings]
    if not remedy.values:
        return ", ".join(options)
    # Only after = does argparse take a value that starts with a dash.
    return " ".join(
        f"{options[0]}{'=' if each.startswith('-') else ' '}{shlex.quote(each)}" for each in remedy.values
    )


def _headline(table: JudgementTable, agreement: Agreement) -> dict[str, Estimate]:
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


def _report(table: JudgementTable, agreement: Agreement) -> dict[str, Any]:
    summary = agreement.overall()
    return {
        "items": summary.items,
        "judgements": summary.judgements,
        **_flat(**_headline(table, agreement)),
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


def _lines(table: JudgementTable, agreement: Agreement) -> Iterator[str]:
    counts = ", ".join(f"{name} {count:,}" for name, count in table.preview.counts.items())
    yield f"Read {table.preview.format}: {counts}."
    yield from table.preview.notes
    yield f"\nItems judged twice or more: {agreement.overall().items:,}. Brackets hold 95% intervals."
    yield from _aligned({_TITLES[name]: str(figure) for name, figure in _headline(table, agreement).items()})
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
