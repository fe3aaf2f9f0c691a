import io
import zipfile

import nltk
import pytest
from nltk.corpus.reader.framenet import FramenetCorpusReader

from lexapp.errors import InputError
from lexapp.files.archives import write_zip
from lexapp.files.export import write_table
from lexapp.lexicons.articles import Article
from lexapp.lexicons.berkeley_writer import berkeley_files
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.table import read_lexicon_table
from lexapp.scoring.frames.scope import frame_scope

ENTRIES = [
    Entry("Commitment", "Gelöbnis", "n"),
    Entry("Commitment", "null", "a"),
    Entry("Commitment", "sich verpflichten", "v"),
    Entry("Omen", "=1+1", ""),
    Entry("Omen", "R&D <b> (z.B.)", "n"),
]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "json"])
def test_an_exported_table_imports_unchanged(tmp_path, ending):
    path = tmp_path / f"gold.{ending}"
    write_table(path, ["frame", "lemma", "pos", "score"], [[*entry, 0.5] for entry in ENTRIES])
    assert read_lexicon_table(path).entries == ENTRIES


@pytest.mark.parametrize(
    "content",
    [
        "geloben\tCommitment\tv\n",
        "Commitment;geloben;VERB\n",
        "geloben,V,Commitment\n",
        "geloben.v\tCommitment\n",
        "My lexicon\n\nPart of speech; FRAME ;Lemma\nverb;Commitment;geloben\n",
        "lemma,frame,pos,label\ngeloben,Commitment,v,Correct\noft,Commitment,adv,alignment error\n",
    ],
)
def test_tables_are_read_as_people_lay_them_out(write, content):
    assert read_lexicon_table(write("list.txt", content)).entries == [("Commitment", "geloben", "v")]


def test_a_valency_table_keeps_its_frames_whole(write):
    table = read_lexicon_table(write("list.tsv", "lire\tSUJ:NP,OBJ:NP\nlire\t\n"))
    assert (table.entries, table.skipped) == ([("SUJ:NP,OBJ:NP", "lire", "")], ["line 2: lire has no frame"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "lemma,frame\nlire,SUJ:NP,OBJ:NP\n", "line 2: has a frame that its commas split"),
        ("a.csv", "lemma,frame,label\nlire,A,correct\ndire,A,corect\n", "line 3: has the label “corect”"),
        ("a.csv", "lemma,sense\nlire,Reading\n", "none named frame"),
        ("a.csv", "lire\nécrire\n", "needs a column of lemmas"),
        ("a.json", '{"lemma": 1}', "list of records"),
        ("a.xml", "<html/>", "holds no lexical unit"),
    ],
)
def test_an_unusable_reference_names_the_cause(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_frame_reference(write(name, content))


def test_a_salsa_corpus_gives_its_annotated_frames(write):
    corpus = """<corpus><head><frames xmlns="urn:x"><frame name="Declared"/></frames></head><body><s>
    <graph><terminals><t id="1" lemma="sagen" pos="VVFIN"/><t id="2" lemma="zu" pos="PTKVZ"/></terminals>
    <nonterminals><nt id="3"><edge idref="1"/><edge idref="2"/><edge idref="3"/></nt></nonterminals></graph>
    <sem><frames>
    <frame name="Commitment-fnsalsa"><target lemma="zusagen"><fenode idref="3"/></target></frame>
    <frame name="Sagen1-salsa"><target lemma="sagen"><fenode idref="1"/></target></frame>
    </frames></sem></s></body></corpus>"""
    lexicon = read_frame_reference(write("salsa.xml", corpus))
    assert (lexicon.entries, lexicon.other_words) == ([("Commitment", "zusagen", "v")], ["sagen.v"])


def test_the_salsa_lexicon_is_read_despite_its_bare_ampersands(write):
    content = """<frames><frame name="Commitment"><example>A & B &amp; C</example>
    <lexunits><lexunit name="zusagen.v"/></lexunits></frame></frames>"""
    assert read_frame_reference(write("frames.xml", content)).entries == [("Commitment", "zusagen", "v")]


def test_asfalda_has_the_published_size_and_scope(real_data):
    lexicon = read_frame_reference(real_data / "references/asfalda")
    assert (len(lexicon.entries), lexicon.preview().counts["frames"]) == (1109, 105)
    frames = [path.stem for path in (real_data / "framenet/fndata-1.7/frame").glob("*.xml")]
    scope = frame_scope([], lexicon, frames, {})
    assert (len(scope.reference), len(scope.unmatched_frames)) == (317, 61)


def test_berkeley_xml_opens_in_nltk_and_imports_unchanged(release, write, tmp_path, monkeypatch):
    content = io.BytesIO()
    entries = [*ENTRIES, Entry("../Odd.name", "wort", "n")]
    articles = [Article(number, *entry) for number, entry in enumerate(entries, 1)]
    write_zip(content, berkeley_files(articles, release({"Commitment": ["vow.v"]})))
    assert sorted(read_frame_reference(write("gold.zip", content.getvalue())).entries) == sorted(entries)
    with zipfile.ZipFile(content) as archive:
        assert all(name.count("/") < 2 for name in archive.namelist())
        archive.extractall(tmp_path / "gold")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    reader = FramenetCorpusReader(str(tmp_path / "gold"), [])
    assert list(reader.frame("Commitment").lexUnit) == ["Gelöbnis.n", "null.a", "sich verpflichten.v"]
    (unit,) = reader.lus("verpflichten")
    assert (unit.frame.name, unit.POS, list(unit.exemplars)) == ("Commitment", "V", [])
    assert [lexeme.name for lexeme in reader.lu(unit.ID).lexemes] == ["sich", "verpflichten"]


def scope_of(entries, reference, other_words=(), mapping=None):
    lexicon = Lexicon([Entry(*entry) for entry in reference], "test", other_words=list(other_words))
    return frame_scope(
        [Entry(*entry) for entry in entries], lexicon, ["Request", "Omen", "Text"], mapping or {}
    )


@pytest.mark.parametrize(
    ("entry", "listed"),
    [
        (("Request", "Äußerung", "n"), ("Request", "aeusserung", "")),
        (("Request", "vœu", ""), ("REQUEST", "voeu", "n")),
        (("Request", "sich wünschen", "v"), ("Request", "wünschen", "v")),
    ],
)
def test_spelling_case_and_a_missing_tag_cause_no_miss(entry, listed):
    scope = scope_of([entry], [listed])
    assert set(scope.keys) == scope.reference != set()


def test_only_known_words_in_shared_frames_are_in_scope():
    reference = [("Request", "demander", "v"), ("Omen", "se lever", "v"), ("Omen", "pour", "prep")]
    wrong = [("Omen", "demander", "v"), ("Request", "citer", "v")]
    outside = [
        ("Text", "demander", "v"),
        ("Request", "prier", "v"),
        ("Request", "demander", "n"),
        reference[1],
    ]
    scope = scope_of([*wrong, *outside], reference, ["citer.v"])
    assert (scope.keys, scope.reference) == ([*wrong, None, None, None, None], {reference[0]})


def test_renamed_frames_are_mapped_and_the_rest_listed():
    reference = [("Asking", "bitten", "v"), ("Lost", "bitten", "v"), ("Omen", "drohen", "v")]
    scope = scope_of([], reference, mapping={"Asking": "Request", "Omen": "Name_of_a_later_release"})
    assert scope.reference == {("Request", "bitten", "v"), ("Omen", "drohen", "v")}
    assert scope.unmatched_frames == ["Lost"]
