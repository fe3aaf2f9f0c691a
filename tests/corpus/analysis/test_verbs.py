"""Ordinary sentences keep their verb. The sentences are model-written."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from lexapp.corpus.analysis import analyser
from lexapp.corpus.analysis.analyser import analyse_shard, rule_tokenizer
from lexapp.induction.valency.extraction import extract

TRANSITIVE, WITH_DATIVE = "SUJ:NP,OBJ:NP", "SUJ:NP,OBJ:NP,AOBJ:PP[à]"


def frames(language, sentence):
    found = extract(analyse_shard(language, True, True, [sentence])).frames
    return {verb: frame for verb, (frame,) in found.items()}


def verbs(language, sentence):
    words = analyse_shard(language, True, False, [sentence]).sentence(0)
    return [word.lemma for word in words if word.pos in ("VERB", "AUX")]


@pytest.mark.parametrize(
    ("chunk", "tokens"),
    [
        ("Vend-il", "Vend -il"),
        ("qu'a-t-elle,", "qu' a -t-elle ,"),
        ("Rends-le-moi.", "Rends -le -moi ."),
        ("Va-t’en", "Va -t’ en"),
        ("veux\u2011tu", "veux \u2011tu"),
        ("rendez-vous", "rendez-vous"),
        ("Aix-la-Chapelle", "Aix-la-Chapelle"),
    ],
)
def test_a_pronoun_after_a_hyphen_is_a_word(chunk, tokens):
    words = rule_tokenizer("fr")([chunk])
    assert [words.spellings[code] for code in words.codes] == tokens.split()


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Vends-tu la maison ?", {"vendre": TRANSITIVE}),
        ("Pourquoi rejetez-vous cette demande ?", {"rejeter": TRANSITIVE}),
        ("Le maire signera-t-il la lettre ?", {"signer": TRANSITIVE}),
        ("Ne lui montre-t-elle pas la photo ?", {"montrer": WITH_DATIVE}),
        ("Montre-leur la photo.", {"montrer": WITH_DATIVE}),
        ("Prête-moi ton vélo.", {"prêter": WITH_DATIVE}),
        ("Y a-t-il des objections ?", {"avoir": "OBJ:NP,DUMMY:il,DUMMY:y"}),
        ("Mange-les !", {"manger": TRANSITIVE}),
        ("Fermez la porte.", {"fermer": TRANSITIVE}),
        ("Dépêchez-vous !", {"dépêcher": "SUJ:NP,DUMMY:REFL"}),
        ("Il pleut. Ferme-la.", {"pleuvoir": "DUMMY:il", "fermer": TRANSITIVE}),
    ],
)
def test_french_questions_and_commands_show_their_frame(language_models, sentence, expected):
    assert frames("fr", sentence) == expected


def test_the_words_come_back_in_their_own_order(language_models):
    text = analyse_shard("fr", True, True, ["Rends-le-moi vite !", "", "Y a-t-il du pain ?"])
    assert [text.printed(index) for index in range(len(text))] == [
        "Rends-le-moi vite !",
        "Y a-t-il du pain ?",
    ]
    assert [(word.lemma, word.head) for word in text.sentence(0)[:3]] == [
        ("rendre", -1),
        ("le", 0),
        ("moi", 0),
    ]


def test_a_token_that_holds_its_pronoun_is_the_verb(language_models):
    assert verbs("fr", ["Signera-t-il", "la", "lettre", "?"]) == ["signer"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Sie hat den Schrei gehört.", ["haben", "hören"]),
        ("Ich habe ihn zum ersten Mal gehört.", ["haben", "hören"]),
        ("Der Hof gehört meinem Onkel.", ["gehören"]),
        ("Der Hof hat ihm gehört.", ["haben", "gehören"]),
        ("Der Film hat mir gefallen.", ["haben", "gefallen"]),
        ("Der Preis ist gefallen.", ["sein", "fallen"]),
        ("Gibst du mir den Ball?", ["geben"]),
        ("Ich warte, bis du kommst.", ["warten", "kommen"]),
        ("Weißt du, wovon du redest?", ["wissen", "reden"]),
        ("Nimm den Schirm!", ["nehmen"]),
    ],
)
def test_german_verbs_are_found(language_models, sentence, expected):
    assert verbs("de", sentence) == expected


def test_a_model_without_a_shared_encoder_is_run_as_spacy_runs_it(monkeypatch):
    nlp = spacy.blank("mk")
    nlp.add_pipe("attribute_ruler").add([[{"TEXT": "книгата"}]], {"LEMMA": "книга", "POS": "NOUN"})
    monkeypatch.setattr(analyser, "_model", lambda language, parsed: nlp)
    for sentences in (["", "ја чита книгата"], [[], ["ја", "чита", "книгата"]]):
        text = analyse_shard("mk", True, False, sentences)
        assert text.lengths.tolist() == [0, 3]
        assert text.sentence(1)[2][:3] == ("книгата", "книга", "NOUN")


PIECES = {
    "fr": "Donne|a|y|que|ne|le|-le|-moi|-t-il|-vous|-t'|en|Prenez|?| ",
    "de": "Nimm|du|gibst|hat|gehört|dass|zu|,|?| ",
}


@pytest.mark.parametrize("language", PIECES)
def test_any_words_come_back_whole_and_as_trees(language_models, language):
    pieces = PIECES[language].split("|")
    line = st.lists(st.sampled_from([*pieces, *(f" {each}" for each in pieces)])).map("".join)

    @given(st.lists(line, min_size=1, max_size=3))
    def check(lines):
        text = analyse_shard(language, True, True, lines)
        assert "".join(text.values("surface", slice(None))).replace(" ", "") == "".join(lines).replace(
            " ", ""
        )
        for words in map(text.sentence, range(len(text))):
            places = list(range(len(words)))
            for _ in words:
                places = [words[place].head for place in places if place != -1]
            assert set(places) <= {-1}

    check()
