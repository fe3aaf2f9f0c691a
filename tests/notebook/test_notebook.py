import json

import pandas as pd
import pytest

import lexapp
from lexapp.overview.sample import SAMPLE


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXAPP_HOME", str(tmp_path / "home"))


def test_inducing_and_scoring_give_the_commands_results(command, tmp_path):
    corpus, reference = SAMPLE / "corpus/fr.conllu", SAMPLE / "references/valency-fr.tsv"
    verbs = lexapp.induce_valency(str(corpus), "fr")
    command("induce", "valency", corpus, "--lang", "fr", "-o", "verbs.tsv")
    pd.testing.assert_frame_equal(verbs, pd.read_csv(tmp_path / "verbs.tsv", sep="\t"), check_dtype=False)
    printed = json.loads(command("score", "verbs.tsv", "--reference", reference, "--json").stdout)
    scores = lexapp.score(verbs, reference)
    assert scores.loc["f1", ["value", "low", "high"]].tolist() == [printed["f1"], *printed["intervals"]["f1"]]
    assert scores.attrs["scope"] == printed["scope"]


def test_frames_can_be_filtered_in_pandas_and_scored():
    sides = {"source": SAMPLE / "corpus/en.conllu", "target": SAMPLE / "corpus/de.conllu"}
    candidates = lexapp.induce_frames(framenet=SAMPLE / "framenet", lang="de", **sides)
    reference = lexapp.read_lexicon(SAMPLE / "references/frames-de.tsv")
    whole, kept = (
        lexapp.score(each, reference)["value"] for each in (candidates, candidates.query("kept == 1"))
    )
    assert kept["precision"] > whole["precision"]
    assert kept["recall"] <= whole["recall"]


def test_an_editions_table_keeps_its_columns(write):
    path = write("lexicon.tsv", "id\tframe\tlemma\tpos\tdefinition\n7\tOmen\tnull\ta\tNA\n")
    assert lexapp.read_lexicon(path).to_dict("records") == [
        {"frame": "Omen", "lemma": "null", "pos": "a", "id": 7, "definition": "NA"}
    ]


def test_agreement_takes_a_frame_with_gaps_and_an_index():
    table = pd.DataFrame({"Ada": [1, 1, 2, 2, 1], "Ben": [1, 2, 2, 2, None]}).rename_axis("item")
    figures = lexapp.agreement(table)
    assert figures.loc["observed", ["value", "n"]].tolist() == [0.75, 4]
    assert figures.loc["cohen_kappa", "value"] == 0.5
    with pytest.raises(lexapp.InputError, match="Cleo"):
        lexapp.agreement(table, annotators=["Ada", "Cleo"])
