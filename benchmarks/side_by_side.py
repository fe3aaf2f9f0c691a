"""Runs benchmarks here and in another checkout, in turn, and lists each figure that both give.

With --results FOLDER, the figures are kept there and reused, as by table.py.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent.parent
OPTIONS = {"valency": ["--speed-only"]}
COST = re.compile(r"seconds|_ms|gigabytes|^commands")
RATE = re.compile(r"_per_s")
TOLERANCE = 1.1


def figures(checkout: Path, benchmark: str, kept: Path) -> dict[str, float]:
    if not kept.exists():
        search_path = os.pathsep.join([str(checkout), os.environ.get("PYTHONPATH", "")])
        command = [sys.executable, f"benchmarks/{benchmark}.py", "--json", *OPTIONS.get(benchmark, ())]
        kept.write_bytes(
            subprocess.check_output(command, cwd=checkout, env=os.environ | {"PYTHONPATH": search_path})
        )
    return dict(flattened(benchmark, json.loads(kept.read_text())))


def flattened(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in ("stages", "cpu_seconds"):
                yield from flattened(f"{name} / {key}", inner)
    elif COST.search(name) or RATE.search(name):
        yield name, value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("benchmarks", nargs="+", help="such as commands, dashboard or full_scale")
    parser.add_argument("--results", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        results = arguments.results or Path(scratch)
        results.mkdir(parents=True, exist_ok=True)
        for benchmark in arguments.benchmarks:
            ours = figures(HERE, benchmark, results / f"{benchmark}.json")
            theirs = figures(arguments.other.resolve(), benchmark, results / f"other_{benchmark}.json")
            for name in filter(theirs.__contains__, ours):
                cost = theirs[name] / ours[name] if RATE.search(name) else ours[name] / theirs[name]
                print(f"{cost:5.2f}{' !'[cost > TOLERANCE]} {theirs[name]:>9,} → {ours[name]:<9,} {name}")


if __name__ == "__main__":
    main()
