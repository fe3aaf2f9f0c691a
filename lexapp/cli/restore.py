import argparse
from pathlib import Path

import django

from lexapp.cli.progress import progress_bars
from lexapp.paths import data_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, help="a zip file that `lexapp backup` wrote")


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    # Models can be imported only now.
    from lexapp.projects.models import Project
    from lexapp.server.backups.restore import restore

    with progress_bars() as progress:
        restore(arguments.archive, progress)
    print(f"Restored into {data_folder()}. Projects: {Project.objects.count()}.")
