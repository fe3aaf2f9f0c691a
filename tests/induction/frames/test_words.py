import pytest

from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings

FRAMES = {
    "Giving": ["give.v"],
    "Activity_stop": ["give |up.v"],
    "Dressing": ["put |on.v"],
    "Convey_importance": ["emphasize.v"],
    "Placing": ["put.v"],
    "Statement": ["propose.v", "proposal.n"],
    "Complaining": ["complain.v"],
    "Possession": ["have.v"],
    "Possibility": ["can.v", "possible.a"],
    "Ordering": ["in order.a", "in order to.prep"],
}
SICH = "sich/PRON//Reflex=Yes"


@pytest.fixture
def induce(make_framenet, make_corpus):
    def run(*pairs, language="de", **settings):
        # One pair that always gives a candidate, since a run without any is an error.
        corpus = make_corpus([*pairs, ("proposal/NOUN", "Antrag/NOUN", "0-0")], language)
        return induce_frames(make_framenet(FRAMES), corpus, FrameSettings(minimum_pairs=1, **settings))

    return run


def found(run):
    return {f"{frame} {lemma}" for frame, lemma, _ in run.entries() if lemma != "Antrag"}


@pytest.mark.parametrize(
    ("english", "links", "frame"),
    [
        ("gave/VERB/give up/ADP", "0-0", "Activity_stop"),
        ("give/VERB up/ADP", "0-0 1-0", "Activity_stop"),
        ("give/VERB up/ADP", "1-0", "Activity_stop"),
        ("give/VERB up/ADP", "0-0 1-1", "Activity_stop"),
        ("give/VERB the/DET plan/NOUN up/ADP ./PUNCT", "0-0", "Activity_stop"),
        ("give/VERB and/CCONJ look/VERB up/ADP", "0-0", "Giving"),
        ("put/VERB it/PRON on/ADP ./PUNCT", "0-0", "Dressing"),
        ("put/VERB it/PRON on/ADP the/DET table/NOUN", "0-0", "Placing"),
        ("in/ADP order/NOUN to/PART", "0-0 1-0 2-0", "Ordering"),
        ("emphasise/VERB", "0-0", "Convey_importance"),
        ("put/VERB on/ADP///prt a/DET hat/NOUN", "0-0", "Dressing"),
        ("put/VERB on/ADP a/DET shelf/NOUN up/ADP///prt", "0-0", "Placing"),
        ("can/AUX", "0-0", "Possibility"),
        ("have/VERB", "0-0", "Possession"),
        ("have/AUX", "0-0", None),
        ("give/NOUN", "0-0", None),
        ("Give/VERB", "0-0", "Giving"),
    ],
)
def test_english_tokens_match_units(induce, english, links, frame):
    assert found(induce((english, "Wort/NOUN zu/ADP", links))) == ({f"{frame} Wort"} if frame else set())


def test_a_unit_does_not_reach_into_the_next_sentence(induce):
    assert found(induce(("give/VERB", "geben/VERB", "0-0"), ("up/ADP", "hoch/ADV", "0-0"))) == {
        "Giving geben"
    }


def test_multiword_units_can_be_switched_off(induce):
    pair = ("give/VERB up/ADP", "aufgeben/VERB", "0-0")
    assert found(induce(pair, multiword_units=False)) == {"Giving aufgeben"}


@pytest.mark.parametrize(
    ("german", "links", "lemma"),
    [
        ("schlägt/VERB/schlagen es/PRON vor/ADP///compound:prt", "0-0 0-2", "vorschlagen"),
        ("schlägt/VERB/schlagen es/PRON vor/ADP///compound:prt", "0-2", "vorschlagen"),
        ("schlägt/VERB/schlagen ,/PUNCT sagt/VERB/sagen vor/ADP///svp/0", "0-0", "vorschlagen"),
        ("schlägt/VERB/schlagen es/PRON vor/ADP ./PUNCT vorschlagen/VERB", "0-0", "vorschlagen"),
        ("schlägt/VERB/schlagen vor/ADP allem/PRON vorschlagen/VERB", "0-0", "schlagen"),
        ("schlägt/VERB/schlagen heute/ADV ./PUNCT", "0-0", "schlagen"),
    ],
)
def test_separable_verbs_are_joined(induce, german, links, lemma):
    assert found(induce(("propose/VERB", german, links))) == {f"Statement {lemma}"}


def test_hits_mark_every_part_of_both_words(induce):
    run = induce(("give/VERB it/PRON up/ADP ./PUNCT", "gibt/VERB/geben es/PRON auf/ADP///svp", "0-0 2-2"))
    (support,) = run.supports(run.entries().index(("Activity_stop", "aufgeben", "v")))
    assert support.name == "give up.v"
    hits = run.hits.slice(support.start, support.size).to_pylist()
    assert hits == [{"keyword": 0, "marks": [2], "roles": [""], "source_marks": [0, 2]}]


@pytest.mark.parametrize(
    ("language", "target", "links", "lemma"),
    [
        ("fr", "se/PRON//Reflex=Yes plaint/VERB/plaindre", "0-0 0-1", "se plaindre"),
        ("fr", "s'/PRON//Reflex=Yes en/PRON est/AUX indigné/VERB/indigner", "0-3", "s'indigner"),
        ("fr", "je/PRON vous/PRON//Reflex=Yes plains/VERB/plaindre", "0-2", "plaindre"),
        ("fr", "vous/PRON vous/PRON//Reflex=Yes plaignez/VERB/plaindre", "0-2", "se plaindre"),
        ("fr", "le/PRON plaint/VERB/plaindre", "0-1", "plaindre"),
        ("fr", "lui-même/PRON//Reflex=Yes proteste/VERB/protester", "0-1", "protester"),
        ("de", f"beklagt/VERB/beklagen {SICH} oft/ADV", "0-0", "sich beklagen"),
        ("de", f"hat/AUX {SICH} oft/ADV beklagt/VERB/beklagen", "0-3", "sich beklagen"),
        ("de", f"klagt/VERB/klagen ,/PUNCT {SICH} irren/VERB", "0-0", "klagen"),
        ("de", f"bringt/VERB/bringen mit/ADP {SICH}", "0-0", "bringen"),
        ("de", f"regt/VERB/regen {SICH} auf/ADP///svp", "0-0", "sich aufregen"),
    ],
)
def test_reflexive_verbs_are_words_of_their_own(induce, language, target, links, lemma):
    assert found(induce(("complain/VERB", target, links), language=language)) == {f"Complaining {lemma}"}


def test_separable_and_reflexive_verbs_can_be_switched_off(induce):
    pair = ("complain/VERB", f"regt/VERB/regen {SICH} auf/ADP///svp", "0-0")
    assert found(induce(pair, separable_verbs=False, reflexive_verbs=False)) == {"Complaining regen"}


def test_one_word_is_one_candidate_however_it_was_capitalised_or_inflected(induce):
    run = induce(
        ("proposal/NOUN", "Projet/PROPN", "0-0"),
        ("proposal/NOUN", "projet/NOUN", "0-0"),
        ("possible/ADJ", "mögliche/ADJ/möglich", "0-0"),
        ("possible/ADJ", "möglich/ADV", "0-0"),
        ("proposal/NOUN", ",/PUNCT", "0-0"),
    )
    counts = dict(zip(run.entries(), run.candidates["count"].to_pylist(), strict=True))
    assert counts == {
        ("Statement", "projet", "n"): 2,
        ("Possibility", "möglich", "a"): 2,
        ("Statement", "Antrag", "n"): 1,
    }


def test_a_participle_that_translates_a_verb_counts_for_its_verb(induce):
    adjective = "geplante/ADJ/geplant"
    run = induce(
        ("propose/VERB", "geplant/VERB/planen/VerbForm=Part", ""),
        ("propose/VERB", adjective, "0-0"),
        ("possible/ADJ", adjective, "0-0"),
    )
    assert found(run) == {"Statement planen", "Possibility geplant"}
