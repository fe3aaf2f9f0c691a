"""Model-written sentences with their parses, against the miniature FrameNet."""

import numpy as np
import pytest

from lexapp.corpus.quoting import quoted
from lexapp.errors import InputError
from lexapp.induction.meaning.loading import Loaded
from lexapp.induction.roles.labelling import Labeller
from lexapp.induction.roles.sentences import Use, as_parsed
from lexapp.induction.roles.valences import Valences
from lexapp.lexicons.framenet import FrameNet, import_framenet
from lexapp.lexicons.patterns import pattern_in_words, pattern_of
from lexapp.overview.sample import SAMPLE
from lexapp.progress import no_progress
from tests.induction.valency.parses import text

RELATIVE = "PronType=Rel"
THIRD = "Mood=Ind|Person=3|VerbForm=Fin"


@pytest.fixture(scope="module")
def valences(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release") / "framenet"
    import_framenet(SAMPLE / "framenet", folder)
    return Valences.of(FrameNet.open(folder), SAMPLE / "framenet")


def labels_of(valences, frame, line, word, language="fr", encoder=None):
    parsed = text(line, language=language)
    sentence, spans = quoted(parsed, 0, [place - 1 for place in word])
    label = Labeller.of(valences, language, encoder, no_progress)
    return sentence, label([Use(frame, sentence, spans)], as_parsed(parsed, np.array([0])))[0]


CASES = {
    "a dative": (
        "Giving",
        "Léa//PROPN/2/nsubj donne/donner/VERB/0/root/fin un//DET/4/det livre//NOUN/2/obj à//ADP/6/case "
        "Paul//PROPN/2/obl:arg",
        [2],
        "Donor: Léa; Theme: un livre; Recipient: à Paul",
    ),
    "a passive": (
        "Giving",
        "Le//DET/2/det livre//NOUN/4/nsubj:pass est/être/AUX/4/aux:pass/fin donné/donner/VERB/0/root/part "
        "par//ADP/6/case Léa//PROPN/4/obl:agent",
        [4],
        "Theme: Le livre; Donor: par Léa",
    ),
    "a controlling subject": (
        "Giving",
        "Léa//PROPN/2/nsubj veut/vouloir/VERB/0/root/fin donner//VERB/2/xcomp/inf tout//PRON/3/obj",
        [3],
        "Donor: Léa; Theme: tout",
    ),
    "a controlling object": (
        "Departing",
        "Léa//PROPN/2/nsubj prie/prier/VERB/0/root/fin Paul//PROPN/2/obj de//ADP/5/mark partir//VERB/2/xcomp/inf",
        [5],
        "Theme: Paul",
    ),
    "an antecedent, without its preposition": (
        "Giving",
        f"Pense/penser/VERB/0/root/fin à//ADP/3/case celui//PRON/1/obl:arg que//PRON/6/obj/{RELATIVE} "
        "Léa//PROPN/6/nsubj donne/donner/VERB/3/acl:relcl/fin",
        [6],
        "Theme: celui; Theme: que; Donor: Léa",
    ),
    "a participle": (
        "Getting",
        "La//DET/2/det somme//NOUN/0/root obtenue/obtenir/VERB/2/acl/part de//ADP/5/case Paul//PROPN/3/obl:arg",
        [3],
        "Theme: La somme; Source: de Paul",
    ),
    "a speaker after a quotation": (
        "Statement",
        f"Il//PRON/2/nsubj pleut/pleuvoir/VERB/0/root/fin ,//PUNCT/4/punct dit/dire/VERB/2/parataxis/{THIRD} "
        "Léa//PROPN/4/obj",
        [4],
        "Message: Il pleut; Speaker: Léa",
    ),
    "an infinitive that the parser gave to the dative": (
        "Commitment",
        "Léa//PROPN/2/nsubj promet/promettre/VERB/0/root/fin à//ADP/4/case Paul//PROPN/2/obl:arg de//ADP/6/mark "
        "venir//VERB/4/acl/inf",
        [2],
        "Speaker: Léa; Addressee: à Paul; Message: de venir",
    ),
    "an object beside an infinitive": (
        "Request",
        "Léa//PROPN/2/nsubj prie/prier/VERB/0/root/fin le//DET/4/det juge//NOUN/2/obj de//ADP/6/mark "
        "venir//VERB/2/xcomp/inf",
        [2],
        "Speaker: Léa; Addressee: le juge; Message: de venir",
    ),
    "an object alone": (
        "Request",
        "Léa//PROPN/2/nsubj exige/exiger/VERB/0/root/fin le//DET/4/det silence//NOUN/2/obj",
        [2],
        "Speaker: Léa; Message: le silence",
    ),
    "an idiom": (
        "Statement",
        "Léa//PROPN/2/nsubj fait/faire/VERB/0/root/fin état//NOUN/2/obj de//ADP/5/case doutes//NOUN/3/nmod",
        [2, 3],
        "Speaker: Léa; Topic: de doutes",
    ),
    "a noun": (
        "Deciding",
        "Sa//DET/2/det/Poss=Yes décision//NOUN/0/root de//ADP/4/mark partir//VERB/2/acl/inf",
        [2],
        "Cognizer: Sa; Decision: de partir",
    ),
    "an adjective": (
        "Taking_time",
        "Le//DET/2/det procès//NOUN/4/nsubj est/être/AUX/4/cop/fin lent//ADJ/0/root",
        [4],
        "Activity: Le procès",
    ),
    "a word of another kind": (
        "Taking_time",
        "Léa//PROPN/2/nsubj part/partir/VERB/0/root/fin vite//ADV/2/advmod",
        [3],
        "",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_arguments_get_their_roles(valences, case):
    frame, line, word, expected = CASES[case]
    sentence, labels = labels_of(valences, frame, line, word)
    assert "; ".join(f"{role}: {sentence[start:end]}" for role, start, end, _ in labels if role) == expected


@pytest.mark.parametrize(
    ("language", "preposition", "role"),
    [("de", "aus", "Source"), ("de", "in", "Goal"), ("es", "desde", "Source")],
)
def test_the_preposition_decides(valences, language, preposition, role):
    line = f"Ana//PROPN/2/nsubj kommt/kommen/VERB/0/root/fin {preposition}//ADP/4/case Lima//PROPN/2/obl"
    assert [each.role for each in labels_of(valences, "Arriving", line, [2], language)[1]] == ["Theme", role]


def test_a_pattern_is_in_the_active_voice_and_keeps_its_reflexive(valences):
    passive = pattern_of(labels_of(valences, *CASES["a passive"][:3])[1])
    assert passive == "SUJ:NP=Donor,OBJ:NP=Theme"
    line = "Léa//PROPN/3/nsubj se//PRON/3/expl:pv décide/décider/VERB/0/root/fin à//ADP/5/mark agir//VERB/3/xcomp/inf"
    own, apart = (pattern_of(labels_of(valences, "Deciding", line, word)[1]) for word in ([2, 3], [3]))
    assert apart == f"{own},DUMMY:REFL"
    assert pattern_in_words(apart) == "Cognizer as subject, Decision with “à” and an infinitive, reflexive"


def test_the_encoder_tells_fillers_apart(valences, tmp_path, monkeypatch):
    """A stand-in that knows vehicles from the rest."""
    monkeypatch.setenv("LEXAPP_HOME", str(tmp_path))

    def encode(windows, report):
        return np.array([[1, 0] if "barge" in each.text else [0, 1] for each in windows], np.float32)

    def subject(noun, encoder):
        line = f"La//DET/2/det {noun}//NOUN/3/nsubj porte/porter/VERB/0/root/fin tout//PRON/3/obj"
        return labels_of(valences, "Bringing", line, [3], encoder=encoder)[1][0].role

    encoder = Loaded(encode, "stand-in", "0" * 64)
    assert subject("barge", None) == subject("dame", None)
    assert [subject("barge", encoder), subject("dame", encoder)] == ["Carrier", "Agent"]


def test_an_english_double_object_counts_as_a_dative(valences):
    rows = valences.realisations.query("unit == 'give.v' and sentence == 1")
    assert dict(zip(rows["role"], rows["position"], strict=True)) == {
        "Donor": "subject",
        "Recipient": "+to",
        "Theme": "object",
    }


def test_a_release_without_annotated_roles_is_refused(make_framenet, tmp_path):
    framenet = make_framenet({"Giving": ["give.v"]}, {("Giving", "give.v"): ["I [gave] it."]})
    with pytest.raises(InputError, match="has none"):
        Valences.of(framenet, tmp_path / "fndata-1.7")


def test_a_spanish_object_with_a_is_a_dative_beside_another(valences):
    line = "Ana//PROPN/2/nsubj dio/dar/VERB/0/root/fin a//ADP/4/case Juan//PROPN/2/obj pan//NOUN/2/obj"
    labels = labels_of(valences, "Giving", line, [2], "es")[1]
    assert pattern_of(labels) == "SUJ:NP=Donor,OBJ:NP=Theme,AOBJ:NP=Recipient"
