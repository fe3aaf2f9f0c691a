"""Runs every timed benchmark, one after the other, and rewrites the table in docs/performance.md.

It takes over an hour on two cores, and needs a quiet machine. With --results FOLDER, each benchmark's figures
are kept there and reused; delete a file to measure again.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lexapp.induction.meaning.choice import DEFAULT_MODEL

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs/performance.md"
Rows = Iterator[tuple[str, str]]


def end_to_end(figures: Any) -> Rows:
    ours, baseline, mixed = figures.values()
    yield "lexapp", f"{ours['seconds']:.0f} s; F {ours['F']:.3f}"
    stages = ", ".join(f"{stage} {baseline[f'{stage} seconds']:.0f}" for stage in ("tagging", "alignment"))
    yield (
        "spaCy on both cores, eflomal, pandas",
        f"{baseline['seconds']:.0f} s ({stages}); F {baseline['F']:.3f}",
    )
    yield "Times as fast", f"{ours['times as fast']:.1f}"
    yield "The baseline's tags and links under lexapp's score", f"F {mixed['F']:.3f}"


def alignment(figures: Any) -> Rows:
    for task, title in (("hansards", "Europarl 2000"), ("bicici", "German sample")):
        ours, theirs = (figures[task][aligner]["seconds"] for aligner in ("lexapp", "eflomal"))
        yield title, f"{ours:.0f} s; eflomal {theirs:.0f} s; {theirs / ours:.1f} times as fast"


def encoder(figures: Any) -> Rows:
    for title in ("without", "with"):
        yield f"A run {title} it", "{seconds:.0f} s, {gigabytes:.1f} GB".format_map(figures[title])
    yield "Windows read", f"{figures['with']['windows']:,}"
    ours, theirs = figures["windows a second"].values()
    yield (
        "Windows a second",
        f"{ours:.0f}; sentence-transformers {theirs:.0f}; {ours / theirs:.1f} times as fast",
    )


def full_scale(figures: Any) -> Rows:
    def both(cell: Callable[[Any], str]) -> str:
        return " / ".join(cell(figures[size]) for size in ("tenth", "whole"))

    def cost(name: str) -> str:
        return both(lambda row: "{seconds:.0f} s, {gigabytes:.1f} GB".format_map(row[name]))

    yield "Sentence pairs", both(lambda row: f"{row['counts']['sentence pairs']:,}")
    yield "Candidates", both(lambda row: f"{row['counts']['candidates']:,}")
    yield "From upload to a judgeable campaign", cost("to a campaign")
    yield "A second run on the analysed corpus", cost("second run")
    for name in figures["whole"]["milliseconds"]:
        yield (
            name[0].upper() + name[1:],
            both(lambda row, name=name: f"{row['milliseconds'][name]:,.0f}") + " ms",
        )
    yield "Slowest answer while a run on the whole is made and stored", f"{figures['slowest answer']:.0f} ms"
    yield "Uploading and importing FrameNet 1.7, once", f"{figures['FrameNet']['seconds']:.0f} s"


def annotators(figures: Any) -> Rows:
    for title, pattern in {
        "One annotator's submit-and-next, median": "{median_ms} ms; {median_ms_nearly_done} ms when nearly done",
        "Queries at 100 items / at 100,000 / nearly done": "{queries_at_100_items} / {queries} / {queries_nearly_done}",
        "Twenty annotators without pause": "{judgements_per_s:.0f} judgements a second; p95 {p95_ms:.0f} ms",
        "One item a verb": "{median_ms_verbs} ms alone; twenty reach {judgements_per_s_verbs:.0f} a second",
        "That by the API": "{median_ms_by_api} ms alone; twenty reach {judgements_per_s_by_api:.0f} a second",
        "Errors / lost / over-assigned": "{errors} / {lost} / {over_assigned}",
    }.items():
        yield title, pattern.format_map(figures)


def long_writes(figures: Any) -> Rows:
    for step, title in {
        "create": "Creating 100,000 items",
        "preview": "Previewing 200,000 judgements",
        "import": "Importing them",
        "release": "Releasing the items",
        "withdraw": "Withdrawing the import",
    }.items():
        yield title, "{seconds:.0f} s; slowest answer {slowest_ms} ms".format_map(figures[step])
    yield (
        "Errors / lost",
        " / ".join(str(sum(row[name] for row in figures.values())) for name in ("errors", "lost")),
    )


def dashboard(figures: Any) -> Rows:
    for name, row in figures.items():
        memory = f", {row['peak_megabytes']:.0f} MB" if "peak_megabytes" in row else ""
        yield name[0].upper() + name[1:], f"{row['seconds']:.2f} s{memory}"


def lexicon(figures: Any) -> Rows:
    for unit, sign in (("milliseconds", "ms"), ("seconds", "s")):
        yield from (
            (name[0].upper() + name[1:], f"{value:.0f} {sign}") for name, value in figures[unit].items()
        )


def patterns(figures: Any) -> Rows:
    yield "Lines", f"{figures['counts']['lines with roles'] + figures['counts']['lines without']:,}"
    yield from lexicon(figures)


def valency(figures: Any) -> Rows:
    for row in figures:
        yield (
            f"{row['corpus'].capitalize()}, {row['tokens']:,} tokens",
            f"{row['tokens_per_second']:,} tokens a second",
        )


def commands(figures: Any) -> Rows:
    return ((name, f"{seconds:.1f} s") for name, seconds in figures.items())


SECTIONS: list[tuple[Callable[[Any], Rows], str, list[str]]] = [
    (end_to_end, "Europarl 2000, from raw text to ranked candidates", []),
    (alignment, "Word alignment, both directions", []),
    (encoder, "The encoder on Europarl 2000, analysed already", []),
    (full_scale, "Europarl 1997–2003 through the server: a tenth / the whole", []),
    (annotators, "Judging 100,000 items", []),
    (long_writes, "Long writes, while five annotators judge without a pause", []),
    (dashboard, "100,000 items with 200,000 judgements", []),
    (lexicon, "A lexicon of 50,000 entries", []),
    (patterns, "Patterns of 1,000 senses on Europarl 2000", ["--encoder", DEFAULT_MODEL]),
    (valency, "Valency extraction from parsed text", ["--speed-only"]),
    (commands, "Commands, with their start-up", []),
]


def table(results: Path) -> Iterator[str]:
    yield from ("| Measure | Result |", "|---|---|")
    for rows, title, options in SECTIONS:
        script, kept = HERE / f"{rows.__name__}.py", results / f"{rows.__name__}.json"
        if not kept.exists():
            print(f"Running {script.name}", file=sys.stderr)
            kept.write_bytes(subprocess.check_output([sys.executable, script, "--json", *options]))
        yield f"| **{title}** | `{script.name}` |"
        yield from (f"| {measure} | {result} |" for measure, result in rows(json.loads(kept.read_text())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=Path, metavar="FOLDER")
    with tempfile.TemporaryDirectory() as scratch:
        results = parser.parse_args().results or Path(scratch)
        results.mkdir(parents=True, exist_ok=True)
        text = "\n".join(table(results)) + "\n"
    page = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(r"^\| Measure .*\n(\|.*\n)+", lambda _: text, page, flags=re.M), encoding="utf-8")
    print(text)


if __name__ == "__main__":
    main()
