import argparse
import sys
from pathlib import Path

import django

from lexapp.cli.parallel_options import add_insist_option, add_parallel_options
from lexapp.cli.progress import progress_bars
from lexapp.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("type", choices=["framenet", "parallel", "text", "reference", "dictionary"])
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="for a parallel corpus: English, then the translation",
    )
    parser.add_argument("--project", type=int, required=True, help="its number, as in the page's address")
    parser.add_argument("--name", default="")
    add_insist_option(parser)
    add_parallel_options(parser)


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    # Models can be imported only now.
    from lexapp.projects.models import Membership, Role
    from lexapp.projects.resources.local_files import add_paths
    from lexapp.server.backups.upgrade import upgrade

    upgrade()
    leads = Membership.objects.filter(project_id=arguments.project, role=Role.LEAD, removed=None)
    if (lead := leads.order_by("id").first()) is None:
        raise InputError(f"there is no project {arguments.project} in this data folder")
    paths, options = {"content": arguments.files}, {}
    if arguments.type == "parallel":
        if len(arguments.files) > 2:
            raise InputError("a parallel corpus is one or two files; give word links with --links")
        named = dict(zip(("source", "target"), arguments.files, strict=False))
        named |= {"links": arguments.links, "reverse_links": arguments.reverse_links}
        paths = {role: [path] for role, path in named.items() if path}
        options = {name: getattr(arguments, name) for name in ("tokenized", "link_order", "lemmas_only")}
    if arguments.type == "text" and arguments.lemmas_only:
        options["lemmas_only"] = True
    if arguments.insist:
        options["insist"] = True
    with progress_bars() as progress:
        resource = add_paths(
            lead.user, lead.project, arguments.type, paths, arguments.name, options, progress
        )
    counts = ", ".join(f"{count:,} {noun}" for noun, count in resource.counts.items())
    print(f"Added {resource} to {lead.project}, read as {resource.preview['format']}: {counts}.")
    for note in resource.preview["notes"]:
        print(note, file=sys.stderr)
