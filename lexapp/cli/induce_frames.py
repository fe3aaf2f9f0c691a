from argparse import ArgumentParser, Namespace
from itertools import chain
from pathlib import Path
from typing import Any

from lexapp.cli.encoder_options import add_encoder_options
from lexapp.cli.output import check_output, print_summary
from lexapp.cli.parallel_options import add_insist_option, add_parallel_options
from lexapp.cli.progress import progress_bars
from lexapp.files.export import rows_of, write_table
from lexapp.induction.frames import filters
from lexapp.induction.frames.settings import FrameSettings
from lexapp.languages import language_code
from lexapp.notebook.frames import frame_candidates

_SWITCHES = {
    "multiword_units": "count `give up` as a use of `give`",
    "separable_verbs": "leave `schlägt … vor` as `schlagen`",
    "reflexive_verbs": "leave `se plaindre` as `plaindre`",
    "expressions": "leave `tenir compte` as two words",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--framenet", required=True, type=Path, metavar="DIR", help="a release's folder or zip")
    add("--source", type=Path, metavar="FILE", help="English: text, CoNLL-U or TreeTagger's output")
    add(
        "--target",
        type=Path,
        metavar="FILE",
        help="its translation, unless --source holds both languages. Without --source, the encoder reads it alone",
    )
    more: dict[str, Any] = {"type": Path, "default": [], "metavar": "FILE"}
    add("--parallel", action="append", nargs=2, help="English and translation of a further corpus", **more)
    add("--corpus", action="extend", nargs="+", help="further text without a translation", **more)
    add("--lang", required=True, type=language_code, help="the translation's language: de, fr, …")
    add("-o", "--output", required=True, type=Path, metavar="OUT.tsv", help="also .csv, .xlsx or .json")
    add_insist_option(parser)
    add_parallel_options(parser)

    add = parser.add_argument_group("candidates").add_argument
    add(
        "--minimum-pairs",
        type=int,
        default=FrameSettings().minimum_pairs,
        metavar="N",
        help="default: %(default)s",
    )
    for name, meaning in _SWITCHES.items():
        add(f"--no-{name.replace('_', '-')}", dest=name, action="store_false", help=meaning)
    add(
        "--dictionary",
        nargs="+",
        type=Path,
        default=[],
        metavar="FILE",
        help="adds the translations that it lists, and raises the score of those that links give",
    )
    add_encoder_options(parser)
    add("--kept", action="store_true", help="write only candidates above the default cut-off")
    rules = [rule.id for rule in (filters.NOF, *filters.FILTERS)]
    add(
        "--filters",
        nargs="+",
        type=str.lower,
        choices=rules,
        default=[],
        help="write only candidates that pass all these",
    )
    for rule in filters.FILTERS:
        if rule.takes_threshold:
            option = f"--{rule.id.replace('_', '-')}-below"
            add(option, dest=rule.id, type=float, metavar="BITS", help=f"default: {rule.default_threshold}")


def run(arguments: Namespace) -> None:
    options = vars(arguments).copy()
    output = options.pop("output")
    given = {rule.id: options.pop(rule.id) for rule in filters.FILTERS if rule.takes_threshold}
    inputs = [path for value in options.values() for path in (value if isinstance(value, list) else [value])]
    check_output(output, [path for path in chain(inputs, *arguments.parallel) if isinstance(path, Path)])
    with progress_bars() as progress:
        thresholds = {name: value for name, value in given.items() if value is not None}
        candidates, about = frame_candidates(**options, thresholds=thresholds, progress=progress)
    write_table(output, candidates.column_names, rows_of(candidates))
    print_summary(about["counts"] | {"rows written": len(candidates)}, about["notes"])
