"""The paper's equations on a corpus small enough to work out by hand.

links      promise.v   vow.v   ask.v   often.adv
versprechen.v  4         2       -        2        one of the four promise links is forward only
fragen.v       -         -       5        -        three ask "whether", two ask "for"
bitten.v       -         -       5        -        all ask "for"
oft.adv        5         -       -        -        all forward only
geloben.v      -         4       -        3        too few links to units
"""

from math import log2

import pytest

from lexapp.errors import InputError
from lexapp.induction.frames import filters
from lexapp.induction.frames.bands import bands, frame_sizes
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.result import Induction, in_nof
from lexapp.lexicons.framenet import FrameNet

FRAMES = {
    "Commitment": ["promise.v", "vow.v"],
    "Omen": ["promise.v"],
    "Questioning": ["ask.v"],
    "Request": ["ask.v"],
    "Text": ["vow.n"],
}
EXAMPLES = {
    ("Questioning", "ask.v"): ["They [ask] whether it rains"] * 20,
    ("Request", "ask.v"): ["They [ask] for bread"] * 20,
    ("Commitment", "promise.v"): ["We [promise] to come"] * 20,
    ("Omen", "promise.v"): ["Clouds [promise] rain"] * 20,
}
PAIRS = [
    *[("We promise/VERB to", "versprechen/VERB", "1-0")] * 3,
    ("We promise/VERB to", "versprechen/VERB", "1>0"),
    *[("vow/VERB", "versprechen/VERB", "0-0")] * 2,
    *[("often/ADV", "versprechen/VERB", "0-0")] * 2,
    *[("ask/VERB whether", "fragen/VERB", "0-0")] * 3,
    *[("ask/VERB for", "fragen/VERB", "0-0")] * 2,
    *[("ask/VERB for", "bitten/VERB", "0-0")] * 5,
    *[("We promise/VERB to", "oft/ADV", "1>0")] * 5,
    *[("vow/VERB", "geloben/VERB", "0-0")] * 4,
    *[("often/ADV", "geloben/VERB", "0-0")] * 3,
    # None of these is a one-to-one link of the source-to-target alignment.
    ("vow/VERB", "geloben/VERB", "0<0"),
    ("vow/VERB", "geloben/VERB oft/ADV", "0-0 0-1"),
    ("vow/VERB often/ADV", "geloben/VERB", "0-0 1-0"),
]
UNFILTERED = {
    ("Commitment", "versprechen"): 6,
    ("Omen", "versprechen"): 4,
    ("Commitment", "oft"): 5,
    ("Omen", "oft"): 5,
    ("Questioning", "fragen"): 5,
    ("Request", "fragen"): 5,
    ("Questioning", "bitten"): 5,
    ("Request", "bitten"): 5,
}


@pytest.fixture
def run(make_framenet, make_corpus):
    return induce_frames(make_framenet(FRAMES, EXAMPLES), make_corpus(PAIRS), FrameSettings())


def by_candidate(run, column):
    """Of the paper's list."""
    rows = zip(run.entries(), column.tolist(), in_nof(run.candidates), strict=True)
    return {entry[:2]: value for entry, value, is_listed in rows if is_listed}


def kept(run, *filter_ids, **thresholds):
    return {
        key for key, passes in by_candidate(run, filters.keep(run, filter_ids, thresholds)).items() if passes
    }


def test_eq_1_and_3_a_link_counts_once_for_each_frame_of_its_unit(run):
    assert by_candidate(run, filters.pair_counts(run)) == UNFILTERED
    assert kept(run) == set(UNFILTERED)


def test_the_minimum_counts_links_not_frames(make_framenet, make_corpus):
    corpus = make_corpus([("promise/VERB", "zusagen/VERB", "0-0")] * 4)
    framenet = make_framenet(FRAMES)
    with pytest.raises(InputError, match="linked 5 times"):
        induce_frames(framenet, corpus, FrameSettings())
    assert len(induce_frames(framenet, corpus, FrameSettings(minimum_pairs=4)).candidates) == 2


def test_eq_2_is_recomputed_after_the_token_filters(run):
    key = ("Commitment", "versprechen")
    assert by_candidate(run, filters.frame_probability(run))[key] == pytest.approx(6 / 10)
    assert by_candidate(run, filters.frame_probability(run, ["bd"]))[key] == pytest.approx(5 / 8)
    assert by_candidate(run, filters.frame_probability(run, ["frd"]))[key] == 1


def test_eq_4_keeps_content_words(run):
    assert kept(run, "pos") == {key for key in UNFILTERED if key[1] != "oft"}


def test_eq_5_counts_links_of_both_directions(run):
    changed = {
        ("Commitment", "versprechen"): 5,
        ("Omen", "versprechen"): 3,
        ("Commitment", "oft"): 0,
        ("Omen", "oft"): 0,
    }
    assert by_candidate(run, filters.pair_counts(run, ["bd"])) == UNFILTERED | changed


def test_eq_6_counts_a_link_for_the_frame_that_its_sentence_shows(run):
    counts = {
        key: count for key, count in by_candidate(run, filters.pair_counts(run, ["frd"])).items() if count
    }
    assert counts == {
        ("Commitment", "versprechen"): 6,
        ("Commitment", "oft"): 5,
        ("Questioning", "fragen"): 3,
        ("Request", "fragen"): 2,
        ("Request", "bitten"): 5,
    }
    assert by_candidate(run, filters.pair_counts(run, ["bd", "frd"]))["Commitment", "versprechen"] == 5


def test_eq_7_keeps_the_likeliest_frame_and_all_ties(run):
    assert kept(run, "maxfr") == set(UNFILTERED) - {("Omen", "versprechen")}
    assert kept(run, "maxfr", "frd", "bd", "pos") == {
        ("Commitment", "versprechen"),
        ("Questioning", "fragen"),
        ("Request", "bitten"),
    }


def test_eq_8_takes_every_linked_english_word(run):
    entropy = by_candidate(run, filters.values(run, "entropy", []))
    assert entropy["Commitment", "versprechen"] == entropy["Omen", "versprechen"] == 1.5
    assert entropy["Request", "bitten"] == 0
    after_bd = by_candidate(run, filters.values(run, "entropy", ["bd"]))["Omen", "versprechen"]
    assert after_bd == pytest.approx(-3 / 7 * log2(3 / 7) - 2 * 2 / 7 * log2(2 / 7))
    assert ("Omen", "versprechen") in kept(run, "entropy", entropy=1.51) - kept(run, "entropy", entropy=1.5)


def test_eq_9_merges_the_units_of_the_frame(run):
    entropy = by_candidate(run, filters.values(run, "entropy_mod", []))
    assert entropy["Commitment", "versprechen"] == pytest.approx(-0.75 * log2(0.75) - 0.25 * log2(0.25))
    assert entropy["Omen", "versprechen"] == 1.5
    assert kept(run, "entropy_mod", entropy_mod=1) == set(UNFILTERED) - {("Omen", "versprechen")}


def test_bands_are_thirds_by_translation_pairs(run):
    assert bands(run) == {"Commitment": "high", "Questioning": "high", "Request": "medium", "Omen": "low"}
    assert frame_sizes(run)["Commitment"] == ("high", 11, 2)


def test_supports_lead_to_their_links(run, make_corpus):
    corpus = make_corpus(PAIRS)
    supports = run.supports(run.entries().index(("Commitment", "versprechen", "v")))
    assert [(support.name, support.size) for support in supports] == [("promise.v", 4), ("vow.v", 2)]
    for name, start, size in supports:
        for hit in run.hits.slice(start, size).to_pylist():
            assert corpus.text.values("lemma", [hit["keyword"]]) == ["versprechen"]
            assert corpus.source.values("lemma", hit["source_marks"]) == [name.removesuffix(".v")]


def test_the_default_score_puts_true_candidates_above_errors(run):
    score = by_candidate(run, run.candidates["score"].to_numpy())
    assert score["Commitment", "versprechen"] > score["Commitment", "oft"]
    assert score["Commitment", "versprechen"] > score["Omen", "versprechen"]
    assert score["Request", "bitten"] > score["Questioning", "bitten"]


def test_a_stored_run_and_a_cached_classifier_give_the_same(run, make_corpus, tmp_path):
    run.save(tmp_path / "run")
    stored = Induction.open(tmp_path / "run")
    assert kept(stored, "frd", "maxfr", "pos", "entropy") == kept(run, "frd", "maxfr", "pos", "entropy")
    again = induce_frames(FrameNet.open(tmp_path / "framenet"), make_corpus(PAIRS), FrameSettings())
    assert again.candidates.equals(run.candidates)


def test_filters_that_the_input_cannot_support_say_why(make_framenet, make_corpus):
    corpus = make_corpus([("vow", "geloben", "0-0")] * 5, directional=False)
    run = induce_frames(make_framenet(FRAMES), corpus, FrameSettings())
    assert run.entries() == [("Commitment", "geloben", ""), ("Text", "geloben", "")]
    assert filters.unavailable(run).keys() == {"pos", "bd", "frd"}
    assert all(run.candidates["score"].to_numpy() > 0)
    with pytest.raises(InputError, match=r"BD filter is unavailable.*one link file"):
        filters.keep(run, ["bd"])
    with pytest.raises(InputError, match="no filter “max”"):
        filters.keep(run, ["max"])


def test_a_repeated_pair_is_evidence_once(make_framenet, make_corpus):
    framenet = make_framenet(FRAMES)
    copies = [("We vow/VERB", "wir geloben/VERB", "1-1"), ("WE vow/VERB", "Wir geloben/VERB", "1-1")] * 3
    others = [("We vow/VERB", f"{subject} versprechen/VERB", "1-1") for subject in "abcde"]
    run = induce_frames(framenet, make_corpus(copies + others * 2, numbered=False), FrameSettings())
    assert dict(zip(run.entries(), run.candidates["count"].to_pylist(), strict=True)) == {
        ("Commitment", "versprechen", "v"): 5,
        ("Commitment", "geloben", "v"): 1,
    }
    assert run.summary["counts"]["repeated pairs"] == 10
