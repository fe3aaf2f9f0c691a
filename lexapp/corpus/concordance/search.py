"""The plain search of a text's tokens for what someone typed, however the text was split into tokens."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.concordance.words import (
    SCAN_PIECE,
    WILDCARD,
    Spellings,
    as_typed,
    scanned,
    tokens_of_each,
    types_like,
)
from lexapp.corpus.text import Text
from lexapp.errors import InputError
from lexapp.files.removal import mapping_cache
from lexapp.files.store import array

# A piece with a wildcard costs a pass over the vocabulary.
MOST_WILDCARDS, MOST_WILD_PARTS = 5, 3
_PART = re.compile(r"[\w*]+|\S")


class Spans(NamedTuple):
    """Runs of tokens, in the order of the text."""

    starts: np.ndarray
    stops: np.ndarray


class _Piece(NamedTuple):
    """A stretch of the query that could be one token."""

    start: int
    following: int
    """Where the next piece starts."""
    spelling: str
    cut_before: bool
    cut_after: bool
    """Whether it begins or ends among letters, as the tokens of *don’t* do."""
    pattern: bool


class _Types(NamedTuple):
    """For each type, whether it fits a piece."""

    anyhow: np.ndarray
    in_print: np.ndarray


@mapping_cache(8)
def search(text: Text, query: str) -> Spans:
    """Where the query's words follow each other in a sentence, each as a form or a lemma in any letter case.

    `*` stands for any part of a word, or alone for a whole word. A query of nothing else is taken literally.
    """
    query = as_typed(query)
    wild = bool(query.strip(f"{WILDCARD} "))
    if wild and query.count(WILDCARD) > MOST_WILDCARDS:
        raise InputError(f"A search can have {MOST_WILDCARDS} wildcards ({WILDCARD}) at most.")
    pieces = list(_pieces(query, wild))
    spellings = Spellings(text, {piece.spelling for piece in pieces})
    choices = defaultdict(list)
    for piece in pieces:
        if piece.pattern or piece.spelling in spellings.known:
            choices[piece.start].append(piece)
    # For each place in the query, the spans that spell it so far.
    reached: defaultdict[int, list[Spans]] = defaultdict(list)
    for start, following in _leading_to_the_end(choices, len(query)).items():
        if start and not reached[start]:
            continue
        types = [_types_for(text, piece, spellings) for piece in following]
        if start:
            before = _merged(reached.pop(start))
            fitted = [_followed_by(text, before, each.anyhow) for each in types]
        else:
            fitted = [
                Spans(tokens, tokens) for tokens in tokens_of_each(text, [each.anyhow for each in types])
            ]
        for piece, fitting, spans in zip(following, types, fitted, strict=True):
            reached[piece.following] += [each for each in _extended(text, spans, fitting) if len(each.starts)]
    return _outermost(text, _merged(reached[len(query)]))


@mapping_cache(16)
def sentences_with(text: Text, word: str) -> np.ndarray:
    """For each sentence, whether the search finds the word in it."""
    found = np.zeros(len(text), bool)
    found[text.sentence_of(search(text, word).starts)] = True
    return found


def _leading_to_the_end(choices: dict[int, list[_Piece]], end: int) -> dict[int, list[_Piece]]:
    """A first letter is a word in any large text, and would cost as much as the whole query."""
    leading: dict[int, list[_Piece]] = {}
    for start in reversed(choices):
        if pieces := [piece for piece in choices[start] if piece.following in (end, *leading)]:
            leading[start] = pieces
    return dict(reversed(leading.items()))


def _pieces(query: str, wild: bool) -> Iterator[_Piece]:
    """In the order of their starts. A token may end anywhere but inside a part that has a wildcard."""
    parts = list(_PART.finditer(query))
    cuts = {cut for part in parts if WILDCARD not in part[0] for cut in range(part.start() + 1, part.end())}
    for start, stop in combinations(sorted({*cuts, *(part.start() for part in parts), len(query)}), 2):
        spelling = query[start:stop].rstrip()
        piece = _Piece(start, stop, spelling, start in cuts, stop in cuts, wild and WILDCARD in spelling)
        if not piece.pattern or _is_worth_a_pass(piece, query):
            yield piece


def _is_worth_a_pass(piece: _Piece, query: str) -> bool:
    if piece.cut_before or piece.cut_after or " " in piece.spelling:
        return False
    return piece.spelling in query.split() or len(_PART.findall(piece.spelling)) <= MOST_WILD_PARTS


def _types_for(text: Text, piece: _Piece, spellings: Spellings) -> _Types:
    matching = partial(types_like, text) if piece.pattern else spellings.types
    in_print = matching(piece.spelling, "surface")
    if piece.cut_after:
        # *Indem* is not *in dem*.
        in_print &= ~_before_a_space(text)
    if piece.cut_before or piece.cut_after:
        return _Types(in_print, in_print)
    return _Types(matching(piece.spelling, "form", "lemma") | in_print, in_print)


def _extended(text: Text, fitting: Spans, types: _Types) -> Iterator[Spans]:
    """By the token after each span, which is one of the types."""
    spans = Spans(fitting.starts, fitting.stops + 1)
    yield spans
    # What is printed *du* is the two tokens `de le`, of which the second has no print.
    if _unprinted(text).any():
        spans = _followed_by(text, spans, _unprinted(text))
        is_printed = _is_of(text, spans.stops - 1, types.in_print)
        spans = Spans(spans.starts[is_printed], spans.stops[is_printed])
        while len(spans.starts):
            spans = Spans(spans.starts, spans.stops + 1)
            yield spans
            spans = _followed_by(text, spans, _unprinted(text))


def _followed_by(text: Text, spans: Spans, types: np.ndarray) -> Spans:
    fits = _is_of(text, spans.stops, types)
    return Spans(spans.starts[fits], spans.stops[fits])


def _is_of(text: Text, tokens: np.ndarray, types: np.ndarray) -> np.ndarray:
    def among(start: int) -> np.ndarray:
        piece = tokens[start : start + SCAN_PIECE // 4]
        return (piece < len(text.token_types)) & types.take(text.token_types.take(piece, mode="clip"))

    return np.concatenate([np.zeros(0, bool), *scanned(among, range(0, len(tokens), SCAN_PIECE // 4))])


@mapping_cache(8)
def _unprinted(text: Text) -> np.ndarray:
    return _by_type(text, pc.equal(array(text.types, "surface").dictionary, ""))


@mapping_cache(8)
def _before_a_space(text: Text) -> np.ndarray:
    return _by_type(text, pc.ends_with(array(text.types, "surface").dictionary, " "))


def _by_type(text: Text, by_surface: pa.Array) -> np.ndarray:
    return by_surface.to_numpy(zero_copy_only=False).take(text.type_codes("surface"))


def _merged(found: list[Spans]) -> Spans:
    """Each span once: by its start, and the longest first."""
    if len(found) == 1:
        return found[0]
    nothing = np.zeros(0, np.int32)
    starts, stops = map(np.concatenate, zip(Spans(nothing, nothing), *found, strict=True))
    _, order = np.unique((starts.astype(np.int64) << 32) - stops, return_index=True)
    return Spans(starts[order], stops[order])


def _outermost(text: Text, spans: Spans) -> Spans:
    """Those that stay in a sentence and lie within no other: `*-vous` fits *pouvez -vous*, and its end."""
    starts, stops = spans
    # Only the longer ones, since most queries are one word and an article has millions of hits.
    long = np.flatnonzero(stops - starts > 1)
    if not len(long):
        return spans
    crossing = long[text.sentence_of(starts[long]) != text.sentence_of(stops[long] - 1)]
    starts, stops = np.delete(starts, crossing), np.delete(stops, crossing)
    outer = np.diff(np.maximum.accumulate(stops), prepend=0) > 0
    return Spans(starts[outer], stops[outer])
