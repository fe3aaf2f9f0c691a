"""A lexicon gains nothing in `lexapp score` by leaving things out."""

import json
from argparse import Namespace

import pytest

from lexapp.cli import score
from lexapp.overview.sample import SAMPLE

REFERENCE = ["Giving geben v", "Giving schenken v", "Request bitten v", "Omen drohen v"]


@pytest.fixture
def scored(write, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("LEXAPP_HOME", str(tmp_path))

    def printed(lexicon, reference, framenet=None, as_json=True):
        paths = {
            name: write(f"{name}.tsv", "\n".join(["frame lemma pos", *rows]).replace(" ", "\t"))
            for name, rows in [("lexicon", lexicon), ("reference", reference)]
        }
        score.run(Namespace(**paths, framenet=framenet, candidates=None, json=as_json))
        output = capsys.readouterr().out
        return json.loads(output) if as_json else output

    return printed


@pytest.mark.parametrize("framenet", [None, SAMPLE / "framenet"])
def test_a_frame_that_the_lexicon_leaves_out_is_a_miss(scored, framenet):
    report = scored(REFERENCE[:2], REFERENCE, framenet)
    assert (report["precision"], report["recall"], report["misses"]) == (1, 0.5, 2)
    assert (report["shared_frames"], report["missed_frames"], report["unmatched_frames"]) == (1, 2, [])
    assert "no entry in 2 of the 3 scored frames" in scored(REFERENCE[:2], REFERENCE, framenet, as_json=False)


def test_a_lexicon_that_shares_no_frame_misses_everything(scored):
    report = scored(["Arriving kommen v"], REFERENCE)
    assert (report["precision"], report["recall"], report["f1"]) == (None, 0, 0)


def test_only_framenet_can_excuse_a_frame(scored):
    reference = [*REFERENCE, "Home_made basteln v"]
    assert scored(REFERENCE, reference)["recall"] == 0.8
    report = scored(REFERENCE, reference, SAMPLE / "framenet")
    assert (report["recall"], report["unmatched_frames"]) == (1, ["Home_made"])
    assert "5 entries give 4 within" in scored(REFERENCE, reference, SAMPLE / "framenet", as_json=False)


@pytest.mark.parametrize("own", ["Preventing", "PREVENTING", "Preventing_or_letting"])
@pytest.mark.parametrize("listed", ["Preventing", "preventing_or_letting"])
def test_a_renamed_frame_matches_under_either_name(scored, own, listed):
    assert scored([f"{own} hindern v"], [f"{listed} hindern v"])["f1"] == 1


def test_a_valency_lexicon_is_also_scored_on_the_verbs_that_it_lacks(scored):
    reference = ["SUJ:NP dormir v", "SUJ:NP rire v", "SUJ:NP lire v", "SUJ:NP,OBJ:NP lire v"]
    report = scored(reference[:1], reference)
    assert (report["f1"], report["on_all_verbs"]["recall"], report["on_all_verbs"]["f1"]) == (1, 0.25, 0.4)
    assert "Recall     0.250" in scored(reference[:1], reference, as_json=False)
