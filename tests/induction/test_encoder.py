"""With the real model."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from lexapp.induction.meaning.windows import Window
from lexapp.overview.sample import SAMPLE


@pytest.fixture
def model_folder(encoder_home):
    return encoder_home / json.loads((encoder_home / "models/encoder.json").read_text())[1]


def test_a_window_keeps_five_words_a_side_and_its_word():
    sentence = "1 2 3 4 5 6 l'ordre, 7 8 9 10 11 12"
    window = Window.around(sentence, [(sentence.index("ordre"), sentence.index(","))])
    assert window.text == "3 4 5 6 l'ordre, 7 8 9 10"
    assert [window.text[start:end] for start, end in window.spans] == ["ordre"]


def test_a_vector_is_the_mean_of_the_words_pieces_in_the_middle_layer(model_folder):
    import transformers

    from lexapp.induction.meaning.encoder import Encoder

    text, word = "Er hat es ihr hochheilig versprochen .", (14, 24)
    tokenizer = transformers.AutoTokenizer.from_pretrained(model_folder)
    pieces = tokenizer(text, return_offsets_mapping=True, return_tensors="pt")
    own = [word[0] < end <= word[1] for _, end in pieces.pop("offset_mapping")[0].tolist()]
    layers = transformers.AutoModel.from_pretrained(model_folder)(**pieces, output_hidden_states=True)
    windows = [Window("ja", ((0, 2),)), Window(text, (word,)), Window(text, ((0, 2),))]
    assert sum(own) > 1
    expected = layers.hidden_states[6][0, own].mean(0).detach()
    np.testing.assert_allclose(Encoder(model_folder)(windows)[1], expected, atol=1e-4)


def test_the_command_induces_from_the_target_alone_once_the_encoder_is_fetched(
    command, tmp_path, model_folder
):
    framenet = shutil.copytree(SAMPLE / "framenet", tmp_path / "framenet")
    words = (
        "induce",
        "frames",
        "--framenet",
        framenet,
        "--target",
        SAMPLE / "corpus/de.conllu",
        "--lang",
        "de",
    )
    assert "lexapp fetch encoder" in command(*words, "-o", "out.tsv").stderr
    assert command("fetch", "encoder", "--model", model_folder).returncode == 0
    assert "SHA-256" in command(*words, "-o", "out.tsv").stderr
    best = pd.read_csv(tmp_path / "out.tsv", sep="\t").sort_values("score").groupby("lemma")["frame"].last()
    assert best[["versprechen", "verstehen", "entscheiden"]].tolist() == ["Commitment", "Grasp", "Deciding"]
    assert len(list((tmp_path / "home/cache").glob("meanings-*"))) == 1


def test_a_folder_that_holds_no_model_is_refused(command, tmp_path, encoder_home):
    result = command("fetch", "encoder", "--model", tmp_path)
    assert "is no model" in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "home/models/encoder.json").exists()
