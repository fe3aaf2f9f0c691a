"""Analyses a whole text, shard by shard."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa

from lexapp.corpus.analysis.languages import installed_model, version_of
from lexapp.corpus.arrays import offsets
from lexapp.corpus.shards import map_shards
from lexapp.corpus.text import Text

TAGGED_SHARD_WORDS = 200_000
PARSED_SHARD_WORDS = 50_000


def analyse(
    language: str,
    sentences: pa.Array,
    lengths: np.ndarray,
    report: Callable[[float], None],
    *,
    tagged: bool = True,
    parsed: bool = False,
) -> Text:
    """Takes strings or lists of tokens, with their rough lengths in words. Untagged text gets lemmas alone."""
    shard_numbers = offsets(lengths)[:-1] // (PARSED_SHARD_WORDS if parsed else TAGGED_SHARD_WORDS)
    bounds = [0, *(np.flatnonzero(np.diff(shard_numbers)) + 1).tolist(), len(sentences)]
    shards = (sentences[start:stop].to_pylist() for start, stop in pairwise(bounds))
    report(0)
    parts = []
    for part in map_shards(partial(_analyse_shard, language, tagged, parsed), shards):
        parts.append(part)
        report(bounds[len(parts)] / len(sentences))
    package = installed_model(language) if tagged else "simplemma"
    return replace(Text.concatenate(parts), analyser=f"{package} {version_of(package)}")


def _analyse_shard(language: str, tagged: bool, parsed: bool, sentences: Sequence) -> Text:
    from lexapp.corpus.analysis.analyser import analyse_shard  # Only the processes that analyse load spaCy.

    return analyse_shard(language, tagged, parsed, sentences)
