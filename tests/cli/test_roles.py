import re
import unicodedata

import pandas as pd
import pytest

import lexapp
from lexapp.errors import InputError
from lexapp.files.export import write_table
from lexapp.induction.roles.listed import read_uses
from lexapp.lexicons.framenet import cached_framenet
from lexapp.overview.sample import SAMPLE

HEADER = "frame\tsentence\tstart\tend\n"
GOOD = "Giving\tLéa donne tout.\t4\t9\n"
SENTENCES = [
    "Le maire donne à la directrice un livre.",
    "- \" Hélas ; =  l' été   dernier , le maire donne à la directrice un livre .",
    unicodedata.normalize("NFD", "  L’été dernier, le maire donne à la directrice un livre."),
]


def row_of(sentence):
    start = sentence.index("donne")
    return ["Giving", sentence, start, start + len("donne")]


def phrases(sentence, roles):
    found = re.findall(r"(\w+):(\d+)-(\d+)", roles)
    return {
        role: unicodedata.normalize("NFC", sentence[int(start) : int(end)]).lower()
        for role, start, end in found
    }


def test_rows_come_back_as_they_were_with_offsets_into_them(language_models, command, write, tmp_path):
    lines = ["\t".join(map(str, [number, *row_of(each)])) for number, each in enumerate(SENTENCES)]
    uses = write("uses.tsv", "\n".join([f"id\t{HEADER.strip()}", *lines, "3\tNo_such\tIl pleut.\t3\t8"]))
    words = ["roles", uses, "--framenet", SAMPLE / "framenet", "--lang", "fr", "-o", "out.tsv"]
    refused = command(*words)
    assert (refused.returncode, "uses.tsv, line 5: FrameNet has no frame" in refused.stderr) == (2, True)
    assert not (tmp_path / "out.tsv").exists()
    assert command(*words, "--skip-unknown").returncode == 0
    _, *written, skipped = (line.rpartition("\t") for line in (tmp_path / "out.tsv").read_text().splitlines())
    assert ([row for row, _, _ in written], skipped[2]) == (lines, "")
    for sentence, (*_, roles) in zip(SENTENCES, written, strict=True):
        expected = {"Donor": "le maire", "Theme": "un livre", "Recipient": "à la directrice"}
        assert phrases(sentence, roles).items() >= expected.items()


def test_a_notebook_gives_a_frame_and_may_use_the_encoder(language_models, encoder_home, monkeypatch):
    monkeypatch.setenv("LEXAPP_HOME", str(encoder_home))
    uses = pd.DataFrame(map(row_of, SENTENCES), columns=HEADER.split())
    found = lexapp.roles(uses, framenet=SAMPLE / "framenet", lang="fr", patterns=True)
    assert found["pattern"][0] == "SUJ:NP=Donor,OBJ:NP=Theme,AOBJ:PP[à]=Recipient"
    assert list(found["sentence"]) == SENTENCES
    assert "SHA-256" in found.attrs["notes"][0]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_every_format_keeps_each_character_of_a_sentence(tmp_path, ending):
    write_table(
        path := tmp_path / f"uses.{ending}", ["Frame", "Sentence", "Start", "End"], map(row_of, SENTENCES)
    )
    assert [use.sentence for use in read_uses(path).uses] == SENTENCES


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Giving\tLéa donne.\t4\t99", "line 3: the span 4–99 lies outside its sentence"),
        ("Giving\tLéa donne.\t-1\t4", "line 3: start and end must be whole numbers"),
        ("Giving\tLéa donne.\t9\t4", "line 3: the span 9–4 holds no word"),
        ("Giving\tLéa donne.\t3\t4", "line 3: the span 3–4 holds no word"),
        ("Giving\t Léa donne.\t4\t9", "line 3: the span is “ donn”"),
        ("Giving\tLéa donne.", "line 3: start and end"),
        ("Giving\tLéa\tdonne.\t4\t9", "line 3: has more cells"),
        (f"Giving\t{'a ' * 6000}\t0\t1", "line 3: the sentence is longer than the limit"),
        ("Givng\tLéa donne.\t4\t9", "line 3: FrameNet has no frame “Givng”; did you mean Giving?"),
    ],
    ids=range(9),
)
def test_a_bad_row_is_named_by_its_line(write, row, cause):
    path = write("uses.tsv", HEADER + GOOD + row)
    with pytest.raises(InputError, match=re.escape(cause)):
        read_uses(path).in_frames_of(cached_framenet(SAMPLE / "framenet"), path, lenient=False)


def test_a_language_without_a_parser_is_refused(write):
    with pytest.raises(InputError, match="spaCy has none for the language code 'eu'"):
        lexapp.roles(write("uses.tsv", HEADER + GOOD), framenet=SAMPLE / "framenet", lang="eu")
