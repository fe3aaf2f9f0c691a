"""Alignment error rate and time of `lexapp align` and of eflomal, on the same tokens.

Gold pairs are added to the training text, without their links. lexapp's settings were checked on the
odd pairs (1, 3, …) only, so the even ones are reported apart.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice, pairwise, product
from pathlib import Path

import eflomal

from lexapp.corpus.analysis.analyser import rule_tokenizer
from lexapp.files.text import read_lines

DATA = Path(os.environ["LEXAPP_TEST_DATA"])
Link = tuple[int, int, int]
"""The sentence pair, the English position and the other, from 0."""
Task = tuple[list[str], list[str], set[Link], set[Link]]
"""English, its translation, the sure gold links and the possible ones."""


def parse_links(lines: list[str], marks: str = "-", base: int = 0) -> set[Link]:
    return {
        (pair, int(i) - base, int(j) - base)
        for pair, line in enumerate(lines)
        for i, j in re.findall(rf"(\d+)[{marks}](\d+)", line)
    }


def tokenised(path: Path, language: str) -> list[str]:
    words = rule_tokenizer(language)(read_lines(path))
    tokens = [words.spellings[code] for code in words.codes.tolist()]
    return [" ".join(tokens[start:stop]) for start, stop in pairwise(words.starts)]


def hansards() -> Task:
    folder = DATA / "gold-links/hansards-447.en-fr"
    pairs = [line.split("|||") for line in read_lines(folder / "enfr.src-tgt")]
    english, french = (
        [pair[side] for pair in pairs] + tokenised(DATA / f"parallel/europarl.en-fr/ep-2000.{code}", code)
        for side, code in enumerate(("en", "fr"))
    )
    gold = read_lines(folder / "enfr.gold")
    return english, french, parse_links(gold, base=1), parse_links(gold, "-p", base=1)


def bicici() -> Task:
    folder = DATA / "gold-links/bicici.de-en"
    english, german = (
        read_lines(folder / f"test.{code}")
        + read_lines(DATA / f"parallel/europarl-sample.en-de/comtrans.de-en.{code}")
        for code in ("en", "de")
    )
    gold = {(pair, i, j) for pair, j, i in parse_links(read_lines(folder / "de-en.wa"))}
    return english, german, gold, gold


def error_rate(found: set[Link], sure: set[Link], possible: set[Link]) -> float:
    """Och and Ney 2003, in per cent."""
    return round(100 - 100 * (len(found & sure) + len(found & possible)) / (len(found) + len(sure)), 2)


def grow_diagonal(forward: set[Link], reverse: set[Link]) -> set[Link]:
    """From the intersection, adds neighbouring links of the union that reach an unlinked word."""
    links, grew = forward & reverse, True
    sources, targets = {(pair, i) for pair, i, _ in links}, {(pair, j) for pair, _, j in links}
    while grew:
        grew = False
        for pair, i, j in sorted((forward | reverse) - links):
            touches = any(
                (pair, i + down, j + right) in links for down, right in product((-1, 0, 1), repeat=2)
            )
            if touches and not ((pair, i) in sources and (pair, j) in targets):
                links.add((pair, i, j))
                sources.add((pair, i))
                targets.add((pair, j))
                grew = True
    return links


def opening_links(path: Path, pairs: int) -> set[Link]:
    with path.open() as stream:
        return parse_links(list(islice(stream, pairs)))


def run_lexapp(folder: Path, pairs: int) -> dict[str, set[Link]]:
    command = ["align", folder / "source", folder / "target", "--tokenized", "-o", folder / "links"]
    subprocess.run([sys.executable, "-m", "lexapp", *map(str, command)], check=True, capture_output=True)
    return {"mean posterior": opening_links(folder / "links", pairs)}


def run_eflomal(folder: Path, pairs: int) -> dict[str, set[Link]]:
    with (folder / "source").open() as source, (folder / "target").open() as target:
        eflomal.Aligner().align(source, target, str(folder / "forward"), str(folder / "reverse"))
    forward, reverse = (opening_links(folder / name, pairs) for name in ("forward", "reverse"))
    return {"intersection": forward & reverse, "grow-diag": grow_diagonal(forward, reverse)}


def measure(task: Task, aligners: dict[str, Callable]) -> dict:
    english, translation, sure, possible = task
    pairs = max(pair for pair, _, _ in possible) + 1
    results = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for side, lines in (("source", english[:50]), ("target", translation[:50])):
            (folder / side).write_text("\n".join(lines) + "\n")
        run_lexapp(folder, pairs)  # Numba compiles once for an installation.
        for side, lines in (("source", english), ("target", translation)):
            (folder / side).write_text("".join(" ".join(line.lower().split()) + "\n" for line in lines))
        for aligner, run in aligners.items():
            start, cpu_start = time.perf_counter(), sum(os.times()[:4])
            mergers = run(folder, pairs)
            seconds, cpu_seconds = time.perf_counter() - start, sum(os.times()[:4]) - cpu_start
            aer, merger = min(
                (error_rate(found, sure, possible), merger) for merger, found in mergers.items()
            )
            even = [{link for link in links if link[0] % 2} for links in (mergers[merger], sure, possible)]
            results[aligner] = {
                "aer": aer,
                "aer_even_pairs": error_rate(*even),
                "merger": merger,
                "seconds": round(seconds, 1),
                "cpu_seconds": round(cpu_seconds, 1),
            }
    return results


def main() -> None:
    tasks = {"hansards": hansards, "bicici": bicici}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--only", choices=tasks)
    parser.add_argument("--without-eflomal", action="store_true")
    arguments = parser.parse_args()
    aligners = {"lexapp": run_lexapp} | ({} if arguments.without_eflomal else {"eflomal": run_eflomal})
    results = {
        name: measure(task(), aligners) for name, task in tasks.items() if arguments.only in (None, name)
    }
    if arguments.json:
        print(json.dumps(results))
        return
    for task, rows in results.items():
        for aligner, row in rows.items():
            print(f"{task:10}{aligner:9}" + "  ".join(f"{key} {value}" for key, value in row.items()))


if __name__ == "__main__":
    main()
