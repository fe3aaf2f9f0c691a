"""Languages that have no grammar of their own here. The sentences are model-written."""

import pytest

from lexapp.induction.valency.extraction import extract
from lexapp.induction.valency.wording import in_words
from tests.induction.valency.parses import text

SEES = "ve/ver/VERB/0/root/fin a//ADP/3/case Ana//PROPN/1/obj"


@pytest.mark.parametrize(
    ("language", "line", "verb", "frame", "words"),
    [
        ("es", SEES, "ver", "SUJ:NP,OBJ:NP", "[subject] ver [object]"),
        (
            "es",
            "se//PRON/2/iobj/Reflex=Yes queja/quejar/VERB/0/root/fin del//ADP/4/case ruido//NOUN/2/obl",
            "quejar",
            "SUJ:NP,DEOBJ:PP[de],DUMMY:REFL",
            "[subject] quejar [reflexive] de [noun]",
        ),
        (
            "es",
            "le//PRON/2/obj/Case=Dat da/dar/VERB/0/root/fin pan//NOUN/2/obj",
            "dar",
            "SUJ:NP,OBJ:NP,AOBJ:NP",
            "[subject] dar [object] [indirect object]",
        ),
        (
            "it",
            "si//PRON/2/expl/Clitic=Yes fida/fidare/VERB/0/root/fin della/di/ADP/4/case zia//NOUN/2/obl",
            "fidare",
            "SUJ:NP,POBJ:PP[di],DUMMY:REFL",
            "[subject] fidare [reflexive] di [noun]",
        ),
        (
            "ru",
            "он//PRON/2/nsubj управляет/управлять/VERB/0/root/fin банком//NOUN/2/obl/Case=Ins",
            "управлять",
            "SUJ:NP,POBJ:PP[instrumental]",
            "[subject] управлять [noun in the instrumental]",
        ),
        (
            "sv",
            "huset//NOUN/2/nsubj:pass byggdes/bygga/VERB/0/root/VerbForm=Fin|Voice=Pass",
            "bygga",
            "SUJ:NP,OBJ:NP",
            "[subject] bygga [object]",
        ),
        (
            "sv",
            "hon//PRON/2/nsubj lovar/lova/VERB/0/root/fin att//PART/4/mark gå//VERB/2/xcomp/inf",
            "lova",
            "SUJ:NP,OBJ:VPinf",
            "[subject] lova [infinitive]",
        ),
        (
            "cs",
            "Jan//PROPN/2/nsubj spal/spát/VERB/0/root/Tense=Past|VerbForm=Part|Voice=Act",
            "spát",
            "SUJ:NP",
            "[subject] spát",
        ),
        (
            "hi",
            "वह//PRON/4/nsubj शेर//NOUN/4/obl से//ADP/2/case डरता/डरना/VERB/0/root/fin",
            "डरना",
            "SUJ:NP,POBJ:PP[से]",
            "[subject] डरना से [noun]",
        ),
    ],
)
def test_relations_cases_and_adpositions_give_the_frame(language, line, verb, frame, words):
    assert list(extract(text(*[line] * 3, language=language)).frames[verb]) == [frame]
    assert in_words(verb, frame, language) == words


def test_a_preposition_that_goes_with_any_verb_is_no_argument():
    lines = [
        f"x/{verb}/VERB/0/root/fin en//ADP/3/case mayo//NOUN/1/obl" for verb in ("comer", "dormir", "confiar")
    ]
    lines += [f"x/{verb}/VERB/0/root/fin" for verb in ("comer", "dormir") for _ in range(3)]
    found = extract(text(*lines, language="es"))
    assert {verb: list(frames) for verb, frames in found.frames.items()} == {
        "comer": ["SUJ:NP"],
        "confiar": ["SUJ:NP,POBJ:PP[en]"],
        "dormir": ["SUJ:NP"],
    }
    assert found.hits["roles"].combine_chunks().flatten().to_pylist() == ["POBJ"]
