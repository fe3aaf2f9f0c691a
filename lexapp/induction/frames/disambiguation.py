"""Which frame an English token evokes in its sentence (eq. 6), learned from FrameNet's own examples.

One logistic regression sets an example's frame against each other frame of its lemma. A feature has a
weight for the sense (lemma and frame) and one for the frame alone, which all the frame's units share.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np
import pyarrow as pa
from scipy import sparse, special

from lexapp.corpus.arrays import offsets
from lexapp.corpus.text import Text
from lexapp.files.store import numbers, read_arrow, write_arrow
from lexapp.induction.frames.english import frames_of_words, unit_word
from lexapp.induction.frames.words import Word
from lexapp.lexicons.framenet import FrameNet

# The number goes up when features or training change, so that no stale model is read.
_CACHE = "disambiguator-1.arrow"
_TOKEN = re.compile(r"\w+|'\w+|[^\w\s]")
_STEM_LETTERS = 5
_NEAR, _WINDOW = 2, 8
# The token's own ending, each near neighbour in its place, and the window as a bag.
_BAG = 2 * _NEAR + 1
_OUTSIDE, _RARE, _ANY_TEXT, _RUNNING_TEXT, _RESERVED = range(5)
_FULL_TEXT_WEIGHT = 2.0
_TOKENS_AT_A_TIME = 4096
_BIAS_SCALE, _BAG_SCALE = 2.0, 0.5


@dataclass(frozen=True, eq=False)
class Context:
    """A text as the classifier sees it: a stem and an ending for each type of token."""

    stems: np.ndarray
    endings: np.ndarray
    token_types: np.ndarray
    starts: np.ndarray
    size: int
    """The number of distinct stems and endings."""

    @classmethod
    def of(cls, forms: list[str], token_types: np.ndarray, starts: np.ndarray, known: Sequence[str]) -> Self:
        codes = {name: code for code, name in enumerate(known, _RESERVED)}
        stems, endings = (
            np.array([codes.get(cut(form), _RARE) for form in forms], np.int32) for cut in _CUTS
        )
        return cls(stems, endings, token_types, starts, len(known) + _RESERVED)

    def features(self, tokens: np.ndarray) -> np.ndarray:
        """A row of feature numbers for each token; `_SCALES` holds each column's value."""
        sentences = np.searchsorted(self.starts, tokens, side="right")
        places = tokens[:, None] + np.arange(-_WINDOW, _WINDOW + 1, dtype=np.int32)
        stems = self.stems[self.token_types.take(places, mode="clip")]
        stems[(places < self.starts[sentences - 1, None]) | (places >= self.starts[sentences, None])] = (
            _OUTSIDE
        )
        stems[:, _WINDOW] = self.endings[self.token_types[tokens]]
        near = stems[:, _WINDOW - _NEAR : _WINDOW + _NEAR + 1] + np.arange(_BAG, dtype=np.int32) * self.size
        bag = np.delete(stems, _WINDOW, axis=1) + _BAG * self.size
        biases = np.broadcast_to(np.array([_ANY_TEXT, _RUNNING_TEXT], np.int32), (len(tokens), 2))
        return np.hstack([near, bag, biases])


_CUTS = (
    lambda form: form.lower()[:_STEM_LETTERS],
    lambda form: f" {form[:1].isupper():d}{form.lower()[-2:]}",
)
_SCALES = np.repeat(np.array([1, _BAG_SCALE, _BIAS_SCALE], np.float32), [_BAG, 2 * _WINDOW, 2])


@dataclass(frozen=True, eq=False)
class Disambiguator:
    stems: list[str]
    rows: dict[str, int]
    """The row of weights for a sense (`promise Commitment`) or a frame (` Commitment`)."""
    weights: sparse.csr_array

    @classmethod
    def for_release(cls, framenet: FrameNet) -> Self | None:
        """Trained once and kept beside the release. None where it has no examples."""
        path = framenet.folder / _CACHE
        if path.exists():
            table, about = read_arrow(path)
            matrix = (
                numbers(table, "weight"),
                numbers(table, "feature"),
                np.array(about["starts"], np.int32),
            )
            return cls(about["stems"], about["rows"], sparse.csr_array(matrix, shape=about["shape"]))
        model = cls.train(framenet, framenet.examples) if len(framenet.examples) else None
        if model is not None:
            matrix = model.weights
            table = pa.table({"weight": matrix.data, "feature": matrix.indices})
            about = {"stems": model.stems, "rows": model.rows, "starts": matrix.indptr.tolist()}
            # A release in a read-only folder still works; it trains each time.
            with suppress(PermissionError):
                write_arrow(path, table, **about, shape=matrix.shape)
        return model

    @classmethod
    def train(cls, framenet: FrameNet, examples: pa.Table) -> Self | None:
        from sklearn.linear_model import SGDClassifier  # A second to import, and needed once a release.

        in_full_text = np.array([bool(name) for name in examples["document"].to_pylist()])
        rows, example, correct, rival = _contests(framenet, examples["unit_id"].to_pylist(), in_full_text)
        if len(example) < 2:
            return None
        forms, token_types, starts, targets = tokenise(examples)
        stems = _frequent_stems(forms, token_types)
        context = Context.of(forms, token_types, starts, stems)
        width = (_BAG + 1) * context.size
        features = context.features(targets)[example]
        values = np.tile(_SCALES, (len(example), 1))
        # Lexicographers pick a few sentences for every sense, so only full texts show which is usual.
        values[:, -1] *= in_full_text[example]
        values[features == _BAG * context.size + _OUTSIDE] = 0
        # Every other contest is turned round, to give the classifier two classes.
        wins = np.arange(len(example)) % 2 == 0
        keys = np.hstack([row[:, None] * width + features for row in (*correct.T, *rival.T)])
        encoded = pa.array(keys.ravel()).dictionary_encode()
        data = np.hstack([values, values, -values, -values]).ravel()
        bounds = np.arange(len(keys) + 1, dtype=np.int32) * keys.shape[1]
        contests = sparse.csr_matrix((data, encoded.indices.to_numpy(), bounds))
        contests = sparse.diags(np.where(wins, 1, -1).astype(np.float32)) @ contests
        classifier = SGDClassifier(
            "log_loss", alpha=10 / len(wins), fit_intercept=False, learning_rate="constant", eta0=0.02,
            max_iter=5, tol=None, random_state=0,
        )  # fmt: skip
        classifier.fit(contests, wins, sample_weight=np.where(in_full_text[example], _FULL_TEXT_WEIGHT, 1))
        learned = classifier.coef_[0].astype(np.float32)
        places = [part.astype(np.int32) for part in np.divmod(encoded.dictionary.to_numpy(), width)]
        weights = sparse.csr_array((learned, tuple(places)), shape=(len(rows), width))
        weights.eliminate_zeros()
        return cls(stems, rows, weights)

    def context(self, text: Text) -> Context:
        by_form = Context.of(text.vocabulary("form"), text.token_types, text.starts, self.stems)
        forms = text.type_codes("form")
        return replace(by_form, stems=by_form.stems[forms], endings=by_form.endings[forms])

    def posteriors(
        self, context: Context, tokens: np.ndarray, lemma: str, frames: Sequence[str]
    ) -> np.ndarray:
        """For tokens of one lemma, a row of probabilities over these frames."""
        table = np.zeros((self.weights.shape[1], len(frames)), np.float32)
        for column, frame in enumerate(frames):
            for name in _row_names(lemma, frame):
                if name in self.rows:
                    row = slice(*self.weights.indptr[self.rows[name] :][:2])
                    table[self.weights.indices[row], column] += self.weights.data[row]
        parts = []
        # So many at a time that their features fit the processor's cache.
        for start in range(0, max(len(tokens), 1), _TOKENS_AT_A_TIME):
            features = context.features(tokens[start : start + _TOKENS_AT_A_TIME])
            bounds = np.arange(len(features) + 1, dtype=np.int32) * len(_SCALES)
            matrix = (np.tile(_SCALES, len(features)), features.ravel(), bounds)
            parts.append(sparse.csr_array(matrix, shape=(len(features), len(table))) @ table)
        return special.softmax(np.concatenate(parts), axis=1)


def tokenise(examples: pa.Table) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    """The distinct forms, each token's form, where each example starts, and its target token."""
    texts, places = examples["text"].to_pylist(), examples["start"].to_pylist()
    before = [_TOKEN.findall(text[:start])[-_WINDOW:] for text, start in zip(texts, places, strict=True)]
    after = [
        _TOKEN.findall(text[start:])[: _WINDOW + 1] or [""] for text, start in zip(texts, places, strict=True)
    ]
    sentences = [left + right for left, right in zip(before, after, strict=True)]
    encoded = pa.array(chain.from_iterable(sentences), pa.string()).dictionary_encode()
    starts = offsets(np.array([len(sentence) for sentence in sentences]))
    targets = starts[:-1] + [len(left) for left in before]
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy(), starts, targets


def _row_names(lemma: str, frame: str) -> tuple[str, str]:
    return f"{lemma} {frame}", f" {frame}"


def _frequent_stems(forms: list[str], token_types: np.ndarray) -> list[str]:
    counts: Counter[str] = Counter()
    for form, count in zip(forms, np.bincount(token_types).tolist(), strict=True):
        for cut in _CUTS:
            counts[cut(form)] += count
    return sorted(stem for stem, count in counts.items() if count > 1)


def _contests(
    framenet: FrameNet, unit_ids: list[str], in_full_text: np.ndarray
) -> tuple[dict[str, int], np.ndarray, np.ndarray, np.ndarray]:
    """The rows of weights; and for each example and rival frame the example, its own rows and the rival's."""
    frames_of = frames_of_words(framenet)
    senses = {
        unit.id: (unit_word(unit).lemma, frame.name)
        for frame in framenet.frames.values()
        for unit in frame.units
    }
    illustrated = {senses[unit_id] for unit_id in unit_ids}
    groups = defaultdict(list)
    for index, key in enumerate(zip(unit_ids, in_full_text.tolist(), strict=True)):
        groups[key].append(index)
    rows: dict[str, int] = {}
    contests = []
    for (unit_id, running), members in groups.items():
        lemma, frame = senses[unit_id]
        for rival in frames_of[Word(lemma, "")]:
            # That no lexicographer illustrated a sense says nothing against it.
            if rival != frame and (running or (lemma, rival) in illustrated):
                names = (*_row_names(lemma, frame), *_row_names(lemma, rival))
                numbered = [rows.setdefault(name, len(rows)) for name in names]
                contests += [(index, *numbered) for index in members]
    table = np.array(contests, np.int64).reshape(-1, 5)
    return rows, table[:, 0], table[:, 1:3], table[:, 3:]
