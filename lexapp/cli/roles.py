from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexapp.cli.encoder_options import add_encoder_options
from lexapp.cli.output import check_output, print_summary
from lexapp.cli.progress import progress_bars
from lexapp.files.export import write_table
from lexapp.languages import language_code
from lexapp.notebook.arguments import roles
from lexapp.notebook.tables import rows_of_frame


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("uses", type=Path, metavar="USES", help="a table with the columns frame, sentence, start and end")
    add("--framenet", required=True, type=Path, metavar="DIR", help="a release's folder or zip")
    add("--lang", required=True, type=language_code, help="the sentences' language: de, fr, …")
    add("-o", "--output", required=True, type=Path, metavar="OUT.tsv", help="also .csv, .xlsx or .json")
    add("--patterns", action="store_true", help="add each use's valence pattern")
    add("--skip-unknown", action="store_true", help="leave rows whose frame FrameNet lacks without roles")
    add_encoder_options(parser)


def run(arguments: Namespace) -> None:
    options = vars(arguments).copy()
    output = options.pop("output")
    check_output(output, [arguments.uses, arguments.framenet])
    with progress_bars() as progress:
        table = roles(**options, progress=progress)
    write_table(output, list(table.columns), rows_of_frame(table), verbatim=True)
    print_summary(table.attrs["counts"], table.attrs["notes"])
