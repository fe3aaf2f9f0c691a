import pytest

from lexapp.corpus.formats.easy import read_easy
from lexapp.corpus.formats.easy_words import lemma
from lexapp.errors import InputError
from lexapp.induction.valency.extraction import extract

ENDS = {
    "SUJ-V": ("sujet", "verbe"),
    "AUX-V": ("auxiliaire", "verbe"),
    "COD-V": ("cod", "verbe"),
    "CPL-V": ("complement", "verbe"),
    "ATB-SO": ("attribut", "verbe"),
    "COORD": ("coordonnant", "coord-g", "coord-d"),
}


def document(chunks, relations):
    """Chunks as `NV il dort | - et`, and relations as `SUJ-V F1 G1 | …`."""
    parts, words = [], 0
    for number, (kind, *forms) in enumerate(map(str.split, chunks.split("|")), 1):
        inner = "".join(f'<F id="F{words + place}">{form}</F>' for place, form in enumerate(forms, 1))
        parts.append(inner if kind == "-" else f'<Groupe type="{kind}" id="G{number}">{inner}</Groupe>')
        words += len(forms)
    for kind, *targets in map(str.split, relations.split("|")):
        ends = "".join(
            f'<{end} xlink:href="{target}"/>' for end, target in zip(ENDS[kind], targets, strict=True)
        )
        parts.append(f'<relation xlink:type="extended" type="{kind}">{ends}</relation>')
    body = "\n".join(parts)
    return f'<DOCUMENT xmlns:xlink="http://www.w3.org/1999/xlink"><E id="E1">{body}</E></DOCUMENT>'


DOCUMENT = document(
    "GN La clé | NV a | NV été | NV remise | GP au gardien | GP par Zoé",
    "SUJ-V G1 F3 | AUX-V F3 F4 | AUX-V G3 G4 | CPL-V G5 G4 | CPL-V G6 F5",
)


@pytest.mark.parametrize(
    ("content", "verb", "frame"),
    [
        (DOCUMENT, "remettre", "SUJ:NP,OBJ:NP,AOBJ:PP[à]"),
        (
            document("NV Il lui porte | GN du pain", "SUJ-V F1 F3 | CPL-V F2 G1 | COD-V G2 G1"),
            "porter",
            "SUJ:NP,OBJ:NP,AOBJ:PP[à]",
        ),
        (
            document("NV Je me hâte | PV de sortir", "SUJ-V F1 F5 | SUJ-V F1 F3 | CPL-V G2 G1"),
            "hâter",
            "SUJ:NP,DEOBJ:VPinf,DUMMY:REFL",
        ),
        (
            document("NV Il lutte | GP pour toi | - et | GP pour moi", "CPL-V F5 G1 | COORD F5 G2 G4"),
            "lutter",
            "SUJ:NP,POBJ:PP[pour]",
        ),
        (
            document("NV Il la juge | GA utile", "SUJ-V F1 G1 | COD-V F2 G1 | ATB-SO G2 G1 | COD-V F0 G1"),
            "juger",
            "SUJ:NP,OBJ:NP,ATO:AP",
        ),
    ],
)
def test_chunks_and_relations_give_the_verbs_frame(write, content, verb, frame):
    assert list(extract(read_easy(write("a.xml", content), "fr")).frames[verb]) == [frame]


def test_relations_that_run_in_a_circle_leave_a_tree(write):
    content = document("NV a | NV eu", "AUX-V G1 G2 | AUX-V G2 G1 | COD-V G2 G2")
    assert read_easy(write("a.xml", content), "fr").heads.tolist() == [1, -1]


def test_verb_forms_that_are_also_nouns_get_their_infinitive():
    forms = {
        "demande": "demander",
        "prise": "prendre",
        "reçues": "recevoir",
        "été": "être",
        "montre": "montrer",
    }
    assert {form: lemma(form, "VERB") for form in forms} == forms


def test_a_file_without_sentences_is_refused(write):
    with pytest.raises(InputError, match="no EASy sentence"):
        read_easy(write("a.xml", "<DOCUMENT/>"), "fr")
