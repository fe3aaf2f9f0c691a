import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from lexapp.errors import InputError


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """For use before long work, so that a slip in the name costs neither the result nor an input."""
    resolved = output.resolve()
    if resolved.is_dir() or not resolved.parent.is_dir():
        raise InputError("cannot be written: name a file in a folder that exists", output)
    if resolved in [path.resolve() for path in inputs]:
        raise InputError("is one of the input files; choose another name for the output", output)


def print_summary(counts: Mapping[str, int], notes: Iterable[str]) -> None:
    for name, count in counts.items():
        print(f"{count:>12,} {name}", file=sys.stderr)
    for note in notes:
        print(note, file=sys.stderr)
