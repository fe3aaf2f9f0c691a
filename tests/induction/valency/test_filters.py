from itertools import product

import pytest

from lexapp.errors import InputError
from lexapp.induction.result import Induction
from lexapp.induction.valency.pipeline import induce_valency
from lexapp.induction.valency.settings import ValencySettings
from lexapp.induction.valency.thresholds import along_threshold
from lexapp.lexicons.lexicon import Entry, Lexicon
from tests.induction.valency.parses import clause, corpus

TRANSITIVE = "SUJ:NP,OBJ:NP"
USES = corpus(
    *[clause("poser", "obj")] * 6,
    *[clause("poser", "obj", "à")] * 2,
    clause("poser", "obj", "à", "sur"),
    clause("poser", "obj", "sous"),
)
VERBS = ["".join(letters) + "er" for letters in product("bcdfglmn", "aiou", "lmn")]


def lexicon(*pairs):
    return Lexicon([Entry(frame, verb, "v") for verb, frame in pairs], "test")


def kept(induction):
    return {(row["lemma"], row["frame"]): row for row in induction.candidates.to_pylist() if row["kept"]}


def test_a_rare_frame_hands_its_count_and_sentences_to_a_shorter_one(tmp_path):
    induce_valency(USES, [], ValencySettings(threshold=0.25)).save(tmp_path / "run")
    induction = Induction.open(tmp_path / "run")
    rows = kept(induction)
    assert {frame: row["count"] for (_, frame), row in rows.items()} == {
        TRANSITIVE: 7,
        f"{TRANSITIVE},AOBJ:PP[à]": 3,
    }
    inherited = rows["poser", TRANSITIVE]["supports"][1]
    assert inherited["name"] == f"{TRANSITIVE},POBJ:PP[sous]"
    assert USES.text.sentence_of(induction.hits["keyword"][inherited["start"]].as_py()) == 9


def test_the_curve_holds_what_a_run_at_each_threshold_keeps():
    for threshold, entries in along_threshold(induce_valency(USES, [], ValencySettings())).items():
        rerun = induce_valency(USES, [], ValencySettings(threshold=threshold))
        assert {(entry.lemma, entry.frame) for entry in entries} == kept(rerun).keys()


def test_the_frame_filter_passes_what_any_reference_lists_at_its_own_detail():
    references = [lexicon(("lire", TRANSITIVE)), lexicon(("mettre", f"{TRANSITIVE},POBJ:PP"))]
    induction = induce_valency(USES, references, ValencySettings())
    assert {frame for _, frame in kept(induction)} == {TRANSITIVE, f"{TRANSITIVE},POBJ:PP[sous]"}
    assert induction.summary["counts"]["occurrences of frames that no reference lists"] == 3


def test_learning_needs_enough_shared_verbs():
    with pytest.raises(InputError, match="shares 1"):
        induce_valency(USES, [lexicon(("poser", TRANSITIVE))], ValencySettings("learned"))


@pytest.mark.parametrize(
    "wrong", [{"method": "x"}, {"threshold": 3}, {"threshold": float("nan")}, {"minimum_count": 0}]
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError):
        ValencySettings(**wrong)


def learn(pairs):
    """Every other verb is transitive in the corpus, and the rest take *sur*."""
    lines = [clause(verb, "sur" if place % 2 else "obj") for place, verb in enumerate(VERBS)]
    return induce_valency(corpus(*lines), [lexicon(*pairs)], ValencySettings())


COARSE = [
    (verb, frame)
    for place, verb in enumerate(VERBS)
    for frame in (["SUJ:NP,POBJ:PP"] if place % 2 else [TRANSITIVE, "SUJ:NP,DUMMY:REFL"])
]


@pytest.fixture(scope="module")
def learned():
    return learn(COARSE)


def test_the_learned_filter_marks_frames_that_it_infers_and_restores_prepositions(learned):
    found = {pair: row["inferred"] for pair, row in kept(learned).items() if pair[0] in VERBS[:2]}
    assert found == {
        (VERBS[0], TRANSITIVE): False,
        (VERBS[0], "SUJ:NP,DUMMY:REFL"): True,
        (VERBS[1], "SUJ:NP,POBJ:PP[sur]"): False,
    }


def test_a_verbs_own_reference_entry_has_no_effect_on_its_frames(learned):
    verb = VERBS[0]
    changed = learn(
        [*(pair for pair in COARSE if pair[0] != verb), (verb, "SUJ:NP,OBJ:Ssub"), (verb, "SUJ:VPinf")]
    )
    before, after = (
        [row for row in run.candidates.to_pylist() if row["lemma"] == verb] for run in (learned, changed)
    )
    assert before == after
    assert learned.candidates != changed.candidates


@pytest.mark.parametrize("line", ["Oui//INTJ/0/root", "mur//NOUN/0/root lu/lire/VERB/1/acl/part"])
def test_a_corpus_without_a_usable_verb_is_refused(line):
    with pytest.raises(InputError, match="no verb"):
        induce_valency(corpus(line), [], ValencySettings())


def test_verbs_without_any_argument_can_be_learned():
    uses = corpus(*(f"{verb}//VERB/0/root/inf" for verb in VERBS[:20]))
    induction = induce_valency(uses, [lexicon(*((verb, "SUJ:NP") for verb in VERBS))], ValencySettings())
    assert (induction.summary["method"], len(kept(induction))) == ("learned", 20)
