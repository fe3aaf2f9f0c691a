"""A spaCy pipeline, run so that nothing is worked out twice.

Only the encoder and the parser look at context. So a word is embedded once a shard, and tags become
a lemma and features once for each combination; spaCy itself does both for every token.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer, Lemmatizer, Tagger, TrainablePipe
from spacy.tokens import Doc, Token
from thinc.api import NumpyOps
from threadpoolctl import threadpool_limits

from lexapp.corpus.analysis import french, german
from lexapp.corpus.analysis.clitics import split_enclitics
from lexapp.corpus.analysis.lemma_repair import repaired_lemma
from lexapp.corpus.analysis.rephrasing import FINITE, IMPERATIVE, KNOWN_FEATURES, PRONOUN, Rephrased
from lexapp.corpus.analysis.tokenizer import Words, plain_form
from lexapp.corpus.arrays import distinct_rows

# Small enough for a layer's input and output to stay in the processor's cache.
_BATCH_TOKENS = 500
_PARSER_BATCH_TOKENS = 5_000
_CACHED_READINGS = 300_000
_REPHRASING = {"fr": french.RULES, "de": german.RULES}


class Reading(NamedTuple):
    lemma: str
    pos: str
    tag: str
    """In the model's own tag set."""
    features: str
    relation: str


class Prediction(NamedTuple):
    labels: np.ndarray
    """A row a token: the choice of each classifier, then the relation, and then what is known without them."""
    heads: np.ndarray
    """The distance from each token to its head."""
    opens_sentence: np.ndarray


class Pipeline:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self._parser = nlp.get_pipe("parser") if nlp.has_pipe("parser") else None
        self._relations = ["", "dep", *self.nlp.pipe_labels.get("parser", [])]
        self._network = self.nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
        for layer in self._network.walk():
            layer.ops = NumpyOps(use_blis=False)  # NumPy's BLAS is the faster.
        pipes = [pipe for _, pipe in self.nlp.pipeline]
        self._classifiers = [pipe for pipe in pipes if isinstance(pipe, Tagger | EditTreeLemmatizer)]
        self._rules = [pipe for pipe in pipes if not isinstance(pipe, TrainablePipe)]
        _index_lemmas(self._rules)
        self.reading = lru_cache(_CACHED_READINGS)(self._reading)

    @staticmethod
    def suits(nlp: Language) -> bool:
        """Macedonian has an encoder in each component, and Japanese gets its lemmas from the tokeniser."""
        return nlp.has_pipe("tok2vec") and nlp.lang != "ja"

    def predict(self, words: Words) -> Prediction:
        shown = Rephrased.of(words, _REPHRASING.get(self.nlp.lang or ""))
        # The encoder sees spaces too, and none follows the last word of a line.
        shown.words.spaced[shown.words.starts[shown.words.starts > 0] - 1] = False
        labels, heads, openings = self._predict(shown.words, shown.inner)
        opens_sentence = np.zeros(len(words.codes), bool)
        opens_sentence[shown.restored_openings(openings)] = True
        return Prediction(
            np.column_stack([shown.restored(labels), shown.known]),
            shown.restored_heads(heads),
            opens_sentence,
        )

    def _predict(self, words: Words, inner: np.ndarray) -> Prediction:
        count = len(words.codes)
        prediction = Prediction(
            np.zeros((count, len(self._classifiers) + 1), np.int32),
            np.zeros(count, int),
            np.zeros(count, bool),
        )
        if not count:
            return prediction
        forms = [plain_form(spelling) for spelling in words.spellings]
        examples, rows = distinct_rows([words.codes, words.spaced])
        # One thread: shards fill the cores, and sums then come out the same on any number of them.
        with threadpool_limits(1):
            embeddings = self._network.get_ref("embed").predict([self._doc(forms, words, examples)])[0]
            for spans in _batches(words.starts, _PARSER_BATCH_TOKENS if self._parser else _BATCH_TOKENS):
                tensors = self._network.get_ref("encode").predict([embeddings[rows[span]] for span in spans])
                batch = slice(spans[0].start, spans[-1].stop)
                self._classify(np.concatenate(tensors), prediction.labels[batch])
                if self._parser:
                    docs = [self._doc(forms, words, span) for span in spans]
                    for doc, span in zip(docs, spans, strict=True):
                        for place in np.flatnonzero(inner[span]).tolist():
                            doc[place].is_sent_start = False
                    self._parse(docs, tensors, Prediction(*(column[batch] for column in prediction)))
        return prediction

    def _doc(self, forms: list[str], words: Words, tokens: np.ndarray | slice) -> Doc:
        chosen = [forms[code] for code in words.codes[tokens].tolist()]
        return Doc(self.nlp.vocab, chosen, words.spaced[tokens].tolist())

    def _classify(self, vectors: np.ndarray, labels: np.ndarray) -> None:
        for column, classifier in enumerate(self._classifiers):
            output = classifier.model.get_ref("softmax")
            labels[:, column] = (vectors @ output.get_param("W").T + output.get_param("b")).argmax(axis=1)

    def _parse(self, docs: list[Doc], tensors: list[np.ndarray], into: Prediction) -> None:
        for doc, tensor in zip(docs, tensors, strict=True):
            doc.tensor = tensor
        parsed = self._parser.pipe(docs, batch_size=len(docs))  # type: ignore[union-attr]
        relations, heads, openings = np.concatenate(
            [doc.to_array([DEP, HEAD, SENT_START]) for doc in parsed]
        ).T
        codes = {self.nlp.vocab.strings[name]: code for code, name in enumerate(self._relations)}
        into.labels[:, -1] = [codes[relation] for relation in relations.tolist()]
        into.heads[:] = heads.astype(np.int64)
        into.opens_sentence[:] = openings == 1

    def _reading(self, form: str, *labels: int) -> Reading:
        known = KNOWN_FEATURES[labels[-1]]
        if FINITE in known:
            form = split_enclitics(form.lower())[0]
        doc = Doc(self.nlp.vocab, [form])
        token = doc[0]
        token.dep_ = self._relations[labels[-2]]
        for classifier, label in zip(self._classifiers, labels, strict=False):
            if isinstance(classifier, EditTreeLemmatizer):
                token.lemma_ = classifier.trees.apply(classifier.labels[label], form) or form
            else:
                classifier.set_annotations([doc], [np.array([label])])
        if known:
            _overrule(token, known)
        for rules in self._rules:
            # A lemmatiser's memory of a word with other features would make the result depend on the order.
            getattr(rules, "cache", {}).clear()
            rules(doc)
        features = str(token.morph)
        lemma = repaired_lemma(self.nlp.meta["lang"], form, token.lemma_, token.pos_, features)
        return Reading(lemma, token.pos_, token.tag_, features, token.dep_)


def _overrule(token: Token, known: str) -> None:
    """The model saw another word in this one's place."""
    features = token.morph.to_dict()
    if FINITE in known and token.pos_ not in ("VERB", "AUX"):
        token.pos_, token.tag_, features = "VERB", "", {}
    if known == IMPERATIVE:
        token.pos_, features = "VERB", {}
    if PRONOUN in known:
        token.pos_ = "PRON"
    features |= dict(feature.split("=") for feature in known.split("|"))
    token.set_morph(features)  # type: ignore[attr-defined]
    token.lemma_ = ""


def _index_lemmas(rules: list) -> None:
    """Rule lemmatisers search their known lemmas as lists, which takes most of their time."""
    for pipe in rules:
        if isinstance(pipe, Lemmatizer) and "lemma_index" in pipe.lookups:
            index = pipe.lookups.get_table("lemma_index")
            for pos, lemmas in list(index.items()):
                index[pos] = set(lemmas)


def _batches(starts: np.ndarray, tokens: int) -> Iterator[list[slice]]:
    spans: list[slice] = []
    for start, stop in pairwise(np.unique(starts).tolist()):
        spans.append(slice(start, stop))
        if stop - spans[0].start >= tokens or stop == starts[-1]:
            yield spans
            spans = []
