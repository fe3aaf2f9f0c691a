import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from lexapp.cli.output import check_output
from lexapp.cli.parallel_options import add_insist_option, add_parallel_options
from lexapp.cli.progress import progress_bars
from lexapp.corpus.parallel import ParallelFiles, build_parallel, check_parallel
from lexapp.errors import InputError
from lexapp.files.export import rows_of, write_table
from lexapp.files.store import numbers
from lexapp.induction.frames import filters
from lexapp.induction.frames.export import export_table
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.result import Induction
from lexapp.languages import language_code
from lexapp.lexicons.dictionaries import read_dictionary
from lexapp.lexicons.framenet import cached_framenet

_SWITCHES = {
    "multiword_units": "count `give up` as a use of `give`",
    "separable_verbs": "leave `schlägt … vor` as `schlagen`",
    "reflexive_verbs": "leave `se plaindre` as `plaindre`",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--framenet", required=True, type=Path, metavar="DIR", help="a release's folder or zip")
    add(
        "--source",
        required=True,
        type=Path,
        metavar="FILE",
        help="English: text, CoNLL-U or TreeTagger's output",
    )
    add("--target", type=Path, metavar="FILE", help="its translation, unless --source holds both languages")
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
        help="raises the score of translations that it lists",
    )
    add("--kept", action="store_true", help="write only candidates above the default cut-off")
    rules = [rule.id for rule in filters.FILTERS]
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
    settings = FrameSettings(
        arguments.minimum_pairs, **{name: getattr(arguments, name) for name in _SWITCHES}
    )
    paths = arguments.source, arguments.target, arguments.links, arguments.reverse_links
    files = ParallelFiles(
        arguments.lang,
        *paths,
        arguments.tokenized,
        arguments.link_order,
        arguments.lemmas_only,
        arguments.insist,
    )
    check_output(arguments.output, [*filter(None, paths), *arguments.dictionary, arguments.framenet])
    if filters.BD.id in arguments.filters and arguments.links and not arguments.reverse_links:
        raise InputError("the BD filter needs --reverse-links too, or no --links so that lexapp aligns")
    if filters.POS.id in arguments.filters and arguments.lemmas_only:
        raise InputError("the POS filter needs tags, which --lemmas-only does without")
    dictionary = read_dictionary(arguments.dictionary) if arguments.dictionary else None
    if dictionary and not arguments.insist:
        dictionary.check_languages(arguments.lang, arguments.dictionary[0])
    with progress_bars() as progress:
        framenet = cached_framenet(arguments.framenet, progress)
    for note in check_parallel(files).notes:
        print(note, file=sys.stderr)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, progress_bars() as progress:
        corpus = build_parallel(files, Path(folder), progress)
        induction = induce_frames(framenet, corpus, settings, progress, dictionary)
    table = export_table(induction).filter(_chosen(induction, arguments))
    write_table(arguments.output, table.column_names, rows_of(table))
    for name, count in (induction.summary["counts"] | {"rows written": len(table)}).items():
        print(f"{count:>12,} {name}", file=sys.stderr)
    for rule in filters.FILTERS:
        if reason := filters.unavailable(induction).get(rule.id):
            print(f"{rule.name} is unavailable. {reason}", file=sys.stderr)


def _chosen(induction: Induction, arguments: Namespace) -> np.ndarray:
    """A threshold switches its filter on."""
    given = {rule.id: getattr(arguments, rule.id) for rule in filters.FILTERS if rule.takes_threshold}
    thresholds = {filter_id: value for filter_id, value in given.items() if value is not None}
    passing = filters.keep(induction, [*arguments.filters, *thresholds], thresholds)
    return passing & numbers(induction.candidates, "kept") if arguments.kept else passing
