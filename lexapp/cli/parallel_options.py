from argparse import ArgumentParser
from pathlib import Path

from lexapp.corpus.formats.link_files import LINK_ORDERS


def add_insist_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--insist", action="store_true", help="accept files that look like another language, as a dialect may"
    )


def add_parallel_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("parallel corpus").add_argument
    add("--links", type=Path, metavar="FILE", help="Pharaoh or GIZA++ links; without them lexapp aligns")
    add("--reverse-links", type=Path, metavar="FILE", help="the other direction's links, for the BD filter")
    add("--link-order", choices=LINK_ORDERS, default="auto", help="which side a link names first")
    add("--tokenized", action="store_true", help="spaces divide the tokens already")
    add("--lemmas-only", action="store_true", help="do without tags, for a language that has no spaCy model")
