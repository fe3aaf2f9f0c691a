import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from lexapp.cli.output import check_output
from lexapp.cli.parallel_options import add_insist_option
from lexapp.cli.progress import progress_bars
from lexapp.files.export import rows_of, write_table
from lexapp.induction.valency.settings import DEFAULT_THRESHOLDS, METHODS, OBLIQUES, ValencySettings
from lexapp.languages import language_code
from lexapp.notebook.valency import valency_lexicon


def add_arguments(parser: ArgumentParser) -> None:
    defaults = ValencySettings()
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="CoNLL-U, EASy XML or running text")
    add(
        "--lang",
        required=True,
        type=language_code,
        help="any that has a UD treebank or a spaCy parser: fr, es, …",
    )
    add("-o", "--output", required=True, type=Path, metavar="OUT.tsv", help="also .csv, .xlsx or .json")
    add(
        "--reference",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="Dicovalence, LexSchem or a lemma-frame table. If repeated, the first trains the learned filter",
    )
    add("--method", choices=METHODS, default=defaults.method, help=_explained(METHODS))
    add("--threshold", type=float, help=f"least share or probability ({_explained(DEFAULT_THRESHOLDS)})")
    add("--obliques", choices=OBLIQUES, default=defaults.obliques, help=_explained(OBLIQUES))
    add("--minimum-count", type=int, default=defaults.minimum_count, help="leave out rarer verbs")
    add("--no-idioms", dest="idioms", action="store_false", help="leave `tenir compte` to `tenir`")
    add("--seed", type=int, default=defaults.seed, help="for the learned filter")
    add_insist_option(parser)


def run(arguments: Namespace) -> None:
    check_output(arguments.output, [*arguments.files, *arguments.reference])
    options = {name: getattr(arguments, name) for name in ("reference", "insist", *asdict(ValencySettings()))}
    with progress_bars() as progress:
        lexicon, summary = valency_lexicon(arguments.files, arguments.lang, progress=progress, **options)
    write_table(arguments.output, lexicon.column_names, rows_of(lexicon))
    for note in summary["notes"]:
        print(note, file=sys.stderr)
    print("method {method}, threshold {threshold}, obliques: {obliques}".format_map(summary), file=sys.stderr)
    for name, count in summary["counts"].items():
        if count or name == "entries":
            print(f"{count:>10,} {name}", file=sys.stderr)


def _explained(options: dict) -> str:
    return "; ".join(f"{name}: {meaning}" for name, meaning in options.items())
