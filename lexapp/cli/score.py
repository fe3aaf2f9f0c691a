import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexapp.notebook.scores import score_report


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
    parser.add_argument(
        "--candidates",
        type=Path,
        metavar="FILE",
        help="the unfiltered list behind the lexicon, if that is not from the run that a gold standard sampled",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(arguments: Namespace) -> None:
    report = score_report(arguments.lexicon, arguments.reference, arguments.framenet, arguments.candidates)
    print(json.dumps(report.as_json(), indent=2) if arguments.json else "\n".join(report.lines()))
