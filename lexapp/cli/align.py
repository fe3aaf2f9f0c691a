import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexapp.cli.output import check_output
from lexapp.cli.progress import progress_bars
from lexapp.corpus.alignment.aligner import Tokens, align
from lexapp.corpus.arrays import offsets
from lexapp.corpus.formats.link_files import write_pharaoh
from lexapp.corpus.formats.side import Side
from lexapp.corpus.formats.sides import read_sides
from lexapp.corpus.links import BACKWARD, FORWARD, LONGEST_ALIGNED, SYMMETRIC
from lexapp.errors import InputError
from lexapp.languages import shortest_code


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", type=Path, metavar="SOURCE", help="a sentence a line, CoNLL-U or TreeTagger's output")
    add("target", type=Path, metavar="TARGET", nargs="?", help="its translation, unless SOURCE holds both")
    add(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="LINKS",
        help="source-target pairs, counted from 0",
    )
    add("--tokenized", action="store_true", help="spaces divide the tokens already")
    add(
        "--lang",
        default="xx",
        type=shortest_code,
        help="the target's language, for TMX, TreeTagger and raw text",
    )
    add("--forward", type=Path, metavar="FILE", help="also write the source-to-target alignment")
    add("--reverse", type=Path, metavar="FILE", help="also write the target-to-source alignment")


def run(arguments: Namespace) -> None:
    wanted = {SYMMETRIC: arguments.output, FORWARD: arguments.forward, BACKWARD: arguments.reverse}
    outputs = {flag: path for flag, path in wanted.items() if path}
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise InputError("give each file of links a name of its own")
    inputs = [path for path in (arguments.source, arguments.target) if path]
    for path in outputs.values():
        check_output(path, inputs)
    sides = read_sides(arguments.source, arguments.target, arguments.lang, arguments.tokenized)
    source, target = (
        _tokens(side, language, Path(f"{arguments.output}.{name}.txt"), inputs)
        for side, language, name in zip(sides, ("en", arguments.lang), ("source", "target"), strict=True)
    )
    del sides  # The sentences take several times the memory of their tokens' numbers.
    with progress_bars() as progress:
        links = align(source, target, partial(progress, "Aligning words"))
    for flag, path in outputs.items():
        write_pharaoh(path, links, flag, source.starts, target.starts)
    lengths = np.diff([source.starts, target.starts])
    counts = {
        "sentence pairs": lengths.shape[1],
        "empty pairs": np.count_nonzero(lengths.min(axis=0) == 0),
        f"pairs too long to align (over {LONGEST_ALIGNED} tokens)": np.count_nonzero(
            lengths.max(axis=0) > LONGEST_ALIGNED
        ),
        "links": np.count_nonzero(links.flags & SYMMETRIC),
    }
    for name, count in counts.items():
        print(f"{count:>12,} {name}", file=sys.stderr)


def _tokens(side: Side, language: str, token_file: Path, inputs: list[Path]) -> Tokens:
    """Raw text is tokenised, and written out so that the links have something to refer to."""
    if side.is_tokenized:
        forms = side.sentences.flatten().dictionary_encode()
        return Tokens(forms.dictionary.to_pylist(), forms.indices.to_numpy(), offsets(side.lengths))
    from lexapp.corpus.analysis.analyser import rule_tokenizer  # Tokenised text needs no spaCy.

    check_output(token_file, inputs)
    words = rule_tokenizer(language)(side.cleaned(language).sentences.to_pylist())
    sentences = pa.LargeListArray.from_arrays(
        words.starts, pa.array(words.spellings, pa.large_string()).take(words.codes)
    )
    with token_file.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(" ".join(sentence.as_py()) + "\n" for sentence in sentences)
    print(f"The links count the tokens in {token_file}", file=sys.stderr)
    return Tokens(words.spellings, words.codes, words.starts)
