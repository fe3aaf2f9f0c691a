"""Parses as spaCy really gives them, and idioms."""

import pytest

from lexapp.induction.valency.extraction import extract
from lexapp.induction.valency.wording import in_words
from lexapp.lexicons.lexicon import Entry
from lexapp.scoring.valency.scorer import ValencyScorer
from tests.induction.valency.parses import clause, text

IT_SUITS = "il//PRON/2/expl:subj convient/convenir/VERB/0/root/fin de//ADP/4/mark lire//VERB/2/{}/inf"


def sizes(verb, *lines, **options):
    return {frame: seen.size for frame, seen in extract(text(*lines), **options).frames.get(verb, {}).items()}


@pytest.mark.parametrize(
    ("line", "verb", "frame"),
    [
        *(
            (IT_SUITS.format(relation), "convenir", "SUJ:VPinf")
            for relation in ("dep", "xcomp", "advcl", "csubj")
        ),
        (
            "il//PRON/3/expl:subj est/être/AUX/3/cop/fin utile//ADJ/0/root de//ADP/5/mark lire//VERB/3/dep/inf",
            "être",
            "SUJ:VPinf,ATS:AP",
        ),
        (
            "cela//PRON/2/nsubj constitue/constituer/VERB/0/root/fin progrès//NOUN/2/nsubj",
            "constituer",
            "SUJ:NP,OBJ:NP",
        ),
        (
            "je//PRON/2/nsubj vote/voter/VERB/0/root/fin en//ADP/4/case faveur//NOUN/2/obl:arg du//ADP/6/case "
            "texte//NOUN/4/nmod",
            "voter",
            "SUJ:NP,POBJ:PP[en faveur de]",
        ),
        (
            "il//PRON/2/nsubj doit/devoir/VERB/0/root/fin le//PRON/2/obj dire//VERB/2/xcomp/inf",
            "dire",
            "SUJ:NP,OBJ:NP",
        ),
        (
            "aide//NOUN/0/root dont//PRON/3/nsubj jouit/jouir/VERB/1/acl:relcl/Mood=Ind|Person=3 Paul//PROPN/3/obj",
            "jouir",
            "SUJ:NP,DEOBJ:PP[de]",
        ),
    ],
)
def test_a_parsers_slip_gives_the_right_frame(line, verb, frame):
    assert sizes(verb, line) == {frame: 1}


def test_a_bare_use_in_mid_sentence_is_dropped_only_for_a_verb_that_needs_its_object():
    lost = "Paul//PROPN/2/nsubj verbe/exiger/VERB/0/root/fin ,//PUNCT/2/punct ici//ADV/2/advmod"
    transitive = [clause("exiger", "obj")] * 10
    assert sizes("exiger", lost, *transitive) == {"SUJ:NP,OBJ:NP": 10}
    assert sizes("exiger", lost, clause("exiger"), *transitive)["SUJ:NP"] == 2


@pytest.mark.parametrize(
    ("usual", "frame"), [("de", "SUJ:NP,OBJ:NP,DEOBJ:Ssub"), ("à", "SUJ:NP,OBJ:Ssub,AOBJ:PP[à]")]
)
def test_vous_before_a_clause_has_the_function_that_people_have_with_the_verb(usual, frame):
    line = "je//PRON/3/nsubj vous//PRON/3/iobj informe/informer/VERB/0/root/fin que//SCONJ/6/mark il//PRON/6/nsubj "
    line += "pleut/pleuvoir/VERB/3/ccomp/fin"
    assert frame in sizes("informer", line, *[clause("informer", "obj", usual)] * 4)


def heeds(number):
    return (
        f"Paul{number}//PROPN/2/nsubj tient/tenir/VERB/0/root/fin compte//NOUN/2/obj de//ADP/6/case "
        "ce//DET/6/det fait//NOUN/3/nmod"
    )


HOLDS = [
    f"le//DET/2/det chat//NOUN/3/nsubj tient/tenir/VERB/0/root/fin le//DET/5/det {noun}//NOUN/3/obj"
    for noun in "abc"
]


def test_an_idiom_is_an_entry_and_takes_its_complement_from_the_bare_verb():
    lines = [*map(heeds, range(6)), *HOLDS]
    assert sizes("tenir compte", *lines) == {"SUJ:NP,DEOBJ:PP[de]": 6}
    assert sizes("tenir", *lines) == {"SUJ:NP,OBJ:NP": 3}
    assert sizes("tenir", *lines, idioms=False) == {"SUJ:NP,OBJ:NP": 9}
    assert in_words("tenir compte", "SUJ:NP,DEOBJ:PP[de]", "fr") == "quelqu'un tient compte de quelque chose"


def test_a_repeated_sentence_makes_no_idiom():
    assert sizes("tenir compte", *[heeds(0)] * 6, *HOLDS) == {}


def test_a_score_leaves_idioms_out_and_says_so_unless_the_reference_has_some():
    verb, idiom = (Entry("SUJ:NP", lemma, "v") for lemma in ("tenir", "avoir lieu"))
    scorer = ValencyScorer([verb, idiom], [verb])
    assert (scorer.listed, scorer.idiom_note.endswith("left out: 1.")) == ({verb}, True)
    assert ValencyScorer([verb, idiom], [verb, idiom]).idiom_note == ""
