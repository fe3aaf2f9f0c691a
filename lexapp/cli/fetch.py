import argparse
import sys

import django

from lexapp.cli.progress import progress_bars
from lexapp.errors import InputError
from lexapp.induction.meaning.choice import fetch_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "packages",
        nargs="*",
        metavar="NAME",
        help="framenet, europarl, encoder, or a language code for its model (default: framenet europarl en de fr)",
    )
    parser.add_argument(
        "--model",
        help="with `encoder`: a folder, or a name on the Hugging Face Hub, for runs to use from now on",
    )


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    from lexapp.projects.resources import downloads, fetching

    if arguments.model:
        if downloads.ENCODER not in arguments.packages:
            raise InputError("--model goes with `lexapp fetch encoder`")
        fetch_model(arguments.model)
    failures = []
    for package in list(map(downloads.package, arguments.packages or downloads.USUAL_PACKAGES)):
        try:
            with progress_bars() as progress:
                fetching.fetch(package.id, progress)
            print(f"{package.title} is ready.")
        except InputError as error:
            # Go on, so that someone offline learns of every file at once.
            failures.append(str(error))
    for failure in failures[:-1]:
        print(f"lexapp: {failure}", file=sys.stderr)
    if failures:
        raise InputError(failures[-1])
