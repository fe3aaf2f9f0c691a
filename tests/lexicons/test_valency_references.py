from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexapp.corpus.formats.easy import read_easy
from lexapp.errors import InputError
from lexapp.lexicons.valency_references import read_valency_reference
from tests.corpus.formats.test_easy import DOCUMENT

LEXSCHEM = """# A made-up sample

*** Entrée 00001  ( 9 occurences, fréquence relative : 90.0 ) :
Verbe : lutter ( 10 occurences )
Schéma de sous-catégorisation : [<SUJ:SN,P-OBJ:SP<en,faveur,de+SN>>]

*** Entrée 00002  ( 5 occurences, fréquence relative : 100 ) :
Verbe : hâter ( 5 occurences )
Schéma de sous-catégorisation : [<SUJ:SN,REF:refl,DE-OBJ:SP<de+SINF>>]
"""


def record(frame, kind="predicator simple", head="zébrer: P0"):
    return f"# A made-up sample\n\nVAL$\t{head}\nVTYPE$\t{kind}\nVERB$\tZEBRER /zébrer\nFRAME$\t{frame}\n"


def frames(path):
    return {entry.frame for entry in read_valency_reference(path).entries}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            record("subj:pron|n:[hum], ?obj:n|compl:[abs,mood:subj] "),
            {"SUJ:NP", "SUJ:NP,OBJ:NP", "SUJ:NP,OBJ:Ssub"},
        ),
        (record("subj:n:[], objp<à,auprès de>:n:[]"), {"SUJ:NP,AOBJ:PP[à]", "SUJ:NP,POBJ:PP[auprès de]"}),
        (record("pseudo_se, subj:n:[], loc<>:n:[]"), {"SUJ:NP,POBJ:PP[loc],DUMMY:REFL"}),
        (record("pseudo_se, subj:n:[]", "predicator simple pseudo_se_opt"), {"SUJ:NP", "SUJ:NP,DUMMY:REFL"}),
        (record("pseudo_il, obj:inf:[]"), {"OBJ:VPinf,DUMMY:il"}),
        (record("subj:n:[], obj:n:[], attr_obj<comme>"), {"SUJ:NP,OBJ:NP,ATO:PP[comme]"}),
        (record("", "adjunct_verb:6"), {"SUJ:NP,OBJ:VPinf"}),
        (record("", "adjunct_verb:2 adjunct_prep:de", "se zébrer de:"), {"SUJ:NP,DEOBJ:VPinf,DUMMY:REFL"}),
        (record("", "copula"), {"SUJ:NP,ATS:XP"}),
        (record("subj:n:[]", "copula augmenting"), {"SUJ:NP,OBJ:NP,ATO:XP"}),
        (record("subj:n:[], objde:n:[]", "être_PPE"), {"SUJ:NP,OBJ:NP,DEOBJ:PP[de]"}),
        (LEXSCHEM, {"SUJ:NP,POBJ:PP[en faveur de]", "SUJ:NP,DEOBJ:VPinf,DUMMY:REFL"}),
        ("Verbe;Frame\nS’évanouir;suj:np\n", {"SUJ:NP,DUMMY:REFL"}),
    ],
)
def test_each_format_is_told_by_its_content_and_unfolded(write, content, expected):
    assert frames(write("lexicon.txt", content.replace("\n", "\r\n").encode("cp1252"))) == expected


def test_a_long_lexicon_in_utf_16_is_still_told_by_its_content(write):
    content = record("subj:n:[]") * 1000
    assert frames(write("dv.txt", content.encode("utf-16"))) == {"SUJ:NP"}


def test_a_record_without_valency_is_reported(write):
    lexicon = read_valency_reference(write("dv.txt", record("subj:n:[]") + record("", "auxiliary")))
    assert (lexicon.records, len(lexicon.entries)) == (2, 1)
    assert lexicon.skipped == ["line 9: this use of zébrer (auxiliary) has no valency of its own"]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (record("sujet:n:[]"), 3),
        (record("subj:n:[]") + "stray words\n", 7),
        (record("", "auxiliary"), None),
        (LEXSCHEM.replace("REF:refl", "WHAT:refl"), 9),
        (LEXSCHEM.rpartition("Schéma")[0], 7),
        ("lemma\tframe\nlire\tSUJ:NP\nlire\tSUJ:NP,OBJ:PP\n", 3),
    ],
)
def test_a_fault_is_refused_with_its_line(write, content, line):
    with pytest.raises(InputError) as raised:
        read_valency_reference(write("lexicon.txt", content))
    assert raised.value.line == line


@pytest.mark.parametrize(
    ("reader", "content"),
    [
        (read_valency_reference, record("pseudo_se, subj:n|inf:[hum], ?objp<sur/à>:n:[]", "adjunct_verb:1")),
        (read_valency_reference, LEXSCHEM),
        (read_valency_reference, "lemma\tframe\nlire\tSUJ:NP,POBJ:PP[sur]\n"),
        (lambda path: read_easy(path, "fr"), DOCUMENT),
    ],
    ids=["dicovalence", "lexschem", "table", "easy"],
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 5), st.text('<>[],:|?$"\n\t 12FG', max_size=3)))
)
def test_mangled_files_end_in_a_result_or_an_input_error(write, reader, content, edits):
    for share, length, insertion in edits[:4]:
        place = int(share * len(content))
        content = content[:place] + insertion + content[place + length :]
    with suppress(InputError):
        assert reader(write("mangled.txt", content)) is not None


def test_the_real_lexicons_load_whole(real_data):
    folder = real_data / "references"
    latin, utf8 = map(read_valency_reference, sorted(folder.glob("dicovalence/*.txt")))
    assert latin == utf8
    assert (utf8.records, len(utf8.skipped), len({entry.lemma for entry in utf8.entries})) == (8334, 7, 3729)
    assert len(read_valency_reference(folder / "lexschem/lexschem-noseqs-noargs.txt").entries) == 7239
