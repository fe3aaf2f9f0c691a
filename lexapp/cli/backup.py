import argparse
from pathlib import Path

import django

from lexapp.cli.progress import progress_bars
from lexapp.errors import InputError
from lexapp.paths import data_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "archive",
        nargs="?",
        type=Path,
        help="a new zip file, or a folder to put it in (default: backups/ in the data folder)",
    )
    parser.add_argument("-o", "--output", type=Path, help="the same, as an option")


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    from lexapp.server.backups import backup, upgrade

    usual = backup.usual_path()
    path = arguments.output or arguments.archive or usual
    if path.is_dir():
        path /= usual.name
    if path.exists():
        raise InputError("exists already; choose another name", path)
    with upgrade.alone_on_database():
        upgrade.known_schema()
        if not upgrade.has_accounts():
            raise InputError(
                f"there is nothing to back up in {data_folder()}; is LEXAPP_HOME set as for the server?"
            )
    with progress_bars() as progress:
        backup.back_up(path, progress)
    print(path)
