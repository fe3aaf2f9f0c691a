import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexapp.cli.output import check_output
from lexapp.cli.parallel_options import add_insist_option
from lexapp.cli.progress import progress_bars
from lexapp.corpus.monolingual import TextFiles, build_text
from lexapp.errors import InputError
from lexapp.files.export import rows_of, write_table
from lexapp.induction.valency.export import export_table
from lexapp.induction.valency.grammars import GRAMMARS
from lexapp.induction.valency.pipeline import induce_valency
from lexapp.induction.valency.settings import DEFAULT_THRESHOLDS, METHODS, OBLIQUES, ValencySettings
from lexapp.languages import language_code
from lexapp.lexicons.valency_references import read_valency_reference


def add_arguments(parser: ArgumentParser) -> None:
    defaults = ValencySettings()
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="CoNLL-U, EASy XML or running text")
    add("--lang", required=True, type=language_code, choices=GRAMMARS)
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
    add("--seed", type=int, default=defaults.seed, help="for the learned filter")
    add_insist_option(parser)


def run(arguments: Namespace) -> None:
    settings = ValencySettings(
        arguments.method, arguments.threshold, arguments.obliques, arguments.minimum_count, arguments.seed
    )
    if settings.method == "learned" and not arguments.reference:
        raise InputError("--method learned needs a --reference to learn from")
    check_output(arguments.output, [*arguments.files, *arguments.reference])
    references = [read_valency_reference(path) for path in arguments.reference]
    for path, reference in zip(arguments.reference, references, strict=True):
        if not arguments.insist:
            reference.check_language(arguments.lang, path)
        if reference.skipped:
            print(
                f"{path.name}: {len(reference.skipped):,} records skipped; {reference.skipped[0]}",
                file=sys.stderr,
            )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, progress_bars() as progress:
        corpus = build_text(
            TextFiles(arguments.lang, arguments.files, arguments.insist), Path(folder), progress
        )
        induction = induce_valency(corpus, references, settings, progress)
    kept = export_table(induction).filter(induction.candidates["kept"])
    write_table(arguments.output, kept.column_names, rows_of(kept))
    summary = induction.summary
    print("method {method}, threshold {threshold}, obliques: {obliques}".format_map(summary), file=sys.stderr)
    for name, count in summary["counts"].items():
        if count or name == "entries":
            print(f"{count:>10,} {name}", file=sys.stderr)


def _explained(options: dict) -> str:
    return "; ".join(f"{name}: {meaning}" for name, meaning in options.items())
