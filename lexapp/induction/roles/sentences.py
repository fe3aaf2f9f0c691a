"""Uses in sentences that are given as strings: parsed, and traced back to their characters."""

import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.analysis.texts import analyse
from lexapp.corpus.arrays import offsets, ranges
from lexapp.corpus.quoting import token_spans
from lexapp.corpus.text import Text
from lexapp.errors import InputError
from lexapp.files.removal import mapping_cache
from lexapp.induction.valency.schemes import relation_counts, scheme_of
from lexapp.lexicons.articles import Spans


class Use(NamedTuple):
    frame: str
    sentence: str
    spans: Spans
    """The slices of the sentence that make up the word."""
    supports: Sequence[str] = ()
    """English units that it translates, as `buy.v`, the commonest first."""
    pos: str = ""
    """Where it is known better than a tagger knows it."""


class Placed(NamedTuple):
    text: Text
    """A sentence for each use."""
    starts: list[int]
    """For each token, where it starts in its use's sentence."""
    ends: list[int]

    def words(self, uses: Sequence[Use]) -> list[list[int]]:
        """The tokens of each use's word."""
        return [
            [
                token
                for token in range(first, stop)
                if any(self.starts[token] < end and self.ends[token] > start for start, end in use.spans)
            ]
            or [first]
            for use, (first, stop) in zip(uses, pairwise(self.text.starts.tolist()), strict=True)
        ]


def parse_uses(uses: Sequence[Use], language: str, report: Callable[[float], None]) -> Placed:
    numbers = {
        sentence: number for number, sentence in enumerate(dict.fromkeys(use.sentence for use in uses))
    }
    # Treebanks join the words of *en_matière_de* so.
    lines = [unicodedata.normalize("NFC", sentence).replace("_", " ") for sentence in numbers]
    lengths = np.array([line.count(" ") + 1 for line in lines])
    text = analyse(language, pa.array(lines), lengths, report, parsed=True)
    # The parser keeps every sign, though not the spaces, so the signs are counted.
    signs = [_signs(sentence) for sentence in numbers]
    firsts = offsets([len(each) for each in signs])
    sizes = np.array([len("".join(surface.split())) for surface in text.vocabulary("surface")])
    bounds = offsets(sizes[text.codes("surface")])
    every = np.concatenate(signs)
    places = np.column_stack([every[bounds[:-1], 0], every[bounds[1:] - 1, 1]])
    owners = [numbers[use.sentence] for use in uses]
    wanted = [
        firsts[owner] + min(signs[owner][:, 1].searchsorted(use.spans[0][0], "right"), len(signs[owner]) - 1)
        for owner, use in zip(owners, uses, strict=True)
    ]
    sentences = text.sentence_of(bounds.searchsorted(wanted, "right") - 1)
    return Placed(
        text.take(sentences), *places[ranges(text.starts[sentences], text.lengths[sentences])].T.tolist()
    )


def as_parsed(text: Text, sentences: np.ndarray) -> Placed:
    """For uses in these sentences of a parsed text, as `quoted` prints them."""
    spans = [span for sentence in sentences.tolist() for span in token_spans(text, sentence)]
    return Placed(text.take(sentences), [start for start, _ in spans], [end for _, end in spans])


@mapping_cache(8)
def has_parses(text: Text) -> bool:
    """Throughout, and with relations that lexapp knows."""
    try:
        scheme_of(relation_counts(text))
    except InputError:
        return False
    return True


def _signs(sentence: str) -> np.ndarray:
    """For each sign of its composed form that is no space: where it starts and ends as it was typed."""
    composed = unicodedata.normalize("NFC", sentence)
    bounds = np.arange(len(composed) + 1)
    if composed != sentence:
        typed, plain = (
            offsets([len(unicodedata.normalize("NFD", sign)) for sign in each])
            for each in (sentence, composed)
        )
        bounds = typed.searchsorted(plain)
    kept = np.array([not (sign.isspace() or sign == "_") for sign in composed], bool)
    return np.column_stack([bounds[:-1], bounds[1:]])[kept]
