"""What the corpus shows counts for more than what a model expects."""

import pytest

from lexapp.induction.valency.attestation import Attestation
from lexapp.induction.valency.extraction import extract
from lexapp.induction.valency.pipeline import induce_valency
from lexapp.induction.valency.settings import ValencySettings
from lexapp.lexicons.lexicon import Entry
from tests.induction.valency.parses import clause, corpus
from tests.induction.valency.test_filters import TRANSITIVE, VERBS, lexicon

MUST = "il//PRON/2/expl:subj faut/falloir/VERB/0/root/fin partir//VERB/2/xcomp/inf"
REMEMBERS = "il//PRON/3/nsubj se//PRON/3/expl:pv souvient/souvenir/VERB/0/root/fin"
MIDDLE = "SUJ:NP,DUMMY:REFL"


def rows(*lines, judged=None):
    """The reference gives every other verb an object and a middle."""
    reference = lexicon(*((verb, frame) for verb in VERBS for frame in (TRANSITIVE, MIDDLE)))
    uses = corpus(*(clause(verb, "obj") for verb in VERBS), *lines)
    return induce_valency(uses, [reference], ValencySettings(), judged=judged).candidates.to_pylist()


def kept(found, verb):
    return [row["frame"] for row in found if row["lemma"] == verb and row["kept"]]


def test_a_frequent_frame_is_kept_although_no_other_verb_has_it_and_nothing_is_inferred_beside_it():
    found = rows(*[MUST] * 40)
    assert [(row["frame"], row["kept"], row["count"]) for row in found if row["lemma"] == "falloir"] == [
        ("OBJ:VPinf,DUMMY:il", True, 40)
    ]


def test_every_observed_frame_is_a_candidate_with_its_line():
    [odd] = [row for row in rows(clause("voir", "obj", "malgré")) if "malgré" in row["frame"]]
    assert (odd["kept"], odd["count"]) == (False, 1)


def test_no_object_is_inferred_for_a_verb_that_never_had_one():
    assert kept(rows(REMEMBERS, REMEMBERS), "souvenir") == [MIDDLE]


def test_attested_frames_rank_above_inferred_ones():
    attested, inferred = (row for row in rows() if row["lemma"] == VERBS[0])
    assert (attested["inferred"], inferred["inferred"], inferred["kept"]) == (False, True, True)
    assert attested["score"] > inferred["score"]


@pytest.mark.parametrize(("verdict", "expected"), [(True, [TRANSITIVE, MIDDLE]), (False, [TRANSITIVE])])
def test_verdicts_on_other_verbs_amend_what_is_learned(verdict, expected):
    judged = {Entry(MIDDLE, verb, "v"): verdict for verb in VERBS[1:]}
    assert kept(rows(judged=judged), VERBS[0]) == expected


def test_a_frame_that_a_far_commoner_one_explains_gets_less_credit():
    cut_short = "Paul//PROPN/2/nsubj verbe/{}/VERB/0/root/fin bien//ADV/2/dep"
    lines = [cut_short.format("exiger"), *[clause("exiger", "obj")] * 3, cut_short.format("dormir")]
    attestation = Attestation(extract(corpus(*lines).text))
    assert [attestation.credit(verb, "SUJ:NP") for verb in ("exiger", "dormir")] == [0.6, 1]


def test_a_lemma_that_the_tagger_made_up_is_not_kept():
    real = ("voir", "lire", "aimer", "porter", "croire")
    lines = [clause(verb, "obj") for verb in (*real, "émergeer", "originaire")] + [
        "originaire//ADJ/0/root"
    ] * 2
    attestation = Attestation(extract(corpus(*lines).text))
    assert [attestation.is_verb(verb) for verb in ("voir", "émergeer", "originaire")] == [True, False, False]
