"""Lemma accuracy on the test parts of UD GSD: spaCy as it is, and with lexapp's repairs."""

import argparse
import json
import os
from pathlib import Path

import spacy
from spacy.tokens import Doc

from lexapp.corpus.analysis.languages import installed_model
from lexapp.corpus.analysis.lemma_repair import repaired_lemma
from lexapp.corpus.formats.conllu import read_conllu

TREEBANKS = {"fr": "UD_French-GSD/fr_gsd-ud-test.conllu", "de": "UD_German-GSD/de_gsd-ud-test.conllu"}


def measure(language: str) -> dict[str, dict[str, float]]:
    """On the treebank's tokens, where spaCy has the part of speech right. Letter case is ignored."""
    gold = read_conllu(Path(os.environ["LEXAPP_TEST_DATA"], "treebanks", TREEBANKS[language]), language)
    nlp = spacy.load(installed_model(language), exclude=["parser", "ner"])
    sentences = [gold.sentence(index) for index in range(len(gold))]
    docs = nlp.pipe(
        Doc(nlp.vocab, [word.form for word in words], [word.surface[-1:] in ("", " ") for word in words])
        for words in sentences
    )
    pairs = [
        pair for words, doc in zip(sentences, docs, strict=True) for pair in zip(words, doc, strict=True)
    ]
    results = {}
    for pos in ("VERB", "NOUN", "ADJ"):
        lemmas = [
            (
                word.lemma,
                token.lemma_,
                repaired_lemma(language, token.text, token.lemma_, pos, str(token.morph)),
            )
            for word, token in pairs
            if word.pos == token.pos_ == pos
        ]
        results[f"{language} {pos}"] = {"words": len(lemmas)} | {
            name: round(100 * sum(row[0].lower() == row[column].lower() for row in lemmas) / len(lemmas), 1)
            for column, name in enumerate(("spaCy", "lexapp"), 1)
        }
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    results = {name: row for language in TREEBANKS for name, row in measure(language).items()}
    if as_json:
        print(json.dumps(results, indent=2))
        return
    for name, row in results.items():
        print(f"{name:9}", *(f"{label} {value} " for label, value in row.items()))


if __name__ == "__main__":
    main()
