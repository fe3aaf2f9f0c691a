"""An edition's downloads, as other people's programs read them."""

import hashlib
import io
import zipfile

import bibtexparser
import conllu
import nltk
import pandas as pd
import yaml
from nltk.corpus.reader import FramenetCorpusReader
from rdflib import Graph

_ENTRIES = """SELECT ?entry ?lemma ?frame WHERE {
    ?lexicon lime:entry ?word . ?word ontolex:canonicalForm/ontolex:writtenRep ?lemma .
    { ?word ontolex:sense ?entry . ?entry ontolex:isLexicalizedSenseOf/skos:prefLabel ?frame }
    UNION { ?word synsem:synBehavior ?entry . ?entry skos:notation ?frame } }"""


def unpacked(content, folder):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.extractall(folder)
    return folder


def framenet(content, folder, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(folder)])
    return FramenetCorpusReader(str(unpacked(content, folder / "framenet")), [])


def read_all(files, folder, monkeypatch):
    """Checks that every format holds the table's entries and examples, and returns the table and the graph."""
    table = pd.read_csv(io.BytesIO(files["lexicon.tsv"]), sep="\t", keep_default_na=False)
    entries = set(zip(table["id"], table["lemma"], table["frame"], strict=True))
    # A table guards a sentence that starts with a dash.
    cells = table["examples"].str.removeprefix("'")
    examples = {
        (key, text)
        for key, cell in zip(table["id"], cells, strict=True)
        if cell
        for text in cell.split(" | ")
    }
    graph = Graph().parse(data=files["lexicon.ttl"], format="turtle")
    assert {
        (int(entry.rpartition("-")[2]), str(lemma), str(frame))
        for entry, lemma, frame in graph.query(_ENTRIES)
    } == entries
    sentences = conllu.parse(files["examples.conllu"].decode())
    assert {(int(each.metadata["entry"]), each.metadata["text"]) for each in sentences} == examples
    assert all(each.filter(misc__Target="Yes") for each in sentences)
    if "framenet.zip" in files:
        units = list(framenet(files["framenet.zip"], folder, monkeypatch).lus())
        assert {
            (unit.ID, unit.name.removesuffix(f".{unit.POS.lower()}"), unit.frame.name) for unit in units
        } == entries
        assert {(unit.ID, each.text) for unit in units for each in unit.exemplars if each.Target} == examples
    [citation], cff = (
        bibtexparser.loads(files["citation.bib"].decode()).entries,
        yaml.safe_load(files["CITATION.cff"]),
    )
    digest = hashlib.sha256(files["lexicon.tsv"]).hexdigest()
    assert digest in citation["note"]
    assert cff["identifiers"][0]["value"] == digest
    return table, graph
