"""Runs benchmarks here and in another checkout, in turn, and lists each figure that both give.

A figure is the median of the rounds, and so is its ratio. With --results FOLDER, the rounds are kept there and reused.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from in_pairs import Figures, paired
from leading import HERE, within

COST = re.compile(r"seconds|_ms|gigabytes|^commands")
RATE = re.compile(r"_per_s")
NOT_OURS = ("stages", "cpu_seconds", "eflomal", "spaCy, eflomal, pandas")
TOLERANCE = 1.1
PAGE_ROUNDS = 9


def in_turns(benchmark: str, other: Path, results: Path, rounds: int) -> list[Figures]:
    """Theirs, and then ours. The whole of full_scale runs once, and its short figures are then timed in pairs."""
    sides = {"other_": other, "": HERE}
    found: list[Figures] = [defaultdict(list) for _ in sides]
    for number in range(1 if benchmark == "full_scale" else rounds):
        for (prefix, checkout), figures in zip(sides.items(), found, strict=True):
            options = {
                "alignment": ["--without-eflomal"],
                "valency": ["--speed-only", "--cache", str(results / "parses")],
                "full_scale": ["--keep", str(results / f"{prefix}home")],
            }.get(benchmark, [])
            kept = results / f"{prefix}{benchmark}.{number + 1}.json"
            if not kept.exists():
                command = [sys.executable, f"benchmarks/{benchmark}.py", "--json", *options]
                kept.write_bytes(subprocess.check_output(command, **within(checkout)))
            for name, value in flattened(benchmark, json.loads(kept.read_text())):
                figures[name].append(value)
    if benchmark == "full_scale":
        kept = results / "in_pairs.json"
        if not kept.exists():
            homes = [(results / f"{prefix}home", checkout) for prefix, checkout in sides.items()]
            kept.write_text(json.dumps(paired(homes, PAGE_ROUNDS, rounds)))
        for figures, closer in zip(found, json.loads(kept.read_text()), strict=True):
            figures.update({f"{benchmark} / {name}": values for name, values in closer.items()})
    return found


def flattened(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in NOT_OURS:
                yield from flattened(f"{name} / {key}", inner)
    elif COST.search(name) or RATE.search(name):
        yield name, value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("benchmarks", nargs="+", help="such as commands, dashboard or full_scale")
    parser.add_argument("--results", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        results = (arguments.results or Path(scratch)).resolve()
        results.mkdir(parents=True, exist_ok=True)
        for benchmark in arguments.benchmarks:
            theirs, ours = in_turns(benchmark, arguments.other.resolve(), results, arguments.rounds)
            for name in filter(theirs.__contains__, ours):
                ratio = median(new / old for old, new in zip(theirs[name], ours[name], strict=True))
                cost, before, now = (
                    1 / ratio if RATE.search(name) else ratio,
                    median(theirs[name]),
                    median(ours[name]),
                )
                print(
                    f"{cost:5.2f}{' !'[cost > TOLERANCE]} {before:>11,.2f} → {now:<11,.2f} {name}", flush=True
                )


if __name__ == "__main__":
    main()
