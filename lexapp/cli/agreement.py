import argparse
import json
import shlex
from dataclasses import fields
from pathlib import Path

from lexapp.judgements.questions import Remedy, answered_at
from lexapp.judgements.report import as_json, as_lines
from lexapp.judgements.table import Layout, read_judgement_table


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
        print(json.dumps(as_json(table, table.agreement()), indent=2))
    else:
        print("\n".join(as_lines(table, table.agreement())))


def _options(remedy: Remedy) -> str:
    options = [f"--{setting.replace('_', '-')}" for setting in remedy.settings]
    if not remedy.values:
        return ", ".join(options)
    # Only after = does argparse take a value that starts with a dash.
    return " ".join(
        f"{options[0]}{'=' if each.startswith('-') else ' '}{shlex.quote(each)}" for each in remedy.values
    )
