import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.corpus.text import Text, Token
from lexapp.errors import InputError
from lexapp.induction.valency import extraction
from lexapp.induction.valency.extraction import extract
from lexapp.lexicons.notation import format_frame, parse_frame
from tests.induction.valency.parses import clause, text

TRANSITIVE, DITRANSITIVE = "SUJ:NP,OBJ:NP", "SUJ:NP,OBJ:NP,AOBJ:PP[à]"
PASSIVE = "Il//PRON/3/nsubj:pass est/être/AUX/3/aux:pass/fin vendu/vendre/VERB/0/root/part"
CONJUNCTS = f"{clause('lire')} et//CCONJ/4/cc signe/signer/VERB/2/conj/fin tout//PRON/4/obj"
FRENCH = {
    "object and dative": (clause("donner", "obj", "à"), "donner", DITRANSITIVE),
    "other preposition": (clause("compter", "sur"), "compter", "SUJ:NP,POBJ:PP[sur]"),
    "repeated dependents": (clause("parler", "de", "à", "de"), "parler", "SUJ:NP,AOBJ:PP[à],DEOBJ:PP[de]"),
    "merged au": (clause("penser", "aux"), "penser", "SUJ:NP,AOBJ:PP[à]"),
    "merged du": (clause("rêver", "du"), "rêver", "SUJ:NP,DEOBJ:PP[de]"),
    "merged des as an article": (
        "Il//PRON/2/nsubj parle/parler/VERB/0/root/fin des/un/DET/4/det faits//NOUN/2/obl:arg",
        "parler",
        "SUJ:NP,DEOBJ:PP[de]",
    ),
    "partitive": (
        "Il//PRON/2/nsubj boit/boire/VERB/0/root/fin du/de/ADP/4/case thé//NOUN/2/obj",
        "boire",
        TRANSITIVE,
    ),
    "multiword preposition": (
        "Il//PRON/2/nsubj vote/voter/VERB/0/root/fin en//ADP/6/case faveur//NOUN/3/fixed du/de/ADP/3/fixed "
        "plan//NOUN/2/obl:arg",
        "voter",
        "SUJ:NP,POBJ:PP[en faveur de]",
    ),
    "passive": (PASSIVE, "vendre", TRANSITIVE),
    "passive with agent": (f"{PASSIVE} par//ADP/5/case Zoé//PROPN/3/obl:agent", "vendre", TRANSITIVE),
    "passive with an unlabelled agent": (f"{PASSIVE} par//ADP/5/case Zoé//PROPN/3/obl", "vendre", TRANSITIVE),
    "passive with attribute": (f"{PASSIVE} neuf//ADJ/3/xcomp", "vendre", "SUJ:NP,OBJ:NP,ATO:AP"),
    "second passive conjunct": (
        f"{PASSIVE} et//CCONJ/5/cc livré/livrer/VERB/3/conj/part",
        "livrer",
        TRANSITIVE,
    ),
    "perfect mistaken for a passive": (PASSIVE.replace("vendu/vendre", "venu/venir"), "venir", "SUJ:NP"),
    "impersonal passive": (
        "Il//PRON/3/expl:subj est/être/AUX/3/aux:pass/fin dit/dire/VERB/0/root/part que//SCONJ/6/mark "
        "tu//PRON/6/nsubj pars/partir/VERB/3/ccomp/fin",
        "dire",
        "SUJ:NP,OBJ:Ssub",
    ),
    "participle with agent": (
        "mur//NOUN/0/root peint/peindre/VERB/1/acl/part par//ADP/4/case Zoé//PROPN/2/obl:agent",
        "peindre",
        TRANSITIVE,
    ),
    "clitics le and lui": (
        "Il//PRON/4/nsubj le//PRON/4/obj lui//PRON/4/iobj donne/donner/VERB/0/root/fin",
        "donner",
        DITRANSITIVE,
    ),
    "clitic me beside an object": (
        "Il//PRON/3/nsubj me//PRON/3/obj donne/donner/VERB/0/root/fin tout//PRON/3/obj",
        "donner",
        DITRANSITIVE,
    ),
    "clitic y": ("Il//PRON/3/nsubj y//PRON/3/iobj tient/tenir/VERB/0/root/fin", "tenir", "SUJ:NP,AOBJ:PP[à]"),
    "clitic en": ("Il//PRON/3/nsubj en//PRON/3/iobj rit/rire/VERB/0/root/fin", "rire", "SUJ:NP,DEOBJ:PP[de]"),
    "clitic nous as a second subject": (
        "Cela//PRON/3/nsubj nous//PRON/3/nsubj gêne/gêner/VERB/0/root/fin",
        "gêner",
        TRANSITIVE,
    ),
    "reflexive nous": (
        "Nous//PRON/3/nsubj nous//PRON/3/obj levons/lever/VERB/0/root/fin",
        "lever",
        "SUJ:NP,DUMMY:REFL",
    ),
    "reflexive under a modal": (
        "Je//PRON/2/nsubj dois/devoir/VERB/0/root/fin me//PRON/4/obj taire//VERB/2/xcomp/inf",
        "taire",
        "SUJ:NP,DUMMY:REFL",
    ),
    "reflexive perfect": (
        "Il//PRON/4/nsubj s’/soi/PRON/4/expl:pv est/être/AUX/4/aux/fin tu/taire/VERB/0/root/part",
        "taire",
        "SUJ:NP,DUMMY:REFL",
    ),
    "relative que": (
        "mot//NOUN/0/root que//PRON/4/obj tu//PRON/4/nsubj lis/lire/VERB/1/acl:relcl/fin",
        "lire",
        TRANSITIVE,
    ),
    "relative que as a conjunction": (
        "mot//NOUN/0/root qu'/que/SCONJ/4/mark il//PRON/4/nsubj lit/lire/VERB/1/acl:relcl/fin",
        "lire",
        TRANSITIVE,
    ),
    "relative dont": (
        "mot//NOUN/0/root dont//PRON/4/iobj tu//PRON/4/nsubj ris/rire/VERB/1/acl:relcl/fin",
        "rire",
        "SUJ:NP,DEOBJ:PP[de]",
    ),
    "relative auquel": (
        "mot//NOUN/0/root auquel//PRON/4/obl:arg tu//PRON/4/nsubj tiens/tenir/VERB/1/acl:relcl/fin",
        "tenir",
        "SUJ:NP,AOBJ:PP[à]",
    ),
    "imperative": ("Ferme/fermer/VERB/0/root/fin tout//PRON/1/obj", "fermer", TRANSITIVE),
    "second conjunct": (CONJUNCTS, "signer", TRANSITIVE),
    "relative que before a modal": (
        "mot//NOUN/0/root que//PRON/4/obj tu//PRON/4/nsubj dois/devoir/VERB/1/acl:relcl/fin "
        "lire//VERB/4/xcomp/inf",
        "lire",
        TRANSITIVE,
    ),
    "adverbial phrase": (f"{clause('agir')} au//ADP/4/case nom//NOUN/2/obl:arg", "agir", "SUJ:NP"),
    "infinitive with à": (
        f"{clause('aider', 'obj')} à//ADP/5/mark lire//VERB/2/xcomp/inf",
        "aider",
        "SUJ:NP,OBJ:NP,AOBJ:VPinf",
    ),
    "à ce que": (
        f"{clause('veiller')} à//ADP/4/case ce//PRON/2/obl:arg que//SCONJ/7/mark tu//PRON/7/nsubj "
        "dormes/dormir/VERB/4/acl/fin",
        "veiller",
        "SUJ:NP,AOBJ:Ssub",
    ),
    "copular clause as object": (
        f"{clause('croire')} que//SCONJ/6/mark tu//PRON/6/nsubj es/être/AUX/6/cop/fin las//ADJ/2/ccomp",
        "croire",
        "SUJ:NP,OBJ:Ssub",
    ),
    "copula": ("Tu//PRON/3/nsubj es/être/AUX/3/cop/fin las//ADJ/0/root", "être", "SUJ:NP,ATS:AP"),
    "impersonal": (
        "Il//PRON/2/nsubj faut/falloir/VERB/0/root/fin lire//VERB/2/xcomp/inf",
        "falloir",
        "OBJ:VPinf,DUMMY:il",
    ),
    "extraposed subject": (
        "Il//PRON/2/expl:subj importe/importer/VERB/0/root/fin de//ADP/4/mark lire//VERB/2/csubj/inf",
        "importer",
        "SUJ:VPinf",
    ),
    "repeated subject": (f"{clause('dormir')} -t-il/il/PRON/2/expl:subj", "dormir", "SUJ:NP"),
}


def frames(parsed, verb, **options):
    return list(extract(parsed, **options).frames.get(verb, ()))


@pytest.mark.parametrize("features", [True, False])
@pytest.mark.parametrize("construction", FRENCH)
def test_french_constructions_give_their_frame(construction, features):
    line, verb, frame = FRENCH[construction]
    assert frames(text(line, features=features), verb) == [frame]


@pytest.mark.parametrize(
    ("language", "line", "verb", "frame"),
    [
        (
            "de",
            "Er//PRON/2/nsubj gibt/geben/VERB/0/root/fin ihm//PRON/2/obl:arg Geld//NOUN/2/obj ab//ADP/2/compound:prt",
            "abgeben",
            "SUJ:NP,OBJ:NP,AOBJ:NP",
        ),
        (
            "de",
            "Er//PRON/2/sb hat/haben/AUX/0/root/fin sich//PRON/6/oa vom//ADP/6/op Stress//NOUN/4/nk "
            "erholt/erholen/VERB/2/oc/part",
            "erholen",
            "SUJ:NP,POBJ:PP[von],DUMMY:REFL",
        ),
        (
            "de",
            "Es//PRON/2/sb ist/sein/AUX/0/root/fin gebaut/bauen/VERB/4/oc/part worden/werden/AUX/2/oc/part",
            "bauen",
            TRANSITIVE,
        ),
        (
            "en",
            "It//PRON/3/nsubjpass was/be/AUX/3/auxpass/fin sent/send/VERB/0/root/part to//ADP/3/prep "
            "Ann//PROPN/4/pobj by//ADP/3/agent Bo//PROPN/6/pobj",
            "send",
            "SUJ:NP,OBJ:NP,POBJ:PP[to]",
        ),
    ],
)
def test_german_and_english_are_read_in_ud_and_in_spacys_labels(language, line, verb, frame):
    assert frames(text(line, language=language), verb) == [frame]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("mur//NOUN/0/root lu/lire/VERB/1/acl/part", "participles used as adjectives"),
        (
            "Il//PRON/3/nsubj:caus fait/faire/AUX/3/aux:caus/fin lire//VERB/0/root/inf",
            "infinitives in a causative",
        ),
        (
            "mot//NOUN/0/root à//ADP/3/mark lire//VERB/1/acl/inf",
            "verbs that may have an object which the parse does not show",
        ),
        (
            "Non//INTJ/0/root lut/lire/VERB/1/parataxis/fin -il/il/PRON/2/nsubj",
            "verbs that report a quotation",
        ),
    ],
)
def test_uses_that_only_look_intransitive_are_counted_but_give_no_frame(line, reason):
    found = extract(text(line))
    assert (found.frames, +found.skipped) == ({}, {reason: 1})


def test_an_infinitive_with_de_takes_the_function_of_the_verbs_nouns():
    lines = [f"{clause(verb)} de//ADP/4/mark lire//VERB/2/xcomp/inf" for verb in ("accepter", "rêver")]
    found = extract(text(*lines, clause("accepter", "obj"), clause("rêver", "de")))
    assert "SUJ:NP,DEOBJ:VPinf" in found.frames["rêver"]
    row = found.frames["accepter"]["SUJ:NP,OBJ:VPinf"].start
    assert found.hits["roles"][row].as_py() == ["SUJ", "OBJ"]


@pytest.mark.parametrize(
    ("line", "as_parsed"),
    [
        (CONJUNCTS, "SUJ:NP"),
        ("Il//PRON/3/nsubj nous//PRON/3/iobj lit/lire/VERB/0/root/fin", "SUJ:NP,AOBJ:PP[à]"),
    ],
)
def test_an_ambiguous_sentence_follows_the_verbs_clear_ones(line, as_parsed):
    assert frames(text(line), "lire") == [as_parsed]
    assert frames(text(line, clause("lire", "obj")), "lire") == [TRANSITIVE]


def test_the_next_sentence_is_no_sign_of_an_object():
    assert frames(text(clause("dormir"), "Le//DET/2/det soir//NOUN/0/root"), "dormir") == ["SUJ:NP"]


def test_hits_mark_a_passives_arguments_with_their_active_functions():
    found = extract(text(clause("voir"), FRENCH["passive with agent"][0]))
    hit = found.hits.to_pylist()[found.frames["vendre"][TRANSITIVE].start]
    assert hit == {"keyword": 4, "marks": [2, 6], "roles": ["OBJ", "SUJ"], "source_marks": []}


def test_modifiers_count_only_where_the_corpus_does_not_mark_arguments_or_on_request():
    line = clause("dormir", "sous")
    modifier, bare = (text(line.replace("obl:arg", relation)) for relation in ("obl:mod", "obl"))
    assert frames(modifier, "dormir") == frames(bare, "dormir", obliques="arguments") == ["SUJ:NP"]
    assert frames(bare, "dormir") == frames(modifier, "dormir", obliques="all") == ["SUJ:NP,POBJ:PP[sous]"]


def test_shards_do_not_change_the_result(monkeypatch):
    parsed = text(*(line for line, _, _ in FRENCH.values()))
    whole = extract(parsed)
    monkeypatch.setenv("LEXAPP_CORES", "1")
    monkeypatch.setattr(extraction, "_SHARD_TOKENS", 20)
    pieces = extract(parsed)
    assert (pieces.frames, pieces.cues, pieces.hits.to_pylist()) == (
        whole.frames,
        whole.cues,
        whole.hits.to_pylist(),
    )


@pytest.mark.parametrize(
    ("relations", "message"),
    [(("subj", "comp:obj"), "comp:obj"), (("suj", "a_obj"), "a_obj"), (("", ""), "not parsed")],
)
def test_unknown_relations_are_refused_by_name(relations, message):
    line = "Il//PRON/2/{0} lit/lire/VERB/0/{0}/fin tout//PRON/2/{1}".format(*relations)
    with pytest.raises(InputError, match=message):
        extract(text(line))


WORDS = st.tuples(
    st.sampled_from(
        ["il", "nous", "se", "y", "en", "que", "de", "à", "par", "d", "'", "1,5", "a:b", "être", "lire"]
    ),
    st.sampled_from(["VERB", "VERB", "AUX", "NOUN", "ADJ", "ADV"]),
    st.sampled_from(["", "VerbForm=Inf", "VerbForm=Part", "Tense=Pres|VerbForm=Part"]),
    st.sampled_from(
        [
            "nsubj",
            "csubj",
            "obj",
            "iobj",
            "obl",
            "xcomp",
            "ccomp",
            "expl",
            "aux:pass",
            "cop",
            "case",
            "mark",
            "fixed",
            "conj",
        ]
    ),
    st.integers(0, 7),
)


@given(st.lists(st.lists(WORDS, min_size=1, max_size=8), min_size=20, max_size=40))
def test_any_tree_gives_only_frames_in_canonical_notation(sentences):
    trees = [
        [
            Token(form, form, tag, features, relation, form, head % place if place else -1)
            for place, (form, tag, features, relation, head) in enumerate(words)
        ]
        for words in sentences
    ]
    for seen in extract(Text.from_sentences("fr", trees)).frames.values():
        assert [format_frame(parse_frame(frame)) for frame in seen] == list(seen)
