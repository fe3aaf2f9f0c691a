"""The dictionary baseline, the learned ranking and the exported table."""

import numpy as np
import pytest

from lexapp.errors import InputError
from lexapp.induction.frames import filters
from lexapp.induction.frames.dictionary import induce_from_dictionary
from lexapp.induction.frames.export import export_table
from lexapp.induction.frames.learned import learned_scores, reranked
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.lexicons.dictionaries import read_dictionary

FRAMES = {"Commitment": ["promise.v", "promise.n", "vow.v"], "Omen": ["promise.v"], "Reliance": ["rely.v"]}
PAIRS = [("promise/VERB", "versprechen/VERB", "0-0")] * 5 + [("promise/VERB", "zusagen/VERB", "0-0")] * 5


@pytest.fixture
def dictionary(write):
    return lambda content: read_dictionary([write("dictionary.txt", content)])


def test_a_dictionary_gives_each_translation_the_frames_of_its_unit(make_framenet, dictionary):
    ding = "versprechen {vt} :: to promise; to vow\nZusage {f} :: promise\nvertrauen {vi} :: to rely on sb.\n"
    run = induce_from_dictionary(make_framenet(FRAMES), dictionary(ding + "Haus {n} :: house\n"))
    assert dict(zip(run.entries(), run.candidates["count"].to_pylist(), strict=True)) == {
        ("Commitment", "versprechen", "v"): 2,
        ("Omen", "versprechen", "v"): 1,
        ("Commitment", "Zusage", "n"): 1,
        ("Reliance", "vertrauen", "v"): 1,
    }
    assert all(run.candidates["kept"].to_pylist())
    assert filters.unavailable(run).keys() == {"bd", "frd"}
    assert filters.keep(run, ["maxfr", "pos"]).sum() == 3


def test_a_corpus_lends_a_dictionary_its_tags_and_concordances(make_framenet, make_corpus, dictionary):
    corpus = make_corpus(PAIRS)
    run = induce_from_dictionary(
        make_framenet(FRAMES), dictionary("zusagen\tpromise\ngeloben\tvow\n"), corpus
    )
    (linked,) = run.supports(run.entries().index(("Commitment", "zusagen", "v")))
    keywords = run.hits["keyword"].to_numpy()[linked.start : linked.start + linked.size]
    assert corpus.text.values("lemma", keywords) == ["zusagen"] * 5
    assert [support.size for support in run.supports(run.entries().index(("Commitment", "geloben", "")))] == [
        0
    ]


def test_a_dictionary_of_other_languages_is_refused(make_framenet, dictionary):
    with pytest.raises(InputError, match="is one side English"):
        induce_from_dictionary(make_framenet(FRAMES), dictionary("maison\tHaus\n"))


def test_the_export_has_a_column_for_each_filter(make_framenet, make_corpus):
    run = induce_frames(make_framenet(FRAMES), make_corpus(PAIRS, directional=False), FrameSettings())
    row = export_table(run).to_pylist()[0]
    assert list(row)[:5] == ["frame", "lemma", "pos", "pairs", "score"]
    assert (row["lemma"], row["pairs"], row["supports"]) == ("versprechen", 5, "promise.v 5")
    assert [row[f"filter_{rule.id}"] for rule in filters.FILTERS] == [1, None, None, 1, 1, 1]


@pytest.fixture
def run(make_framenet, make_corpus):
    """Twelve frames, each with one frequent translation and its neighbour's as a rare one."""
    pairs = []
    for number in range(12):
        pairs += [(f"unit{number}/VERB", f"wort{number}/VERB", "0-0")] * (8 + number)
        pairs += [(f"unit{number}/VERB", f"wort{(number + 1) % 12}/VERB", "0-0")]
    framenet = make_framenet({f"Frame{number}": [f"unit{number}.v"] for number in range(12)})
    return induce_frames(framenet, make_corpus(pairs), FrameSettings())


def truth(run, frames):
    return {
        entry: entry.frame[5:] == entry.lemma[4:] for entry in run.entries() if int(entry.frame[5:]) < frames
    }


def test_the_learned_ranking_carries_over_to_unjudged_frames(run):
    new = reranked(run, truth(run, 8))
    assert dict(zip(new.entries(), new.candidates["kept"].to_pylist(), strict=True)) == truth(run, 12)


def test_a_frames_own_labels_never_reach_its_scores(run):
    labels = truth(run, 12)
    flipped = {entry: label != (entry.frame == "Frame3") for entry, label in labels.items()}
    own = np.array([entry.frame == "Frame3" for entry in run.entries()])
    before, after = learned_scores(run, labels, 1), learned_scores(run, flipped, 1)
    assert list(before[own]) == list(after[own])
    assert list(before[~own]) != list(after[~own])
    again = reranked(run, flipped)
    by_entry = dict(zip(again.entries(), learned_scores(again, labels, 1), strict=True))
    assert [by_entry[entry] for entry in run.entries()] == pytest.approx(list(before))


def test_learning_needs_enough_frames_and_both_verdicts(run):
    with pytest.raises(InputError, match="at least 5 frames"):
        learned_scores(run, truth(run, 4), 0)
    with pytest.raises(InputError, match="correct and spurious"):
        learned_scores(run, dict.fromkeys(run.entries(), True), 0)
