import pytest

from lexapp.errors import InputError
from lexapp.induction.valency.conjugation import present_tense
from lexapp.induction.valency.wording import in_words
from lexapp.lexicons.notation import Detail, at_detail, detail_of, format_frame, parse_frame


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        (" aobj : pp , obj:np,Suj:NP, ", "SUJ:NP,OBJ:NP,AOBJ:PP[à]"),
        ("DUMMY:refl,POBJ:PP[de],SUJ:SN", "SUJ:NP,DEOBJ:PP[de],DUMMY:REFL"),
        ("SUJ:NP,POBJ:PP[Sur],P-OBJ:PP[ jusqu’à ]", "SUJ:NP,POBJ:PP[jusqu'à],POBJ:PP[sur]"),
        ("SUJ:NP,DEOBJ:VPinf[de]", "SUJ:NP,DEOBJ:VPinf"),
    ],
)
def test_a_frame_has_one_spelling(typed, canonical):
    assert format_frame(parse_frame(typed)) == canonical


@pytest.mark.parametrize(
    "typed", ["", "Giving", "SUJ:PP", "FOO:NP", "AOBJ:PP[sur]", "OBJ:NP[de]", "POBJ:PP[<b>]"]
)
def test_nonsense_is_refused(typed):
    with pytest.raises(InputError):
        parse_frame(typed)


def test_detail_is_told_from_the_frames_and_can_be_lowered():
    frame = "ATS:AP,POBJ:PP[sur],DUMMY:il,DUMMY:REFL"
    lowered = [at_detail(frame, detail) for detail in Detail]
    assert lowered == ["ATB:XP,POBJ:PP,DUMMY:REFL", "ATS:AP,POBJ:PP,DUMMY:il,DUMMY:REFL", frame]
    assert [detail_of([frame]) for frame in lowered] == list(Detail)


@pytest.mark.parametrize(
    ("lemma", "frame", "language", "words"),
    [
        ("donner", "SUJ:NP,OBJ:NP,AOBJ:PP", "fr", "quelqu'un donne quelque chose à quelqu'un"),
        ("aller", "SUJ:NP,DUMMY:REFL,DUMMY:en", "fr", "quelqu'un s'en va"),
        ("agir", "DEOBJ:PP,DUMMY:il,DUMMY:REFL", "fr", "il s'agit de quelque chose"),
        ("obliger", "SUJ:NP,OBJ:NP,AOBJ:VPinf", "fr", "quelqu'un oblige quelqu'un à faire quelque chose"),
        ("ficeler", "SUJ:NP,OBJ:NP", "fr", "ficeler quelque chose"),
        ("geben", "SUJ:NP,OBJ:NP,AOBJ:NP", "de", "jemandem etwas geben"),
        ("rely", "SUJ:NP,POBJ:PP[on]", "en", "to rely on something"),
    ],
)
def test_a_frame_reads_in_words(lemma, frame, language, words):
    assert in_words(lemma, frame, language) == words


def test_verbs_are_conjugated_only_where_the_form_is_certain():
    forms = {
        **{"mener": "mène", "régler": "règle", "créer": "crée", "envoyer": "envoie", "cesser": "cesse"},
        **{"partir": "part", "répartir": "répartit", "craindre": "craint", "geler": None, "échoir": None},
    }
    assert {verb: present_tense(verb) for verb in forms} == forms
