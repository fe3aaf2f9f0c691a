"""GIZA++'s A3.final: a comment, a plain sentence, and its translation with positions in the plain one."""

import re
from array import array
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexapp.errors import InputError
from lexapp.files.text import read_lines

_COMMENT = re.compile(r"# Sentence pair \((\d{1,9})\)")
_WORD = re.compile(r"(?<![^ ])([^ ]+) \(\{([0-9 ]{0,5000})\}\)")


class Giza(NamedTuple):
    listed: list[str]
    """The sentences whose words list positions: GIZA++'s source."""
    plain: list[str]
    links: np.ndarray
    """Three rows, all from 0: the pair, the position in `listed`, the position in `plain`."""


def read_giza(path: Path) -> Giza:
    """Pairs go by their numbers, since MGIZA writes them out of order."""
    lines = [line.strip() for line in read_lines(path)]
    comments = [(at, int(match[1]) - 1) for at, line in enumerate(lines) if (match := _COMMENT.match(line))]
    listed, plain = [""] * len(comments), [""] * len(comments)
    unseen = set(range(len(comments)))
    links = array("i")
    for at, pair in comments:
        if pair not in unseen:
            raise InputError(
                "a pair's number is repeated, or pairs are missing; join all parts of one run", path, at + 1
            )
        unseen.remove(pair)
        words = _WORD.findall(lines[at + 2]) if at + 2 < len(lines) else []
        if not words or words[0][0] != "NULL" or _WORD.sub("", lines[at + 2]).strip():
            raise InputError("expected a line like `NULL ({ }) word ({ 1 2 })`", path, at + 3)
        listed[pair], plain[pair] = " ".join(word for word, _ in words[1:]), lines[at + 1]
        length = len(re.findall(r"[^ \t]+", plain[pair]))
        for position, (_, partners) in enumerate(words[1:]):
            for partner in partners.split():
                if len(partner) > 9 or not 1 <= int(partner) <= length:
                    raise InputError(
                        f"position {partner[:9]} lies outside the sentence of {length} words", path, at + 3
                    )
                links.extend((pair, position, int(partner) - 1))
    return Giza(listed, plain, np.asarray(links).reshape(-1, 3).T)
